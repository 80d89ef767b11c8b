/**
 * A program is a brain, with its overlays applied, checked against one game. It is plain data that never changes.
 * Params are its inputs, so brains that differ only in their params share one program.
 */
import type { Aim, PickMethod } from "../brain/brain.js";
import type { Scalar } from "../brain/expression.js";
import type { Place } from "../brain/fault.js";
import type { BrainModel, Formula, RuleModel } from "../brain/model.js";
import type { Binding, Reader } from "./binding.js";
import type { Aggregate, Amount, Combiner, Numeric, UnitFinder } from "./operators.js";

/** What a node depends on, as bits. One that depends on two of the action, target and cell depends on the option. */
export const SCOPE = { turn: 0, action: 1, target: 2, cell: 4, option: 7, it: 8 } as const;

/** What a value can be remembered for. `held` is whichever unit a fact holds, as in `memory.lastAttacker.hp`. */
export type Subject = "turn" | "self" | "target" | "it" | "held" | "action" | "cell" | "option";

/** A decision has a memo for each of these. All units share one, so that `self.hp` and `target.hp` read a unit once. */
export const MEMOS = { turn: 0, self: 1, target: 1, it: 1, held: 1, action: 2, cell: 3, option: 4 } as const;

export type ValueType = "number" | "boolean" | "text" | "unit" | "list" | "unknown";

export type Operation =
  | { readonly kind: "constant"; readonly is: Scalar | undefined }
  /** By its place in `Program.params`. */
  | { readonly kind: "param"; readonly is: number }
  /** A variable that is kept about each target has that unit as its input. */
  | { readonly kind: "memory"; readonly is: string }
  /** The unit or cell itself. */
  | { readonly kind: "subject"; readonly is: Subject }
  /** A game's reader, for the node's subject: a unit, action or cell; the state; or the option's context. */
  | { readonly kind: "fact" | "world" | "context"; readonly is: Reader }
  | { readonly kind: "numeric"; readonly is: Numeric }
  | { readonly kind: "call"; readonly is: (a: unknown, b: unknown, units: UnitFinder) => unknown }
  /** `units` lists those for which its input holds. */
  | { readonly kind: "and" | "or" | "not" | "if" | "units"; readonly is?: undefined }
  | { readonly kind: "aggregate"; readonly is: Aggregate }
  | { readonly kind: "group"; readonly is: Group };

/** One subexpression. Equal ones are the same node. */
export type Node = Operation & {
  readonly id: number;
  readonly text: string;
  readonly type: ValueType;
  readonly inputs: readonly Node[];
  /** A constant as a number, or NaN. */
  readonly number: number;
  readonly scope: number;
  /** Whether it depends on nothing but constants and params. */
  readonly isFixed: boolean;
  /** If it is remembered: once for each what, and in which field of which memo. Small expressions are not. */
  readonly subject: Subject | undefined;
  readonly memo: number;
  readonly field: number;
  /** How many nodes must be visited to work it out, where a remembered input counts as one. */
  readonly size: number;
  readonly depth: number;
};

/** One factor, as its group's combiner is given it. */
export interface Term {
  readonly value: Node;
  readonly weight: Node;
  readonly low: Node;
  readonly high: Node;
}

export interface Group {
  readonly include: Combiner;
  readonly terms: readonly Term[];
  /** Only a mean has one. */
  readonly totalWeight: Node | undefined;
}

/** An expression as it stands in a brain, with the facts that it names, for an explanation to quote. */
export interface Written {
  readonly node: Node;
  readonly formula: Formula;
  readonly mentions: ReadonlyMap<string, Node>;
}

export interface ProgramLine {
  readonly key: string;
  readonly template: string;
  readonly blanks: readonly (readonly [text: string, node: Node])[];
}

export interface ProgramFactor {
  readonly name: string;
  readonly place: Place;
  /** After its curves. A value below 0 counts as 0. */
  readonly value: Node;
  readonly weight: Node;
  readonly lines: readonly ProgramLine[];
  /** For a group: its factors, how they combine, and what its curves make of the result. */
  readonly factors: readonly ProgramFactor[];
  readonly group?: Group;
  readonly shape: (combinedValue: number) => number;
  /** How many factors lie inside it. */
  readonly size: number;
  /** Whether it or a factor inside it has lines. */
  readonly speaks: boolean;
}

/**
 * One sweep over a rule's options, which gives a row to each that passes the tests. The row has the option's score or,
 * in a pass with no weight, the bare value. A rule has one pass, and before it another if it has a `prefer`.
 */
export interface Pass {
  /** The rule's `hasTarget`, and then its conditions. */
  readonly tests: readonly Node[];
  /** So many conditions, from the first, are the same for all the options of one action. */
  readonly batchTests: number;
  readonly weight: Node | undefined;
  readonly value: Node;
}

export interface ProgramRule {
  readonly index: number;
  /** Its own name, or else its description. */
  readonly name: string;
  readonly model: RuleModel;
  readonly isEach: boolean;
  /** Whether the option's target is what the rule's `target` asks for. */
  readonly hasTarget: Node;
  readonly conditions: readonly Written[];
  readonly prefer: Written | undefined;
  readonly weight: Node;
  readonly score: ProgramFactor;
  readonly preferring: Pass | undefined;
  readonly scoring: Pass;
  readonly chance: Node;
  readonly aim: Aim;
  readonly rank: number;
  /** Whether it has a cooldown or a limit. */
  readonly isLimited: boolean;
  readonly isCycled: boolean;
  /** Whether it has nothing to remember and nothing to say. */
  readonly isBare: boolean;
  readonly set: readonly (readonly [name: string, value: Node])[];
  readonly lines: readonly ProgramLine[];
}

/**
 * Rules of one rank that are run together, and become one generated function. Where the pick goes down the list, a step
 * ends at its first live rule, and a rule that has a `chance` or is in a cycle is a step alone.
 */
export interface Step {
  readonly index: number;
  readonly rules: readonly ProgramRule[];
}

export interface Program {
  /** Its params' values are those of the first brain that had this program, so read them from a `Preset`. */
  readonly model: BrainModel;
  readonly binding: Binding;
  readonly pick: PickMethod;
  /** Whether the pick goes down the list of rules. */
  readonly isOrdered: boolean;
  /** Whether it may pass over a live rule there, for its `chance` or in a cycle. */
  readonly hasChances: boolean;
  /** Whether each level of the draw simply takes the highest score. */
  readonly isGreedy: boolean;
  /** Whether any factor has lines, which are chosen against the runner-up. */
  readonly factorsSpeak: boolean;
  readonly within: number;
  readonly intelligence: Node;
  readonly lookahead: BrainModel["lookahead"];
  /** How good a position is for the unit's side, for a search. */
  readonly value: Node | undefined;
  readonly rules: readonly ProgramRule[];
  /** The steps of each rank, from the highest rank down. */
  readonly ranks: readonly (readonly Step[])[];
  /** For each id or tag that a rule names, those rules' indices. */
  readonly rulesByAction: ReadonlyMap<string, readonly number[]>;
  /** The rules that go by their descriptions, with their actions. */
  readonly unnamedRules: ReadonlyMap<string, string>;
  readonly params: readonly string[];
  /** Every name in memory, with its starting value, and those of them that hold a unit or nothing. */
  readonly memory: ReadonlyMap<string, Scalar | null>;
  readonly unitMemory: readonly string[];
  /** Whether it has a variable or a limit for the unit's whole side. */
  readonly sharesMemory: boolean;
  /** How many fields each of `MEMOS` has. */
  readonly widths: readonly number[];
  readonly contents: Contents;
}

/** What a brain was found to hold while it was lowered, for checks and tools. */
export interface Contents {
  readonly formulas: Formula[];
  /** The weights, chances and intelligence that the params settle, and which can therefore be checked at load. */
  readonly amounts: (readonly [Node, Amount, Place])[];
  readonly actionsNamed: Set<string>;
  readonly paramsRead: Set<string>;
  readonly definesRead: Set<string>;
  /** Every line, by key. */
  readonly lines: Map<string, string>;
  /** The plain functions, by the names under which a situation records their results. */
  readonly code: Map<string, Node>;
}

/** The key under which an entry's uses are counted. */
export function entryName(rule: ProgramRule, action: string): string {
  return rule.isEach ? `${rule.name}/${action}` : rule.name;
}
