import type { Rule } from "../brain/brain.js";
import { type Fault, toSource } from "../brain/fault.js";
import { readBrainFile } from "../brain/read.js";
import { describeRule as describeModel } from "../brain/wording.js";

/** One rule as a sentence, with no need of its brain or game. `undefined` if it is not a sound and whole rule. */
export function describeRule(rule: Rule): string | undefined {
  const faults: Fault[] = [];
  const [model] = readBrainFile(toSource({ rules: [rule] }), faults).model.rules ?? [];
  return faults.length === 0 && model?.actions ? describeModel(model) : undefined;
}
