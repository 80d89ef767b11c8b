/** Words an error met while deciding, with the rule, the factor and the option. */
import { InputError, type Place } from "../brain/fault.js";
import { number } from "./evaluate.js";
import { describeOption } from "./explain/explanation.js";
import { labelOption } from "./explain/labels.js";
import type { Node, ProgramFactor, ProgramRule } from "./program.js";
import type { Turn } from "./turn.js";

export function numberOrNaN(node: Node, turn: Turn, option: number): number {
  try {
    return number(node, turn, option);
  } catch {
    return Number.NaN;
  }
}

/** The path down to the factor that is not a finite number. */
function faultyFactors(group: ProgramFactor, turn: Turn, option: number): ProgramFactor[] {
  const faulty = group.factors.find(({ value, weight }) => {
    const counts = numberOrNaN(weight, turn, option);
    return counts !== 0 && !(counts > 0 && counts * numberOrNaN(value, turn, option) < Infinity);
  });
  return faulty ? [faulty, ...faultyFactors(faulty, turn, option)] : [];
}

export function decisionError(place: Place, where: string, cause: unknown): InputError {
  const error = new InputError([place.fault(`${where}: ${cause instanceof Error ? cause.message : cause}`)]);
  error.cause = cause;
  return error;
}

/** `step` is the part of the rule that was being worked out. */
export function ruleError(rule: ProgramRule, step: Node, option: number, turn: Turn, cause: unknown): InputError {
  const { model, score } = rule;
  const factors =
    step === score.value ? turn.whileFailing({ error: cause }, () => faultyFactors(score, turn, option)) : [];
  const formula =
    rule.conditions.find(({ node }) => node === step)?.formula ??
    (step === rule.preferring?.value ? rule.prefer?.formula : undefined) ??
    (step === rule.weight ? model.weight : step === rule.chance ? model.chance : undefined);
  const label = labelOption(turn, option);
  const where = [
    `in rule "${rule.name}"`,
    factors.length > 0 && `factor "${factors.map(({ name }) => name).join(".")}"`,
    `option ${label.option} (${describeOption(label)})`,
  ];
  return decisionError((factors.at(-1) ?? formula ?? model).place, where.filter(Boolean).join(", "), cause);
}
