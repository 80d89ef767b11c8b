/** Compiles expressions to columns. A fault is reported and stood in for, so that one pass finds them all. */
import type { Expression } from "../../brain/expression.js";
import { type Fault, InputError } from "../../brain/fault.js";
import type { Formula } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import { MOST_FAULTS } from "../../brain/shape.js";
import type { Reader } from "../binding.js";
import { type Column, ITEM, type Kernel, OPTION, scopeOf, TURN, type ValueType } from "../columns/column.js";
import { AGGREGATES, type AggregateName, aggregate, perishableParts } from "../columns/lists.js";
import { and, choose, equality, has, interpolate, not, or } from "../columns/operators.js";
import type { ColumnBuilder } from "./builder.js";
import { NAMESPACES, NameError, type Names } from "./names.js";

/** How deep an expression may go, through the `define`s that it reads. */
export const MOST_STEPS = 400;

/** Each function's arguments. Those after "[" may be left out. */
export const FUNCTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    min: "a, b[, …]",
    max: "a, b[, …]",
    abs: "x",
    floor: "x",
    ceil: "x",
    clamp: "x, low, high",
    lerp: "a, b, t",
    if: "test, a, b",
    has: "list, item",
    count: "list[, test]",
    any: "list[, test]",
    all: "list, test",
    sum: "list, value",
    lowest: "list, value",
    highest: "list, value",
  }),
);

const LOGIC: Readonly<Record<string, Kernel>> = { and, or, not };
const TYPE_WORDS = { number: "a number", text: "text", unit: "a unit", list: "a list", unknown: "" };

/** A compiled formula. */
export interface Compiled {
  readonly column: Column;
  readonly formula: Formula;
  /** The facts that it names, for an explanation to quote. */
  readonly mentions: ReadonlyMap<string, Column>;
}

export interface Definitions {
  names(): Iterable<string>;
  /** Throws a `NameError` if the definition is circular. */
  columnOf(name: string): Column | undefined;
}

interface Site {
  readonly formula: Formula;
  readonly mentions: Map<string, Column>;
  readonly scope: typeof TURN | typeof OPTION;
  readonly hasIt: boolean;
}

type Call = Extract<Expression, { kind: "call" }>;

export class ExpressionCompiler {
  /** All that it has compiled. */
  readonly formulas: Formula[] = [];
  private steps = 0;

  constructor(
    private readonly builder: ColumnBuilder,
    private readonly names: Names,
    private readonly definitions: Definitions,
    private readonly faults: Fault[],
  ) {}

  value(formula: Formula, scope: Site["scope"] = OPTION): Compiled {
    this.formulas.push(formula);
    const mentions = new Map<string, Column>();
    const site = { formula, mentions, scope, hasIt: false };
    const column = this.compile(formula.expression, site);
    if (scope === TURN && column.scope !== TURN) {
      const [name] = [...mentions].find(([, mention]) => mention.scope !== TURN) ?? [];
      this.fault(`${formula.place.path.at(-1)} is settled before any option, so it cannot read ${name}`, site, 0);
    }
    return { column, formula, mentions };
  }

  number(formula: Formula, scope: Site["scope"] = OPTION): Compiled {
    const compiled = this.value(formula, scope);
    this.expect("number", compiled.column, formula.expression, { formula });
    return compiled;
  }

  condition(formula: Formula): Compiled {
    const compiled = this.value(formula);
    return { ...compiled, column: this.truth(compiled.column, formula.expression, { formula }) };
  }

  private fault(message: string, { formula }: Pick<Site, "formula">, at: number): Column {
    this.faults.push(formula.place.fault(message, formula.offset + at));
    if (this.faults.length >= MOST_FAULTS) throw new InputError(this.faults);
    return this.builder.constant(undefined);
  }

  private expect(type: ValueType, column: Column, { text, at }: Expression, site: Pick<Site, "formula">): Column {
    if (column.type === type || column.type === "unknown") return column;
    return this.fault(`expected ${TYPE_WORDS[type]}, but ${text} is ${TYPE_WORDS[column.type]}`, site, at);
  }

  private truth(column: Column, expression: Expression, site: Pick<Site, "formula">): Column {
    // Quoted text would always hold. A unit holds if it is there, even as the entity number 0.
    if (column.type === "text") this.fault(`expected a condition, but ${expression.text} is text`, site, expression.at);
    if (column.type !== "unit") return column;
    return this.builder.derive({ key: "==", kernel: equality, setting: 1, text: expression.text, isFlag: true }, [
      column,
      column,
    ]);
  }

  private compile(expression: Expression, site: Site): Column {
    const tooDeep = (): never => {
      const message = `this expression goes more than ${MOST_STEPS} steps deep`;
      throw new InputError([...this.faults, site.formula.place.fault(message)]);
    };
    if (++this.steps > MOST_STEPS) tooDeep();
    try {
      const column = this.build(expression, site);
      if (column.depth > 2 * MOST_STEPS) tooDeep();
      const isQuotable =
        expression.kind === "call"
          ? AGGREGATES.includes(expression.name as AggregateName)
          : expression.kind !== "value";
      if (isQuotable && !site.hasIt) site.mentions.set(expression.text, column);
      return column;
    } catch (error) {
      if (!(error instanceof NameError)) throw error;
      const nameAt = expression.kind === "fact" ? expression.text.length - expression.name.length : 0;
      return this.fault(error.message, site, expression.at + nameAt);
    } finally {
      this.steps--;
    }
  }

  private build(expression: Expression, site: Site): Column {
    const root = expression.kind === "fact" ? expression.of : expression;
    if (root.kind === "name" && root.name === "it" && !site.hasIt) {
      return this.fault(
        '"it" is known only inside a function over a list, as in count(allies, it.hp < 10)',
        site,
        root.at,
      );
    }
    switch (expression.kind) {
      case "value":
        return this.builder.constant(expression.value);
      case "code":
        return this.names.ofCode(expression.run as Reader, expression.text, site.scope);
      case "name":
        return this.definitions.columnOf(expression.name) ?? this.names.bare(expression.name, this.definitions.names());
      case "fact":
        if (["self", "target", "it", ...NAMESPACES].includes(root.text))
          return this.names.dotted(root.text, expression.name);
        return this.names.ofHeldUnit(
          this.expect("unit", this.compile(root, site), root, site),
          expression.name,
          expression.text,
        );
      case "call":
        return this.call(expression, site);
    }
  }

  private call(call: Call, site: Site): Column {
    const { name, args, text } = call;
    const { builder } = this;
    const isAggregate = AGGREGATES.includes(name as AggregateName);
    const inputs = args.map((arg, index) =>
      this.compile(arg, isAggregate && index > 0 ? { ...site, hasIt: true } : site),
    );
    if (!call.isOperator) checkCall(call);
    const typed = (type: ValueType, index: number): Column => this.expect(type, inputs[index], args[index], site);
    const test = (index: number): Column => this.truth(inputs[index], args[index], site);
    const flag = { key: name, text, type: "number", isFlag: true } as const;

    if (isAggregate) {
      const isTest = name === "count" || name === "any" || name === "all";
      return this.aggregate(call, typed("list", 0), inputs[1] && (isTest ? test(1) : typed("number", 1)));
    }
    if (Object.hasOwn(LOGIC, name))
      return builder.derive(
        { ...flag, kernel: LOGIC[name] },
        inputs.map((_, index) => test(index)),
      );
    if (name === "==" || name === "!=")
      return builder.derive({ ...flag, kernel: equality, setting: Number(name === "==") }, inputs);
    if (name === "has") return builder.derive({ ...flag, kernel: has }, [typed("list", 0), inputs[1]]);
    if (name === "if") {
      const type = inputs[1].type === inputs[2].type ? inputs[1].type : "unknown";
      return builder.derive({ key: name, kernel: choose, text, type }, [test(0), inputs[1], inputs[2]]);
    }
    const numbers = inputs.map((_, index) => typed("number", index));
    const [first, ...rest] = numbers;
    if (name === "lerp") return builder.derive({ key: name, kernel: interpolate, text, type: "number" }, numbers);
    if (name === "clamp")
      return builder.calculate("min", builder.calculate("max", first, rest[0], text), rest[1], text);
    if (rest.length === 0) return builder.calculate(name, first, first, text);
    return rest.reduce((left, right) => builder.calculate(name, left, right, text), first);
  }

  private aggregate({ name, text }: Call, list: Column, body: Column | undefined): Column {
    const { builder } = this;
    const perItem = body && builder.align(body, ITEM);
    const reads = list.reads | ((body?.reads ?? TURN) & ~ITEM);
    const setting = { name, perishable: perItem ? [...perishableParts(perItem)] : [] };
    const recipe = {
      key: name,
      kernel: aggregate,
      setting,
      text,
      type: "number",
      isFlag: name === "any" || name === "all",
    } as const;
    return builder.make(recipe, reads, [builder.align(list, scopeOf(reads)), ...(perItem ? [perItem] : [])]);
  }
}

function checkCall({ name, args }: Call): void {
  const signature = FUNCTIONS.get(name);
  if (signature === undefined) throw new NameError(unknownName("function", name, FUNCTIONS.keys()));
  const least = signature.split("[")[0].split(",").length;
  const most = signature.includes("…") ? Infinity : signature.split(",").length;
  if (args.length < least || args.length > most) {
    throw new NameError(
      `expected ${name}(${signature}), but found ${args.length} argument${args.length === 1 ? "" : "s"}`,
    );
  }
}
