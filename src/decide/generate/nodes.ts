/**
 * Prints nodes as JavaScript, as `evaluate.ts` interprets them. The text holds only this file's own words and whole
 * numbers: names, values, functions and buffers are all passed in through a table. It glues `operators.ts` together, and
 * words no errors. It expects the variables `turn`, `found` and those of `PLACE`.
 */
import { checked, value } from "../evaluate.js";
import { STAMPS } from "../memo.js";
import { ARITHMETIC, checkAmount, finishMean, isTrue, toNumber } from "../operators.js";
import { type Group, type Node, SCOPE, type Subject } from "../program.js";
import type { Turn } from "../turn.js";
import { run } from "./host.js";

/** The clock's time, the option, and the slots of the deciding unit, the action, the target, the cell and `it`. */
const PLACE = "now, option, self, action, target, cell, it";

const PASSES_NAN = new Set<unknown>(Object.values(ARITHMETIC));
const NEGATIVE_ZERO = { value: -0 };

function odd(): never {
  throw new Error("a value is NaN");
}

export class NodePrinter {
  private readonly table = new Map<unknown, number>();
  /** A function for each remembered node that is not read straight from the game. */
  private readonly functions = new Map<Node, string>();
  /** A step's variables for what holds all turn. Each must start as NaN. */
  protected locals: Set<string> | undefined = undefined;

  /** Set when it prints something that looks the option up among the turn's. */
  protected readsOption = false;

  constructor(protected readonly turn: Turn) {}

  /** The name of a constant that holds the item. */
  protected readonly k = (item: unknown): string => {
    // A map would take −0 for 0.
    if (Object.is(item, -0)) return `${this.k(NEGATIVE_ZERO)}.value`;
    if (!this.table.has(item)) this.table.set(item, this.table.size);
    return `k${this.table.get(item)}`;
  };

  /** What the statements return, with all that was printed for them in scope. */
  protected finish<Code>(statements: string): Code | undefined {
    const declarations = [`const turn = ${this.k(this.turn)};`, ...this.functions.values()];
    return run([...declarations, statements].join("\n"), [...this.table.keys()]);
  }

  number(node: Node): string {
    return isSure(node) ? this.workOut(node) : this.unlessNaN(this.numberOrNaN(node));
  }

  holds(node: Node): string {
    if (isRemembered(node))
      return `((found = ${this.recall(node, "boolean")}) === found ? found !== 0 : ${this.k(isTrue)}(${this.stored(node)}))`;
    return node.type === "boolean" ? this.workOut(node) : `${this.k(isTrue)}(${this.workOut(node)})`;
  }

  weight(node: Node): string {
    // A constant was checked at load.
    if (node.kind === "constant") return this.number(node);
    return `${this.k(checkAmount)}(${this.numberOrNaN(node)}, "weight")`;
  }

  /** Statements that leave a number in `result`. */
  result(node: Node): string {
    return node.kind === "group" ? this.group(node.is) : `const result = ${this.number(node)};`;
  }

  private value(node: Node): string {
    return isRemembered(node) ? `(${this.recall(node)}, ${this.stored(node)})` : this.workOut(node);
  }

  private stored(node: Node): string {
    return `${this.k(checked)}(${this.k(node)}, ${this.k(this.turn.memos[node.memo])}.get(${this.address(node)}))`;
  }

  private unlessNaN(code: string): string {
    return `((found = ${code}) === found ? found : ${this.k(odd)}())`;
  }

  private numberOrNaN(node: Node): string {
    if (node.kind === "numeric" && !isRemembered(node)) return `+${this.numeric(node)}`;
    if (!isRemembered(node)) return isSure(node) ? this.workOut(node) : `${this.k(toNumber)}(${this.workOut(node)})`;
    if (node.scope !== SCOPE.turn || !this.locals) return this.recall(node);
    const local = `turn${node.id}`;
    this.locals.add(local);
    return `(${local} === ${local} ? ${local} : (${local} = ${this.recall(node)}))`;
  }

  private address({ subject, memo, field }: Node): string {
    return subject === "turn" ? `${field}` : `${subject} * ${this.turn.memos[memo].width} + ${field}`;
  }

  /**
   * A remembered node as a number or NaN, worked out first if it must be. `Memo.set` is spelt out for the type that the
   * node's place calls for.
   */
  private recall(node: Node, likely: "number" | "boolean" = "number"): string {
    const { kind, subject } = node;
    const memo = this.turn.memos[node.memo];
    const at = this.address(node);
    const [stamp, number] = [memo.stamps, memo.numbers].map((array) => `${this.k(array)}[${at}]`);
    const fresh = kind === "fact" || kind === "world" || kind === "context" ? this.workOut(node) : this.call(node);
    const store = likely === "number" ? `now, ${number} = found` : `now + ${STAMPS.boolean}, ${number} = found ? 1 : 0`;
    const set = `${this.k(memo)}.set(${at}`;
    const mayBeNone = kind === "fact" && (subject === "target" || subject === "cell");
    return `(${stamp} >= now || (${mayBeNone ? `${subject} === 0 ? ${set}) :` : ""}
      typeof (found = ${fresh}) === "${likely}" ? (${stamp} = ${store}) : ${set}, found)), ${number})`;
  }

  private call(node: Node): string {
    this.readsOption ||= node.scope !== SCOPE.turn;
    if (!this.functions.has(node)) {
      const { locals } = this;
      this.locals = undefined;
      this.functions.set(node, `const node${node.id} = (${PLACE}) => { let found; ${this.body(node)} };`);
      this.locals = locals;
    }
    return `node${node.id}(${PLACE})`;
  }

  private body(node: Node): string {
    if (node.kind === "group") return `${this.group(node.is)} return result;`;
    if (node.kind !== "units") return `return ${this.workOut(node)};`;
    const { units } = this.turn;
    return `const list = [];
      for (it = 1; it <= ${this.k(units)}.listed; it++) if (${this.holds(node.inputs[0])}) list.push(${this.subject("it")});
      return list;`;
  }

  private numeric({ is, inputs }: Node): string {
    const args = inputs.map((input) => (PASSES_NAN.has(is) ? this.numberOrNaN(input) : this.number(input)));
    return `${this.k(is)}(${args.join(", ")})`;
  }

  private subject(subject: Subject | undefined): string {
    const { units, options } = this.turn;
    if (subject === "self") return "turn.self";
    if (subject === "action") return `${this.k(options.batches)}[action].action`;
    return `${this.k((subject === "cell" ? options.cells : units).all)}[${subject}]`;
  }

  private workOut(node: Node): string {
    const [a, b, c] = node.inputs;
    switch (node.kind) {
      case "constant":
        return this.k(node.is);
      case "param":
        return `turn.params[${node.is}]`;
      case "subject":
        return this.subject(node.is);
      case "fact":
        if (node.subject === "held") return this.interpret(node);
        return `${this.k(node.is)}(${this.subject(node.subject)}, turn.state, turn.self)`;
      case "world":
        return `${this.k(node.is)}(turn.state, turn.self)`;
      case "context":
        this.readsOption = true;
        return `${this.k(node.is)}(turn.contextFor(option))`;
      case "numeric":
        return node.type === "boolean" ? this.numeric(node) : this.unlessNaN(this.numeric(node));
      case "call": {
        const call = `${this.k(node.is)}(${this.value(a)}, ${b ? this.value(b) : "undefined"}, turn.units)`;
        return node.type === "unknown" ? `${this.k(checked)}(${this.k(node)}, ${call})` : call;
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

  /** Memory and the functions over lists are left to the interpreter. */
  private interpret(node: Node): string {
    this.readsOption ||= node.scope !== SCOPE.turn;
    return `${this.k(value)}(${this.k(node)}, turn, option, it)`;
  }

  private group({ include, terms, totalWeight }: Group): string {
    const steps = terms.map(({ value, weight, low, high }) => {
      const args = `result, ${this.number(value)}, weight, ${this.number(low)}, ${this.number(high)}`;
      const stop = totalWeight ? "" : "if (result === 0) break terms;";
      return `weight = ${this.weight(weight)}; if (weight !== 0) { result = ${this.k(include)}(${args}); ${stop} }`;
    });
    const finish = totalWeight ? `result = ${this.k(finishMean)}(result, ${this.number(totalWeight)});` : "";
    return `let weight, result = ${totalWeight ? 0 : 1}; terms: {\n${steps.join("\n")}\n} ${finish}`;
  }
}

/** A fact of a held unit is left to the interpreter, and a short expression is quicker worked out again. */
function isRemembered({ subject, kind, depth }: Node): boolean {
  return subject !== undefined && subject !== "held" && (depth > 4 || (kind !== "numeric" && kind !== "or"));
}

/** Whether it is certain to be a number. */
function isSure({ kind, type }: Node): boolean {
  return type === "number" && (kind === "param" || kind === "constant");
}
