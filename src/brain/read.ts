/** Turns one file's data into a model. A faulty value is reported and stood in for, so that reading goes on. */
import type { Curve } from "../math/curve.js";
import type { BrainData, Factor, NamedOverlay, OptionFormula, Param, Replaceable, Rule, Say } from "./brain.js";
import { type Expression, ExpressionError, parseExpression, type Scalar } from "./expression.js";
import { type Fault, formatPath, Place, type Source } from "./fault.js";
import { BLANK, lineKey } from "./lines.js";
import { migrate } from "./migrate.js";
import { type BrainModel, type FactorModel, type Formula, type LineModel, type RuleModel, written } from "./model.js";
import { brainSchema } from "./schema.js";
import { checkShape, isMap } from "./shape.js";

type Read<Input, Output> = (value: Input, place: Place) => Output;

function eachNamed<Input, Output>(
  values: Readonly<Record<string, Input>> | undefined,
  place: Place,
  read: Read<Input, Output>,
): Map<string, Output> | undefined {
  return values && new Map(Object.entries(values).map(([name, value]) => [name, read(value, place.at(name))]));
}

function eachListed<Input, Output>(
  values: Input | readonly Input[] | undefined,
  place: Place,
  read: Read<Input, Output>,
): Output[] | undefined {
  if (values === undefined) return undefined;
  if (!Array.isArray(values)) return [read(values as Input, place)];
  return values.flatMap((value, index) => (value === undefined ? [] : [read(value, place.at(index))]));
}

function literal(value: Scalar, place: Place): Formula {
  return { expression: { kind: "value", value, text: String(value), at: 0 }, place, offset: 0 };
}

class BrainReader {
  constructor(private readonly faults: Fault[]) {}

  brain(data: Omit<BrainData, "replace"> & Pick<NamedOverlay | BrainData, "replace"> = {}, place: Place): BrainModel {
    const { name, pick, within, combine, bounds, fallback, replace = true } = data;
    const replaces = replace === true ? undefined : ([replace || []].flat() as Replaceable[]);
    const rules =
      "rules" in data
        ? (eachListed(data.rules, place.at("rules"), (rule, at) => this.rule(rule, at)) ?? [])
        : undefined;
    if (bounds && bounds[0] > bounds[1]) this.fault(place.at("bounds"), "the low bound is above the high one");
    return written({
      place,
      name,
      pick,
      within,
      combine,
      bounds,
      intelligence: this.optional(data, "intelligence", place),
      fallback:
        fallback === undefined
          ? undefined
          : fallback !== false && { value: String(fallback), place: place.at("fallback") },
      strategy: eachNamed(data.strategy, place.at("strategy"), (value = 1, place) => ({ value, place })),
      memory: eachNamed(data.memory, place.at("memory"), (it = null, place) => ({
        ...(typeof it === "object" && it ? it : { value: it }),
        place,
      })),
      params: eachNamed(data.params, place.at("params"), (param, at) => this.param(param, at)),
      lookahead: data.lookahead === undefined ? undefined : this.lookahead(data.lookahead, place.at("lookahead")),
      define: this.score(data.define, place.at("define")),
      rules,
      replaces,
      // Where `replace` does not say, a rule with nothing to do shows that the list cannot stand alone.
      mergesRules: rules && (replaces ? !replaces.includes("rules") : rules.some(({ actions }) => !actions)),
      difficulty: eachNamed(data.difficulty, place.at("difficulty"), (overlay, at) => this.brain(overlay, at)),
      personality: eachNamed(data.personality, place.at("personality"), (overlay, at) => this.brain(overlay, at)),
    });
  }

  private fault(place: Place, message: string, offset?: number): void {
    this.faults.push(place.fault(message, offset));
  }

  /** Whether exactly one of two keys is written. A faulty value counts, as it has been reported already. */
  private exactlyOne(data: object, [one, other]: readonly string[], place: Place): void {
    const isBoth = [one, other].every((key) => (data as Record<string, unknown>)[key] !== undefined);
    if (isBoth || !(one in data || other in data))
      this.fault(place, `expected either "${one}" or "${other}"${isBoth ? ", not both" : ""}`);
  }

  private lookahead(data: NonNullable<BrainData["lookahead"]>, place: Place): BrainModel["lookahead"] {
    if (typeof data === "number") return { steps: data, place };
    return written({ ...data, value: this.optional(data, "value", place), place });
  }

  private param(data: number | Param = 0, place: Place): Param & { place: Place } {
    const param = typeof data === "number" ? { value: data } : data;
    const { value, min = -Infinity, max = Infinity } = param;
    if (value < min || value > max) this.fault(place, `the value ${value} is outside its range, ${min} to ${max}`);
    return written({ ...param, value: value ?? 0, place });
  }

  private rule(data: Rule, place: Place): RuleModel {
    const { name, enabled, before, target, combine, rank, aim, cooldown, limit, prefer } = data;
    const key = data.do === undefined && "each" in data ? "each" : "do";
    if ("each" in data) this.exactlyOne(data, ["do", "each"], place);
    if ((data[key] as string | undefined)?.length === 0)
      this.fault(place.at(key), "expected at least one action or tag");
    if (prefer) this.exactlyOne(prefer, ["lowest", "highest"], place.at("prefer"));
    const end: "lowest" | "highest" = prefer?.lowest === undefined ? "highest" : "lowest";
    return written({
      place,
      name,
      enabled,
      before,
      target,
      combine,
      rank,
      aim,
      cooldown,
      actions:
        key in data
          ? (eachListed(data[key], place.at(key), (id, place) => ({ value: String(id), place })) ?? [])
          : undefined,
      isEach: key === "each" || undefined,
      when: eachListed(data.when, place.at("when"), (condition, at) => this.formula(condition, at)),
      prefer: prefer && { end, of: this.formula(prefer[end], place.at("prefer", end)) },
      score: data.score && this.score(data.score, place.at("score")),
      weight: this.optional(data, "weight", place),
      chance: this.optional(data, "chance", place),
      limit: typeof limit === "number" ? { battle: limit } : limit,
      set:
        data.set &&
        eachNamed(data.set, place.at("set"), (value = null, place) => {
          if (value === null) return { value: undefined, place };
          if (
            typeof value === "string" &&
            /^(self|target)$|\b(memory|params|world|self|target|action|cell)\.\w/.test(value)
          ) {
            this.fault(place, `this would be stored as text. To store its value, write { of: '${value}' }`);
          }
          return {
            value: typeof value === "object" ? this.formula(value.of, place.at("of")) : literal(value, place),
            place,
          };
        }),
      say: data.say === undefined ? undefined : this.say(data.say, place.at("say")),
    });
  }

  private score(
    data: Readonly<Record<string, Factor>> | undefined,
    place: Place,
  ): Map<string, FactorModel> | undefined {
    return eachNamed(data, place, (factor, at) => this.factor(factor, at));
  }

  private factor(data: Factor, place: Place): FactorModel {
    if (typeof data !== "object") return { place, isPlain: true, of: this.formula(data, place) };
    this.exactlyOne(data, ["of", "score"], place);
    if (data.combine && data.of !== undefined)
      this.fault(place.at("combine"), '"combine" needs a "score" of factors to combine');
    return {
      place,
      of: this.optional(data, "of", place),
      score: data.score && this.score(data.score, place.at("score")),
      fallback: data.fallback,
      combine: data.combine,
      curve: data.curve && this.curve(data.curve, place.at("curve")),
      weight: this.optional(data, "weight", place),
      say: data.say === undefined ? undefined : this.say(data.say, place.at("say")),
    };
  }

  private curve(curve: Curve, place: Place): Curve {
    const { from = 0, to = 1, points } = curve;
    const keys = Object.keys(written(curve));
    const shapes = points ? keys : keys.filter((key) => !["from", "to", "bottom", "top"].includes(key));
    if (shapes.length > 1) this.fault(place, `a curve cannot have both "${shapes[0]}" and "${shapes[1]}"`);
    if (from === to) this.fault(place, `"from" and "to" are both ${to}. For a sharp change, use "step"`);
    if (!points) return curve;
    if (points.length === 0) this.fault(place.at("points"), "expected at least one point");
    points.forEach((point, index) => {
      if (point?.[0] < points[index - 1]?.[0])
        this.fault(place.at("points", index), "points must go from the lowest input to the highest");
    });
    return points.length > 0 && points.every(Boolean) ? curve : {};
  }

  private say(data: Say, place: Place): LineModel[] | undefined {
    if (!isMap(data)) return eachListed(data as string[], place, (line, at) => this.line(line, lineKey(line), at));
    return Object.entries(data).map(([key, line = ""]) => this.line(line, key, place.at(key)));
  }

  private line(template: string, key: string, place: Place): LineModel {
    const blanks = new Map<string, Formula>();
    for (const { 0: match, 1: blank, index } of template.matchAll(BLANK)) {
      if (blank !== undefined) blanks.set(blank, this.formula(blank, place, index + 1));
      else if (match.length === 1)
        this.fault(place, `this "${match}" has no partner. For a brace, write ${match}${match}`, index);
    }
    return { key, template, blanks };
  }

  private optional<Key extends string>(
    data: { readonly [_ in Key]?: OptionFormula<never> },
    key: Key,
    place: Place,
  ): Formula | undefined {
    return data[key] === undefined ? undefined : this.formula(data[key], place.at(key));
  }

  private formula(data: OptionFormula<never> = 1, place: Place, offset = 0): Formula {
    if (typeof data === "function") {
      const expression: Expression = { kind: "code", run: data, text: formatPath(place.path), at: 0 };
      return { expression, place, offset };
    }
    if (typeof data !== "string") return literal(data, place);
    try {
      return { expression: parseExpression(data), place, offset };
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.fault(place, error.message, offset + error.at);
      return literal(1, place);
    }
  }
}

/** One file's model, and its data as migrated. What it extends is still unresolved. */
export interface BrainFile {
  readonly model: BrainModel;
  readonly data: BrainData;
}

export function readBrainFile(source: Source, faults: Fault[]): BrainFile {
  // In code, `extends` may hold the other brain itself, which is checked as a source of its own.
  const { extends: inline, ...rest } = isMap(source.data) ? source.data : {};
  const checked = checkShape(brainSchema, isMap(inline) && !source.file ? { ...source, data: rest } : source, faults);
  const place = new Place(source);
  const data = migrate({ extends: inline, ...(checked as object) } as BrainData, place, faults);
  return { model: new BrainReader(faults).brain(data, place), data };
}
