/**
 * The fast path: prints one pass of a rule as a JavaScript function. That gives each fact reader a call site of its
 * own, where the JavaScript engine can inline it. The text holds only this file's own words and whole numbers: names,
 * values and functions are all passed in through a table. It only glues `operators.ts` together, and words no errors:
 * anything odd throws, and the interpreter then goes over the pass again.
 */
import { checked, value } from "./evaluate.js";
import { STAMPS } from "./memo.js";
import { ARITHMETIC, checkAmount, finishMean, isTrue, scoreOf, toNumber } from "./operators.js";
import type { Batch } from "./options.js";
import type { Group, Node, Pass, ProgramRule, Subject } from "./program.js";
import type { Turn } from "./turn.js";

/** Adds the rows of the options from `from` up to `to`, which are all of one batch. */
export type GeneratedPass = (batch: Batch, from: number, to: number) => void;

export type CodeGeneration = "auto" | "always" | "never";

/** How often a pass is interpreted first. Generating costs about as much as that. */
const RUNS_BEFORE = { auto: 200, always: 0, never: Infinity };
const host = { mode: "auto" as CodeGeneration, isForbidden: false, serial: 0 };

/**
 * Sets when the engine generates code with `new Function`: once a rule has run often ("auto", the default), from the
 * first decision, or never. Decisions are the same in each case.
 */
export function setCodeGeneration(when: CodeGeneration): void {
  if (!Object.hasOwn(RUNS_BEFORE, when)) throw new TypeError('setCodeGeneration takes "auto", "always" or "never".');
  host.mode = when;
}

/** The passes that have been generated for one turn's buffers. */
export class GeneratedCode {
  private readonly passes: (GeneratedPass | undefined)[];
  private readonly runs: number[];
  private growths = 0;

  constructor(readonly turn: Turn) {
    this.passes = Array.from({ length: 2 * turn.program.rules.length });
    this.runs = this.passes.map(() => 0);
  }

  /** The pass as a function, if it has earned one and the host allows it. */
  of(rule: ProgramRule, pass: Pass, turn: Turn): GeneratedPass | undefined {
    if (turn !== this.turn || host.mode === "never") return undefined;
    return (turn.clock.growths === this.growths ? this.passes[pass.id] : undefined) ?? this.generate(rule, pass);
  }

  private generate(rule: ProgramRule, pass: Pass): GeneratedPass | undefined {
    const { turn } = this;
    if (turn.clock.growths !== this.growths) {
      this.growths = turn.clock.growths;
      this.passes.fill(undefined);
      this.runs.fill(0);
    }
    if (host.isForbidden || this.runs[pass.id]++ < RUNS_BEFORE[host.mode]) return undefined;
    const printer = new Printer(turn);
    const text = printer.print(rule, pass);
    try {
      this.passes[pass.id] = new Function("table", text)([...printer.table.keys()]);
    } catch (error) {
      // A syntax error would be our own mistake. Hosts refuse with errors of several other kinds.
      if (error instanceof SyntaxError) throw error;
      host.isForbidden = true;
    }
    return this.passes[pass.id];
  }
}

function odd(): never {
  throw new Error("a value is NaN");
}

const PASSES_NAN = new Set<unknown>(Object.values(ARITHMETIC));
const NEGATIVE_ZERO = { value: -0 };

/** What each function is given: the time, the option, and the slots of the deciding unit, the action, target and cell. */
const PLACE = "now, option, self, action, target, cell";

class Printer {
  readonly table = new Map<unknown, number>();
  /** One for each remembered node that is not read straight from the game. */
  private readonly functions = new Map<Node, string>();

  constructor(private readonly turn: Turn) {}

  print(rule: ProgramRule, { tests, weight, value }: Pass): string {
    const { turn } = this;
    const { rows, options } = turn;
    const add = (score: string): string =>
      `${this.refer(rows.rules)}[row] = ${rule.index}; ${this.refer(rows.options)}[row] = option; ${this.refer(rows.scores)}[row++] = ${score};`;
    const steps = tests.map((test) => `if (!${this.holds(test)}) continue;`);
    if (!weight) steps.push(add(this.number(value)));
    else {
      steps.push(
        `const scale = ${this.weight(weight)}; if (scale === 0) continue;`,
        value.kind === "group" ? this.group(value.is) : `const result = ${this.number(value)};`,
        `const score = ${this.refer(scoreOf)}(scale * strategy, result); if (score > 0) { ${add("score")} }`,
      );
    }
    const body = `
const now = ${this.refer(turn.clock)}.now, self = ${this.refer(turn.units)}.self;
const action = batch.slot, strategy = batch.claim.strategy;
let found, row = ${this.refer(rows)}.count;
for (let option = from; option < to; option++) {
const target = ${this.refer(options.targetSlots)}[option], cell = ${this.refer(options.cellSlots)}[option];
${steps.join("\n")}
}
${this.refer(rows)}.count = row;`;
    const turnIs = `const turn = ${this.refer(turn)};`;
    const constants = [...this.table.values()].map((index) => `const k${index} = table[${index}];`);
    // Engines share what they learn among functions with the same text, which would undo the inlining.
    return `"use strict"; // ${host.serial++}
${[...constants, turnIs, ...this.functions.values()].join("\n")}
return function (batch, from, to) { ${body} };`;
  }

  private refer(item: unknown): string {
    // A map would take −0 for 0.
    if (Object.is(item, -0)) return `${this.refer(NEGATIVE_ZERO)}.value`;
    if (!this.table.has(item)) this.table.set(item, this.table.size);
    return `k${this.table.get(item)}`;
  }

  private value(node: Node): string {
    if (!isRemembered(node)) return this.workOut(node);
    const stored = `${this.refer(this.turn.memos[node.memo])}.get(${this.address(node)})`;
    return `(${this.recall(node)}, ${this.refer(checked)}(${this.refer(node)}, ${stored}))`;
  }

  private number(node: Node): string {
    return isSure(node) ? this.workOut(node) : this.unlessNaN(this.numberOrNaN(node));
  }

  private unlessNaN(code: string): string {
    return `((found = ${code}) === found ? found : ${this.refer(odd)}())`;
  }

  private numberOrNaN(node: Node): string {
    if (isRemembered(node)) return this.recall(node);
    if (node.kind === "numeric") return `+${this.numeric(node)}`;
    return isSure(node) ? this.workOut(node) : `${this.refer(toNumber)}(${this.workOut(node)})`;
  }

  private holds(node: Node): string {
    if (isRemembered(node))
      return `((found = ${this.recall(node)}) === found ? found !== 0 : ${this.refer(isTrue)}(${this.interpret(node)}))`;
    return node.type === "boolean" ? this.workOut(node) : `${this.refer(isTrue)}(${this.workOut(node)})`;
  }

  private weight(node: Node): string {
    // A constant was checked at load.
    if (node.kind === "constant") return this.number(node);
    return `${this.refer(checkAmount)}(${this.numberOrNaN(node)}, "weight")`;
  }

  private address({ subject, memo, field }: Node): string {
    return subject === "turn" ? `${field}` : `${subject} * ${this.turn.memos[memo].width} + ${field}`;
  }

  /** A remembered node as a number or NaN, worked out first if it must be. It is `Memo.set`, spelt out for plain values. */
  private recall(node: Node): string {
    const { kind } = node;
    const memo = this.turn.memos[node.memo];
    const at = this.address(node);
    const [stamp, number] = [memo.stamps, memo.numbers].map((array) => `${this.refer(array)}[${at}]`);
    const fresh = kind === "fact" || kind === "world" || kind === "context" ? this.workOut(node) : this.call(node);
    return `(${stamp} >= now ? ${number}
: typeof (found = ${fresh}) === "number" ? (${stamp} = now, ${number} = found)
: typeof found === "boolean" ? (${stamp} = now + ${STAMPS.boolean}, ${number} = found ? 1 : 0)
: ${this.refer(memo)}.set(${at}, found))`;
  }

  private call(node: Node): string {
    if (!this.functions.has(node)) {
      const body = node.kind === "group" ? `${this.group(node.is)} return result;` : `return ${this.workOut(node)};`;
      this.functions.set(node, `const node${node.id} = (${PLACE}) => { let found; ${body} };`);
    }
    return `node${node.id}(${PLACE})`;
  }

  private numeric({ is, inputs }: Node): string {
    const args = inputs.map((input) => (PASSES_NAN.has(is) ? this.numberOrNaN(input) : this.number(input)));
    return `${this.refer(is)}(${args.join(", ")})`;
  }

  private subject(subject: Subject | undefined): string {
    const { units, options } = this.turn;
    if (subject === "action") return `${this.refer(options.batches)}[action].action`;
    return subject === "self"
      ? "turn.self"
      : `${this.refer((subject === "cell" ? options.cells : units).all)}[${subject}]`;
  }

  private workOut(node: Node): string {
    const [a, b, c] = node.inputs;
    switch (node.kind) {
      case "constant":
        return this.refer(node.is);
      case "param":
        return `turn.params[${node.is}]`;
      case "subject":
        return this.subject(node.is);
      case "fact": {
        const { subject } = node;
        if (subject === "held") return this.interpret(node);
        const read = `${this.refer(node.is)}(${this.subject(subject)}, turn.state, turn.self)`;
        return subject === "target" || subject === "cell" ? `(${subject} === 0 ? undefined : ${read})` : read;
      }
      case "world":
        return `${this.refer(node.is)}(turn.state, turn.self)`;
      case "context":
        return `${this.refer(node.is)}(turn.contextFor(option))`;
      case "numeric":
        return node.type === "boolean" ? this.numeric(node) : this.unlessNaN(this.numeric(node));
      case "call": {
        const call = `${this.refer(node.is)}(${this.value(a)}, ${b ? this.value(b) : "undefined"}, turn.units)`;
        return node.type === "unknown" ? `${this.refer(checked)}(${this.refer(node)}, ${call})` : call;
      }
      case "and":
        return `(${this.holds(a)} && ${this.holds(b)})`;
      case "or":
        return `(${this.holds(a)} || ${this.holds(b)})`;
      case "not":
        return `!${this.holds(a)}`;
      case "if":
        return `(${this.holds(a)} ? ${this.value(b)} : ${this.value(c)})`;
      default:
        return this.interpret(node);
    }
  }

  private interpret(node: Node): string {
    return `${this.refer(value)}(${this.refer(node)}, turn, option)`;
  }

  /** Statements that leave the group's value in `result`, as `combine` does in the interpreter. */
  private group({ include, terms, totalWeight }: Group): string {
    const steps = terms.map(({ value, weight, low, high }) => {
      const args = `result, ${this.number(value)}, weight, ${this.number(low)}, ${this.number(high)}`;
      const stop = totalWeight ? "" : "if (result === 0) break terms;";
      return `weight = ${this.weight(weight)}; if (weight !== 0) { result = ${this.refer(include)}(${args}); ${stop} }`;
    });
    const finish = totalWeight ? `result = ${this.refer(finishMean)}(result, ${this.number(totalWeight)});` : "";
    return `let weight, result = ${totalWeight ? 0 : 1}; terms: {\n${steps.join("\n")}\n} ${finish}`;
  }
}

/** A fact of a held unit has no fixed place in a memo, and is left to the interpreter. */
function isRemembered({ subject }: Node): boolean {
  return subject !== undefined && subject !== "held";
}

/** Whether it is certain to be a number. */
function isSure({ kind, type }: Node): boolean {
  return type === "number" && (kind === "param" || kind === "constant");
}
