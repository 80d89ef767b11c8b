/**
 * The interpreter: a node's value for one option. It serves explanations, spoken lines and error reports, decisions
 * that have not yet earned generated code, and hosts that forbid it. `it` is the slot of the unit that a function over
 * a list has come to.
 */
import type { Memo } from "./memo.js";
import { ARITHMETIC, checkAmount, finishMean, isTrue, mismatch, multiply, toNumber } from "./operators.js";
import type { Group, Node, Subject, Term } from "./program.js";
import type { Turn } from "./turn.js";

/** In place of an option, for a node that depends on none. */
export const NO_OPTION = -1;

const { "/": divide, "-": subtract, "*": times } = ARITHMETIC as Record<string, (a: number, b: number) => number>;

/** What a memo holds for a value that threw, so that it is not tried again. */
class Thrown {
  constructor(readonly error: unknown) {}
}

export function value(node: Node, turn: Turn, option: number, it = 0): unknown {
  if (node.subject === undefined) return workOut(node, turn, option, it, 0);
  const memo = turn.memos[node.memo];
  return checked(node, memo.get(recall(node, memo, turn, option, it)));
}

export function number(node: Node, turn: Turn, option: number, it = 0): number {
  const result = operand(node, turn, option, it);
  return Number.isNaN(result) ? refuse(node, turn, option, it) : result;
}

export function holds(node: Node, turn: Turn, option: number, it = 0): boolean {
  const result = node.subject === undefined ? Number.NaN : operand(node, turn, option, it);
  return Number.isNaN(result) ? isTrue(value(node, turn, option, it)) : result !== 0;
}

/** A node's value as a number, and NaN if it is none. */
function operand(node: Node, turn: Turn, option: number, it: number): number {
  if (node.kind === "constant") return node.number;
  if (node.subject === undefined) return calculate(node, turn, option, it);
  const memo = turn.memos[node.memo];
  const at = recall(node, memo, turn, option, it);
  return memo.numbers[at];
}

function calculate(node: Node, turn: Turn, option: number, it: number): number {
  if (node.kind !== "numeric") return toNumber(workOut(node, turn, option, it, 0));
  const { is, inputs } = node;
  const a = operand(inputs[0], turn, option, it);
  const b = inputs.length > 1 && !Number.isNaN(a) ? operand(inputs[1], turn, option, it) : a;
  const c = inputs.length > 2 && !Number.isNaN(b) ? operand(inputs[2], turn, option, it) : b;
  if (Number.isNaN(c)) return c;
  // Called by name, the commonest operators are inlined.
  if (is === divide) return divide(a, b);
  if (is === subtract) return subtract(a, b);
  return is === times ? times(a, b) : +is(a, b, c);
}

/** Says why a node's value is no number. */
function refuse(node: Node, turn: Turn, option: number, it: number): never {
  if (node.kind !== "numeric") throw mismatch(node.text, value(node, turn, option, it), "a number");
  const operands = node.inputs.map((input) => number(input, turn, option, it));
  throw new Error(`${node.text} is NaN, from ${operands.join(" and ")}`);
}

/** Makes sure that a remembered node is in its memo, and returns its place there. */
function recall(node: Node, memo: Memo, turn: Turn, option: number, it: number): number {
  const slot = node.subject === "target" ? turn.options.targetSlots[option] : slotOf(node, turn, option, it);
  const at = slot * memo.width + node.field;
  if (!memo.has(at)) remember(node, at, turn, option, it, slot);
  return at;
}

function remember(node: Node, at: number, turn: Turn, option: number, it: number, slot: number): void {
  try {
    turn.memos[node.memo].set(at, workOut(node, turn, option, it, slot));
  } catch (error) {
    // While an error is being worded, facts throw that might have had a value.
    if (turn.failure) throw error;
    turn.memos[node.memo].set(at, new Thrown(error));
  }
}

/** A constant was checked at load. */
export function weightOf(node: Node, turn: Turn, option: number): number {
  return node.kind === "constant" ? node.number : checkAmount(number(node, turn, option), "weight");
}

/** Refuses what no fact may be. A function or a promise would always hold. */
export function checked({ text }: Node, found: unknown): unknown {
  if (typeof found === "object") {
    if (found instanceof Thrown) throw found.error;
    if (found instanceof Promise) throw new Error(`${text} is a promise. A reader cannot be async`);
    return found ?? undefined;
  }
  if (typeof found === "function") throw new Error(`${text} is a function. Its reader should call it`);
  if (Number.isNaN(found)) throw new Error(`${text} is NaN`);
  return found;
}

function slotOf(node: Node, turn: Turn, option: number, it: number): number {
  switch (node.kind === "subject" ? node.is : node.subject) {
    case "target":
      return turn.options.targetSlots[option];
    case "self":
      return turn.units.self;
    case "cell":
      return turn.options.cellSlots[option];
    case "action":
      return turn.options.batchOf(option).slot;
    case "option":
      return option;
    case "it":
      return it;
    case "held":
      return turn.units.find(value(node.inputs[0], turn, option, it));
    default:
      return 0;
  }
}

function subjectAt(subject: Subject | undefined, slot: number, { units, options }: Turn): unknown {
  if (subject === "action") return options.batches[slot].action;
  return subject === "cell" ? options.cells.all[slot] : units.all[slot];
}

function workOut(node: Node, turn: Turn, option: number, it: number, slot: number): unknown {
  const { inputs } = node;
  switch (node.kind) {
    case "numeric": {
      const result = calculate(node, turn, option, it);
      if (Number.isNaN(result)) refuse(node, turn, option, it);
      return node.type === "boolean" ? result === 1 : result;
    }
    case "fact":
    case "world":
    case "context": {
      if (turn.failure) throw turn.failure.error;
      const { is: read } = node;
      if (node.kind === "world") return read(turn.state, turn.self);
      if (node.kind === "context") return read(turn.contextFor(option));
      const subject = subjectAt(node.subject, slot, turn);
      return subject === undefined ? undefined : read(subject, turn.state, turn.self);
    }
    case "group":
      return combine(node.is, turn, option);
    case "constant":
      return node.is;
    case "param":
      return turn.params[node.is];
    case "subject":
      return subjectAt(node.is, slotOf(node, turn, option, it), turn);
    case "and":
      return holds(inputs[0], turn, option, it) && holds(inputs[1], turn, option, it);
    case "or":
      return holds(inputs[0], turn, option, it) || holds(inputs[1], turn, option, it);
    case "not":
      return !holds(inputs[0], turn, option, it);
    case "if":
      return value(holds(inputs[0], turn, option, it) ? inputs[1] : inputs[2], turn, option, it);
    case "call": {
      const a = value(inputs[0], turn, option, it);
      return checked(node, node.is(a, inputs.length > 1 ? value(inputs[1], turn, option, it) : a, turn.units));
    }
    case "memory":
      return turn.recall(node.is, inputs[0] && turn.units.find(value(inputs[0], turn, option, it)));
    case "units":
      return unitsWhere(inputs[0], turn);
    case "aggregate":
      return aggregate(node, turn, option, it);
  }
}

/** A group's value. To ask what difference one of its terms made, give that term another value. */
export function combine(group: Group, turn: Turn, option: number, swapped?: Term, swappedValue = 0): number {
  const { include, terms, totalWeight } = group;
  let soFar = totalWeight ? 0 : 1;
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index];
    const weight = weightOf(term.weight, turn, option);
    if (weight === 0) continue;
    const factor = term === swapped ? swappedValue : number(term.value, turn, option);
    if (include === multiply) soFar = multiply(soFar, factor, 1, 1, 1);
    else soFar = include(soFar, factor, weight, number(term.low, turn, option), number(term.high, turn, option));
    if (soFar === 0 && !totalWeight) return 0;
  }
  return totalWeight ? finishMean(soFar, number(totalWeight, turn, option)) : soFar;
}

function unitsWhere(test: Node, turn: Turn): unknown[] {
  const { all, listed } = turn.units;
  const found: unknown[] = [];
  for (let slot = 1; slot <= listed; slot++) if (holds(test, turn, NO_OPTION, slot)) found.push(all[slot]);
  return found;
}

function aggregate(node: Node & { kind: "aggregate" }, turn: Turn, option: number, it: number): unknown {
  const [list, body] = node.inputs;
  const { isTest, start, end, step } = node.is;
  let result = start;
  for (const item of value(list, turn, option, it) as unknown[]) {
    const slot = turn.units.find(item);
    if (slot === 0) throw new Error(`${node.text} needs a list of units, and ${list.text} holds something else`);
    const next = isTest ? Number(holds(body, turn, option, slot)) : number(body, turn, option, slot);
    result = step(result as number, next);
    if (result === end) break;
  }
  return checked(node, result);
}
