/** Why a rule dropped an option, in words. */
import { showNumber } from "../../brain/wording.js";
import { holds, number, value } from "../evaluate.js";
import { entryName, type Node, type ProgramRule, SCOPE, type Written } from "../program.js";
import type { Rejection } from "../score.js";
import type { Turn } from "../turn.js";
import { factorValues } from "./compare.js";
import type { PlainValue, RejectedOption } from "./explanation.js";
import { plainValue } from "./labels.js";

const TARGET_WORDS = { self: "the unit itself", ally: "a living ally", foe: "a living foe", fallen: "a fallen ally" };

export const REFUSED = "the game refused it";

type Reason = Pick<RejectedOption, "reason" | "condition" | "values" | "factor">;

/** For one rule's rejections. A condition that reads nothing of the option is worded once, for all of them. */
export function reasonsFor(rejections: readonly Rejection[], turn: Turn): Reason[] {
  const shared = new Map<Node, Reason>();
  return rejections.map((rejection) => {
    const { cause, test } = rejection;
    if (cause !== "condition" || test?.scope !== SCOPE.turn) return reasonFor(rejection, turn);
    if (!shared.has(test)) shared.set(test, reasonFor(rejection, turn));
    return shared.get(test) as Reason;
  });
}

function reasonFor({ rule, option, cause, test }: Rejection, turn: Turn): Reason {
  const { target, prefer } = rule.model;
  const written = cause === "prefer" ? rule.prefer : cause === "condition" ? conditionOf(rule, test) : undefined;
  if (written) {
    const values = valuesIn(written, turn, option);
    const quoted = Object.entries(values).map(([name, it]) => `${name} is ${showPlain(it)}`);
    const { text } = written.formula.expression;
    const evidence = quoted.length > 0 && quoted[0] !== `${text} is false` ? ` (${quoted.join(", ")})` : "";
    if (cause === "prefer") return { reason: `another option has the ${prefer?.end} ${text}${evidence}`, values };
    return { reason: `${text} is false${evidence}`, condition: text, values };
  }
  if (cause === "refused") return { reason: REFUSED };
  if (cause === "target")
    return { reason: target ? `the target is not ${TARGET_WORDS[target]}` : "the target has fallen" };
  if (cause === "score") {
    const { part, ...factor } = zeroPart(rule, turn, option);
    return { reason: `${part} is 0`, ...factor };
  }
  const { memory } = turn;
  const entry = entryName(rule, turn.options.batchOf(option).claim.id);
  const obstacle = turn.obstacle(entry, rule.model);
  if (obstacle === "inARow") return { reason: `its limit of ${rule.model.limit?.inARow} in a row is reached` };
  if (obstacle !== "cooldown") return { reason: `its ${obstacle === "side" ? "side's " : ""}limit of uses is reached` };
  const wait = (memory.uses.get(entry)?.readyAt ?? 0) - turn.number;
  return { reason: `it is cooling down, and is ready in ${wait} turn${wait === 1 ? "" : "s"}` };
}

function conditionOf({ conditions }: ProgramRule, test: Node | undefined): Written | undefined {
  return conditions.find(({ node }) => node === test);
}

/** What made an option's score 0. */
export function zeroPart(rule: ProgramRule, turn: Turn, option: number): { part: string; factor?: string } {
  if (turn.options.batchOf(option).claim.strategy === 0) return { part: "its strategy weight" };
  if (number(rule.weight, turn, option) === 0) return { part: "the rule's weight" };
  let factor: string | undefined;
  for (const [name, it] of Object.entries(factorValues(rule, turn, option)))
    if (it === 0 && (factor === undefined || name.startsWith(`${factor}.`))) factor = name;
  return factor === undefined ? { part: "its score" } : { part: `the factor ${factor}`, factor };
}

/** The facts that the expression names and that counted. One that an `and` skipped stays unread. */
function valuesIn({ node, mentions }: Written, turn: Turn, option: number): Record<string, PlainValue> {
  const counted = new Set([node]);
  for (const { kind, inputs } of counted) {
    const [first, second, third] = inputs;
    let taken = kind === "group" || kind === "units" ? [] : kind === "aggregate" ? [first] : inputs;
    if (kind === "if") taken = [first, holds(first, turn, option) ? second : third];
    if ((kind === "and" || kind === "or") && holds(first, turn, option) === (kind === "or")) taken = [first];
    for (const input of taken) counted.add(input);
  }
  const quoted = [...mentions].filter(([, mention]) => counted.has(mention));
  return Object.fromEntries(quoted.map(([name, mention]) => [name, plainValue(turn, value(mention, turn, option))]));
}

function showPlain(plain: PlainValue): string {
  if (Array.isArray(plain)) return `[${plain.map(showPlain).join(", ")}]`;
  return typeof plain === "number" ? showNumber(plain) : String(plain ?? "absent");
}
