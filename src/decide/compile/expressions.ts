/** Lowers expressions to nodes. A fault is reported and stood in for, so that one pass finds them all. */
import type { Expression } from "../../brain/expression.js";
import { type Fault, InputError } from "../../brain/fault.js";
import type { Formula } from "../../brain/model.js";
import { MOST_FAULTS } from "../../brain/shape.js";
import { lerp } from "../../math/curve.js";
import type { Reader } from "../binding.js";
import { AGGREGATES, areEqual, has, toList } from "../operators.js";
import { type Node, SCOPE, type ValueType, type Written } from "../program.js";
import { faultOfCall } from "./functions.js";
import { NAMESPACES, NameError, type Names } from "./names.js";
import { type NodeBuilder, scopeOf } from "./nodes.js";

/** How deep an expression may go, through the `define`s that it reads. */
const MOST_STEPS = 400;

const TYPE_WORDS = { number: "a number", boolean: "a number", text: "text", unit: "a unit", list: "a list" };

export interface Definitions {
  names(): Iterable<string>;
  /** Throws a `NameError` if the definition is circular. */
  nodeOf(name: string): Node | undefined;
}

/** Whether a formula is worked out for each option, or once before any. */
export type Per = "turn" | "option";

interface Site {
  readonly formula: Formula;
  readonly mentions: Map<string, Node>;
  readonly per: Per;
  readonly hasIt: boolean;
}

type Call = Extract<Expression, { kind: "call" }>;

const sizeOf = (list: unknown): number => (list as unknown[]).length;

export class ExpressionCompiler {
  private steps = 0;

  constructor(
    private readonly builder: NodeBuilder,
    private readonly names: Names,
    private readonly definitions: Definitions,
    /** Each formula that it lowers is added here. */
    private readonly formulas: Formula[],
    private readonly faults: Fault[],
  ) {}

  value(formula: Formula, per: Per = "option", wanted: ValueType = "unknown"): Written {
    this.formulas.push(formula);
    const mentions = new Map<string, Node>();
    const site = { formula, mentions, per, hasIt: false };
    let node = this.typed(wanted, formula.expression, site);
    if (per === "turn" && node.scope !== SCOPE.turn) {
      const [name] = [...mentions].find(([, { scope }]) => scope !== SCOPE.turn) ?? [];
      node = this.fault(
        `${formula.place.path.at(-1)} is settled before any option, so it cannot read ${name}`,
        site,
        0,
      );
    }
    return { node, formula, mentions };
  }

  number(formula: Formula, per?: Per): Written {
    return this.value(formula, per, "number");
  }

  condition(formula: Formula): Written {
    return this.value(formula, "option", "boolean");
  }

  private fault(message: string, { formula }: Site, at: number): Node {
    this.faults.push(formula.place.fault(message, formula.offset + at));
    if (this.faults.length >= MOST_FAULTS) throw new InputError(this.faults);
    return this.builder.constant(undefined);
  }

  /** Lowers an expression that must be of a type. Where a fact's type is not known, it is checked when it is read. */
  private typed(wanted: ValueType, expression: Expression, site: Site): Node {
    const { text, at } = expression;
    const node = this.lower(expression, wanted, site);
    const { type } = node;
    if (wanted === "list" && type === "unknown") {
      const is = (value: unknown): unknown => toList(value, text);
      return this.builder.make({ kind: "call", is, key: "as a list", text, type: "list" }, [node]);
    }
    if (wanted === "unknown" || type === "unknown") return node;
    if (wanted !== "boolean") {
      if (TYPE_WORDS[type] === TYPE_WORDS[wanted]) return node;
      return this.fault(`expected ${TYPE_WORDS[wanted]}, but ${text} is ${TYPE_WORDS[type]}`, site, at);
    }
    // Quoted text would always hold.
    if (type === "text") return this.fault(`expected a condition, but ${text} is text`, site, at);
    return type === "unit" ? this.names.exists(node, text) : node;
  }

  private lower(expression: Expression, wanted: ValueType, site: Site): Node {
    const tooDeep = (): never => {
      const message = `this expression goes more than ${MOST_STEPS} steps deep`;
      throw new InputError([...this.faults, site.formula.place.fault(message)]);
    };
    if (++this.steps > MOST_STEPS) tooDeep();
    try {
      const node = this.build(expression, wanted, site);
      if (node.depth > 2 * MOST_STEPS) tooDeep();
      const isQuotable = expression.kind === "call" ? isAggregate(expression) : expression.kind !== "value";
      if (isQuotable && !site.hasIt) site.mentions.set(expression.text, node);
      return node;
    } catch (error) {
      if (!(error instanceof NameError)) throw error;
      const nameAt = expression.kind === "fact" ? expression.text.length - expression.name.length : 0;
      return this.fault(error.message, site, expression.at + nameAt);
    } finally {
      this.steps--;
    }
  }

  private build(expression: Expression, wanted: ValueType, site: Site): Node {
    const { names, definitions } = this;
    const root = expression.kind === "fact" ? expression.of : expression;
    if (root.kind === "name" && root.name === "it" && !site.hasIt) {
      const message = '"it" is known only inside a function over a list, as in count(allies, it.hp < 10)';
      return this.fault(message, site, root.at);
    }
    switch (expression.kind) {
      case "value":
        return this.builder.constant(expression.value);
      case "code":
        return names.ofCode(expression.run as Reader, expression.text, site.per);
      case "name":
        return definitions.nodeOf(expression.name) ?? names.bare(expression.name, definitions.names(), wanted);
      case "fact":
        if (["self", "target", "it", ...NAMESPACES].includes(root.text))
          return names.dotted(root.text, expression.name);
        return names.ofHeldUnit(this.typed("unit", root, site), expression.name, expression.text);
      case "call":
        return this.call(expression, site);
    }
  }

  private call(call: Call, site: Site): Node {
    const { name, args, text } = call;
    const { builder } = this;
    const all = (wanted: ValueType): Node[] => args.map((arg) => this.typed(wanted, arg, site));
    const fault = call.isOperator ? undefined : faultOfCall(name, args);
    if (fault) {
      for (const arg of args) this.typed("unknown", arg, { ...site, hasIt: true });
      throw new NameError(fault);
    }
    if (isAggregate(call)) return this.aggregate(call, site);
    switch (name) {
      case "and":
      case "or":
      case "not":
        return builder.logic(name, all("boolean"), text);
      case "==":
      case "!=": {
        const equal = builder.make({ kind: "call", is: areEqual, key: "==", text, type: "boolean" }, all("unknown"));
        return name === "==" ? equal : builder.logic("not", [equal], text);
      }
      case "has": {
        const inputs = [this.typed("list", args[0], site), this.typed("unknown", args[1], site)];
        return builder.make({ kind: "call", is: has, key: name, text, type: "boolean" }, inputs);
      }
      case "if": {
        const [test, a, b] = args.map((arg, index) => this.typed(index === 0 ? "boolean" : "unknown", arg, site));
        const type = a.type === b.type ? a.type : "unknown";
        return builder.make({ kind: name, key: name, text, type }, [test, a, b]);
      }
      case "lerp":
        return builder.calculate(name, all("number"), text, lerp);
    }
    const [first, ...rest] = all("number");
    if (name === "clamp")
      return builder.calculate("min", [builder.calculate("max", [first, rest[0]], text), rest[1]], text);
    if (rest.length === 0) return builder.calculate(name, [first], text);
    return rest.reduce((left, right) => builder.calculate(name, [left, right], text), first);
  }

  private aggregate({ name, args, text }: Call, site: Site): Node {
    const { builder } = this;
    const is = AGGREGATES[name];
    const list = this.typed("list", args[0], site);
    if (args.length === 1) {
      const size = builder.make({ kind: "call", is: sizeOf, key: "size", text, type: "number" }, [list]);
      return name === "any" ? builder.calculate(">", [size, builder.constant(0)], text) : size;
    }
    const body = this.typed(is.isTest ? "boolean" : "number", args[1], { ...site, hasIt: true });
    // The body's `it` is this function's own. The list's is an outer function's.
    const scope = scopeOf([list, { scope: body.scope & ~SCOPE.it }]);
    const type = typeof is.start === "boolean" ? "boolean" : "number";
    return builder.make({ kind: "aggregate", is, key: name, text, type, scope, isCostly: true }, [list, body]);
  }
}

function isAggregate({ name }: Call): boolean {
  return Object.hasOwn(AGGREGATES, name);
}
