/** Compiles factors, groups of them and `define`s, keeping their tree for explanations and spoken lines. */
import { COMBINES, type Combine } from "../../brain/brain.js";
import { type Fault, InputError, type Place } from "../../brain/fault.js";
import type { BrainModel, FactorModel, Formula, LineModel } from "../../brain/model.js";
import { createCurve } from "../../math/curve.js";
import { type Amount, type Column, OPTION, scopeOf, type TURN } from "../columns/column.js";
import { combined, type Group, multiplied, type Part } from "../columns/combine.js";
import { mapped } from "../columns/operators.js";
import { type ColumnBuilder, readsOf } from "./builder.js";
import { type Definitions, ExpressionCompiler } from "./expressions.js";
import { NameError, type Names, RESERVED_NAMES } from "./names.js";

/** In one rule, counting those inside the `define`s that it names. */
const MOST_FACTORS = 2000;

export interface CompiledLine {
  readonly key: string;
  readonly template: string;
  readonly blanks: readonly (readonly [text: string, column: Column])[];
}

export interface CompiledFactor {
  readonly name: string;
  readonly place: Place;
  /** After its curves. A value below 0 counts as 0. */
  readonly value: Column;
  readonly weight: Column;
  readonly lines: readonly CompiledLine[];
  /** For a group: its factors, how they combine, and what its curves make of the result. */
  readonly factors: readonly CompiledFactor[];
  readonly group?: Group;
  readonly shape: (combinedValue: number) => number;
  readonly size: number;
  /** Whether it or a factor inside it has lines. */
  readonly speaks: boolean;
}

const unchanged = (value: number): number => value;

export class FactorCompiler implements Definitions {
  readonly expressions: ExpressionCompiler;
  /** Every line in the brain, by key. */
  readonly templates = new Map<string, string>();
  /** The `define`s that an expression reads. */
  readonly definesRead = new Set<string>();
  private readonly defined = new Map<string, CompiledFactor>();
  private readonly defining: string[] = [];

  constructor(
    private readonly brain: BrainModel,
    private readonly builder: ColumnBuilder,
    names: Names,
    private readonly faults: Fault[],
  ) {
    this.expressions = new ExpressionCompiler(builder, names, this, faults);
    for (const [name, { place }] of brain.define ?? []) {
      if (RESERVED_NAMES.includes(name))
        faults.push(place.fault(`"${name}" has a meaning already, and cannot be defined`, "key"));
      this.define(name);
    }
  }

  names(): Iterable<string> {
    return this.brain.define?.keys() ?? [];
  }

  columnOf(name: string): Column | undefined {
    this.definesRead.add(name);
    return this.define(name);
  }

  private define(name: string): Column | undefined {
    const model = this.brain.define?.get(name);
    if (!model) return undefined;
    if (this.defining.includes(name)) {
      const loop = [...this.defining.slice(this.defining.indexOf(name)), name];
      throw new NameError(`"define" is circular: ${loop.join(" → ")}`);
    }
    let factor = this.defined.get(name);
    if (!factor) {
      this.defining.push(name);
      factor = this.factor(name, model, model.isPlain);
      this.defining.pop();
      this.defined.set(name, factor);
    }
    const { value, group } = factor;
    return model.isPlain || (group && !model.curve)
      ? value
      : this.builder.calculate("max", value, this.builder.constant(0), name);
  }

  /** A number that may not be negative, such as a weight. Whatever reads it checks it, with `Column.amount`. */
  amount(formula: Formula | undefined, what: Amount, scope: typeof TURN | typeof OPTION = OPTION): Column {
    if (!formula) return this.builder.constant(1);
    const { column } = this.expressions.number(formula, scope);
    try {
      if (column.isConstant && column.type === "number") column.amount(0, what);
    } catch (error) {
      this.faults.push(formula.place.fault((error as Error).message));
    }
    return column;
  }

  lines(models: readonly LineModel[] = []): CompiledLine[] {
    return models.map(({ key, template, blanks }) => {
      this.templates.set(key, template);
      return {
        key,
        template,
        blanks: [...blanks].map(([text, formula]) => [text, this.expressions.value(formula).column]),
      };
    });
  }

  factor(name: string, model: FactorModel, mayBeAnything = false): CompiledFactor {
    const { place, of, curve } = model;
    const { builder, expressions } = this;
    const column = of && (mayBeAnything ? expressions.value(of) : expressions.number(of)).column;
    // A factor that is only a `define`'s name takes on its factors and lines and, if written bare, its weight.
    const named = of?.expression.kind === "name" ? this.defined.get(of.expression.name) : undefined;
    const inner = column ? { factors: [], shape: unchanged, size: 1, ...named, value: column } : this.group(model);
    if (inner.size > MOST_FACTORS) throw new InputError([place.fault(`a rule may have up to ${MOST_FACTORS} factors`)]);

    const map = curve && createCurve(curve);
    const key = `curve ${JSON.stringify(curve)}`;
    const lines = model.say ? this.lines(model.say) : (named?.lines ?? []);
    return {
      name,
      place,
      value: map
        ? builder.derive({ key, kernel: mapped, setting: map, text: name, type: "number" }, [inner.value])
        : inner.value,
      weight: named && model.isPlain ? named.weight : this.amount(model.weight, "weight"),
      lines,
      factors: inner.factors,
      group: inner.group,
      shape: map ? (value) => map(Math.max(inner.shape(value), 0)) : inner.shape,
      size: inner.size,
      speaks: lines.length > 0 || inner.factors.some(({ speaks }) => speaks),
    };
  }

  private group({
    score,
    combine = "product",
  }: FactorModel): Pick<CompiledFactor, "value" | "factors" | "group" | "shape" | "size"> {
    const { builder } = this;
    const factors = [...(score ?? [])]
      .map(([name, model]) => this.factor(name, model))
      .filter(({ weight }) => !weight.isConstant || weight.values[0] !== 0);
    const scope = scopeOf(readsOf(factors.flatMap(({ value, weight }) => [value, weight])));
    const weights = factors.map(({ weight }) => weight);
    const totalWeight = combine === "product" ? builder.constant(1) : this.sum(combine, weights);
    const parts = factors.map(({ value, weight }): Part => {
      const [low, high] = this.settings(combine, weight, totalWeight).map((column) => builder.align(column, scope));
      return {
        value: builder.align(value, scope),
        weight: builder.align(weight, scope),
        low,
        high,
        isFixed: weight.isConstant && low.isConstant,
      };
    });
    const group = { method: COMBINES.indexOf(combine), parts, totalWeight: builder.align(totalWeight, scope) };
    const isPlain =
      combine === "product" &&
      parts.length > 0 &&
      weights.every((weight) => weight.isConstant && weight.values[0] === 1);
    const inputs = parts.flatMap(({ value, weight }) => (isPlain ? [value] : [value, weight]));
    return {
      value: builder.derive(
        { kernel: isPlain ? multiplied : combined, setting: group, text: "the score", type: "number" },
        inputs,
      ),
      factors,
      group,
      shape: unchanged,
      size: factors.reduce((size, factor) => size + factor.size, 1),
    };
  }

  /** Σ k; or for `compensated`, which ignores weights, the number of factors that count. */
  private sum(combine: Combine, weights: readonly Column[]): Column {
    const { builder } = this;
    const zero = builder.constant(0);
    const terms =
      combine === "compensated" ? weights.map((weight) => builder.calculate(">", weight, zero, "a weight")) : weights;
    return terms.length === 0 ? zero : terms.reduce((sum, term) => builder.calculate("+", sum, term, "the weights"));
  }

  private settings(combine: Combine, weight: Column, totalWeight: Column): Column[] {
    const { builder } = this;
    const one = builder.constant(1);
    if (combine === "lerp") {
      const share = builder.calculate("/", weight, totalWeight, "a factor's share");
      return (this.brain.bounds ?? [1, 3]).map((bound) =>
        builder.calculate("pow", builder.constant(bound ?? 1), share, "a bound"),
      );
    }
    if (combine !== "compensated") return [one, one];
    return [builder.calculate("-", one, builder.calculate("/", one, totalWeight, "1/n"), "1 − 1/n"), one];
  }
}
