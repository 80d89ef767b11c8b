/** Words an error met while deciding. Kernels work on many options at once, so the culprit is found by trying again. */
import { InputError, type Place } from "../brain/fault.js";
import type { Column } from "./columns/column.js";
import { firstSlot } from "./columns/slots.js";
import type { CompiledFactor } from "./compile/factors.js";
import type { CompiledRule } from "./compile/program.js";
import { describeOption, labelOption } from "./explain/labels.js";
import type { Frame } from "./frame.js";

function failsFor(column: Column, isWeight: boolean, frame: Frame, option: number): unknown {
  try {
    const slot = column.slotFor(frame, option);
    if (isWeight) column.amount(slot, "weight");
    else column.get(slot);
    return undefined;
  } catch (error) {
    return error;
  }
}

/** The path down to the factor that is not a finite number. */
function faultyFactors(group: CompiledFactor, frame: Frame, option: number): CompiledFactor[] {
  const faulty = group.factors.find(({ value, weight }) => {
    const counts = weight.numberOrNaN(frame, option);
    return counts !== 0 && !(counts > 0 && counts * value.numberOrNaN(frame, option) < Infinity);
  });
  return faulty ? [faulty, ...faultyFactors(faulty, frame, option)] : [];
}

export function decisionError(place: Place, where: string, cause: unknown): InputError {
  const error = new InputError([place.fault(`${where}: ${cause instanceof Error ? cause.message : cause}`)]);
  error.cause = cause;
  return error;
}

/** The step of a rule that was being worked out, for these options. */
export interface Step {
  readonly rule: CompiledRule;
  readonly column: Column | undefined;
  readonly block: number;
  readonly mask: number;
}

export function ruleError({ rule, column, block, mask }: Step, frame: Frame, thrown: unknown): InputError {
  let option = firstSlot(block, mask);
  let cause = thrown;
  for (let left = mask | 0; left !== 0; left &= left - 1) {
    const error = column && failsFor(column, column === rule.weight, frame, firstSlot(block, left));
    if (error === undefined) continue;
    option = firstSlot(block, left);
    cause = error;
    break;
  }
  const { model } = rule;
  const factors = column === rule.score.value ? faultyFactors(rule.score, frame, option) : [];
  const formula = [...rule.conditions, rule.prefer].find((compiled) => compiled && compiled.column === column)?.formula;
  const amount = column === rule.weight ? model.weight : column === rule.chance ? model.chance : undefined;
  const where = [
    `in rule "${rule.name}"`,
    factors.length > 0 && `factor "${factors.map(({ name }) => name).join(".")}"`,
    `option ${option} (${describeOption(labelOption(frame, option))})`,
  ];
  return decisionError((factors.at(-1) ?? formula ?? amount ?? model).place, where.filter(Boolean).join(", "), cause);
}
