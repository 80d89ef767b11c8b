/** What a change to a brain does to a recorded decision. Exact chances are compared, so no seed is involved. */
import { type Fault, type Source, throwFaults } from "../brain/fault.js";
import type { Setting } from "../decide/compile/load.js";
import type { Explanation, OptionLabel } from "../decide/explain/explanation.js";
import { explainOpened, openSituation } from "./open-situation.js";
import type { SharedBrain } from "./shared-brain.js";
import type { SituationFile } from "./situation-file.js";
import { gatherFaults } from "./thrown.js";

export interface ChanceChange extends OptionLabel {
  /** The option's chance under each brain, over all the rules that claim it. */
  readonly before: number;
  readonly after: number;
}

export interface DecisionDiff {
  /** The share of the time that the decision would differ at the least: 0 for none, 1 for always. */
  readonly shift: number;
  /** The options whose chance has moved, from the largest gain to the largest loss. */
  readonly changes: readonly ChanceChange[];
}

/** Below this, two chances differ only by rounding. */
const ROUNDING = 1e-9;

export function diffExplanations(before: Explanation, after: Explanation): DecisionDiff {
  const chances = new Map<number, OptionLabel & { before: number; after: number }>();
  for (const [side, { options }] of [
    ["before", before],
    ["after", after],
  ] as const) {
    for (const { option, action, target, cell, cellName, probability } of options) {
      const entry = chances.get(option) ?? { option, action, target, cell, cellName, before: 0, after: 0 };
      entry[side] += probability;
      chances.set(option, entry);
    }
  }
  const gain = (change: ChanceChange): number => change.after - change.before;
  const changes = [...chances.values()]
    .filter((change) => Math.abs(gain(change)) > ROUNDING)
    .sort((a, b) => gain(b) - gain(a));
  // Gains and losses differ by the change in the chance of doing nothing.
  const total = (sign: number): number => changes.reduce((sum, change) => sum + Math.max(sign * gain(change), 0), 0);
  return { shift: Math.min(Math.max(total(1), total(-1)), 1), changes };
}

/** Throws an `InputError` with the faults of both brains and of the situation. */
export function diffBrains(
  before: Source | SharedBrain,
  after: Source | SharedBrain,
  situation: SituationFile | Source,
  setting: Setting = {},
): DecisionDiff {
  const faults: Fault[] = [];
  const [old, changed] = [before, after].map((brain) =>
    gatherFaults(faults, () => explainOpened(openSituation(brain, situation, setting))),
  );
  throwFaults(faults);
  return diffExplanations(old as Explanation, changed as Explanation);
}
