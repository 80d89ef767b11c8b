/** Lowers factors, groups of them and `define`s, keeping their tree for explanations and spoken lines. */
import { type Fault, InputError } from "../../brain/fault.js";
import type { BrainModel, FactorModel, Formula, LineModel } from "../../brain/model.js";
import { createCurve } from "../../math/curve.js";
import { pow } from "../../math/portable.js";
import { type Amount, COMBINERS, multiply } from "../operators.js";
import type { Contents, Node, ProgramFactor, ProgramLine, Term } from "../program.js";
import { type Definitions, ExpressionCompiler, type Per } from "./expressions.js";
import { NameError, type Names, RESERVED_NAMES } from "./names.js";
import type { NodeBuilder } from "./nodes.js";

/** In one rule, counting those inside the `define`s that it names. */
const MOST_FACTORS = 2000;

const unchanged = (value: number): number => value;

export class FactorCompiler implements Definitions {
  readonly expressions: ExpressionCompiler;
  private readonly defined = new Map<string, ProgramFactor>();
  private readonly defining: string[] = [];

  constructor(
    private readonly brain: BrainModel,
    private readonly builder: NodeBuilder,
    private readonly facts: Names,
    private readonly contents: Contents,
    faults: Fault[],
  ) {
    this.expressions = new ExpressionCompiler(builder, facts, this, contents.formulas, faults);
    for (const [name, { place }] of brain.define ?? []) {
      if (RESERVED_NAMES.includes(name))
        faults.push(place.fault(`"${name}" has a meaning already, and cannot be defined`, "key"));
      this.define(name);
    }
  }

  names(): Iterable<string> {
    return this.brain.define?.keys() ?? [];
  }

  nodeOf(name: string): Node | undefined {
    this.contents.definesRead.add(name);
    return this.define(name);
  }

  private define(name: string): Node | undefined {
    const model = this.brain.define?.get(name);
    if (!model || (model.fallback && this.facts.isOptionFact(name))) return undefined;
    if (this.defining.includes(name)) {
      const loop = [...this.defining.slice(this.defining.indexOf(name)), name];
      throw new NameError(`"define" is circular: ${loop.join(" → ")}`);
    }
    let factor = this.defined.get(name);
    if (!factor) {
      this.defining.push(name);
      factor = this.factor(name, model, model.isPlain ? "plain define" : undefined);
      this.defining.pop();
      this.defined.set(name, factor);
    }
    const { value, group } = factor;
    return model.isPlain || (group && !model.curve)
      ? value
      : this.builder.calculate("max", [value, this.builder.constant(0)], name);
  }

  /** A number that may not be negative, such as a weight. Whatever reads it checks it, with `checkAmount`. */
  amount(formula: Formula | undefined, what: Amount, per?: Per): Node {
    if (!formula) return this.builder.constant(1);
    const { node } = this.expressions.number(formula, per);
    if (node.isFixed && node.type !== "unknown") this.contents.amounts.push([node, what, formula.place]);
    return node;
  }

  lines(models: readonly LineModel[] = []): ProgramLine[] {
    return models.map(({ key, template, blanks }) => {
      this.contents.lines.set(key, template);
      return { key, template, blanks: [...blanks].map(([text, it]) => [text, this.expressions.value(it).node]) };
    });
  }

  /** A plain `define` may be of any type. A rule's own score is used once, and so is not remembered. */
  factor(name: string, model: FactorModel, role?: "plain define" | "rule"): ProgramFactor {
    const { place, of, curve } = model;
    const { builder, expressions } = this;
    const node = of && (role === "plain define" ? expressions.value(of) : expressions.number(of)).node;
    // A factor that is only a `define`'s name takes on its factors and lines and, if written bare, its weight.
    const named = of?.expression.kind === "name" ? this.defined.get(of.expression.name) : undefined;
    const inner = node
      ? { factors: [], shape: unchanged, size: 0, ...named, value: node }
      : this.group(model, role !== "rule");
    if (inner.size > MOST_FACTORS) throw new InputError([place.fault(`a rule may have up to ${MOST_FACTORS} factors`)]);

    const map = curve && createCurve(curve);
    const lines = model.say ? this.lines(model.say) : (named?.lines ?? []);
    return {
      name,
      place,
      value: map ? builder.calculate(`curve ${JSON.stringify(curve)}`, [inner.value], name, map) : inner.value,
      weight: named && model.isPlain ? named.weight : this.amount(model.weight, "weight"),
      lines,
      factors: inner.factors,
      group: inner.group,
      shape: map ? (value) => map(Math.max(inner.shape(value), 0)) : inner.shape,
      size: inner.size,
      speaks: lines.length > 0 || inner.factors.some(({ speaks }) => speaks),
    };
  }

  private group(
    { score, combine = "product" }: FactorModel,
    isCostly: boolean,
  ): Pick<ProgramFactor, "value" | "factors" | "group" | "shape" | "size"> {
    const { builder } = this;
    const [zero, one] = [builder.constant(0), builder.constant(1)];
    const calculate = (operator: string, a: Node, b: Node): Node => builder.calculate(operator, [a, b], "the weights");
    const factors = [...(score ?? [])].map(([key, it]) => this.factor(key, it)).filter(({ weight }) => weight !== zero);
    if (factors.length === 0) return { value: one, factors, shape: unchanged, size: 0 };

    // Σ k; or for `compensated`, which ignores weights, the number of factors that count.
    const total = (combine === "product" ? [one] : factors.map(({ weight }) => weight))
      .map((weight) => (combine === "compensated" ? calculate(">", weight, zero) : weight))
      .reduce((sum, weight) => calculate("+", sum, weight));
    const terms = factors.map(({ value, weight }): Term => {
      if (combine === "compensated")
        return { value, weight, low: calculate("-", one, calculate("/", one, total)), high: one };
      if (combine !== "lerp") return { value, weight, low: one, high: one };
      const [low, high] = (this.brain.bounds ?? [1, 3]).map((bound) =>
        builder.calculate("pow", [builder.constant(bound ?? 1), calculate("/", weight, total)], "a bound", pow),
      );
      return { value, weight, low, high };
    });
    const isPlain = combine === "product" && factors.every(({ weight }) => weight === one);
    const group = {
      include: isPlain ? multiply : COMBINERS[combine],
      terms,
      totalWeight: combine === "mean" ? total : undefined,
    };
    const recipe = { kind: "group", is: group, text: "the score", type: "number", isCostly } as const;
    return {
      value: builder.make(
        recipe,
        terms.flatMap(({ value, weight }) => [value, weight]),
      ),
      factors,
      group,
      shape: unchanged,
      size: factors.reduce((size, factor) => size + 1 + factor.size, 0),
    };
  }
}
