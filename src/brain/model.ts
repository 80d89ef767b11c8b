/**
 * A brain after reading: expressions are parsed, shorthands are spelled out, and every part knows where it was
 * written, so that a fault found after merging still points to the right file.
 */
import type { Curve } from "../math/curve.js";
import type { Aim, Combine, Limit, Lookahead, Param, PickMethod, Replaceable, Target, Variable } from "./brain.js";
import type { Expression } from "./expression.js";
import type { Place } from "./fault.js";

export interface Formula {
  readonly expression: Expression;
  readonly place: Place;
  /** Where the expression starts in the text at `place`, as in a spoken line. */
  readonly offset: number;
}

export interface Placed<Value> {
  readonly value: Value;
  readonly place: Place;
}

export interface LineModel {
  readonly key: string;
  readonly template: string;
  /** The expressions between braces, by their text. */
  readonly blanks: ReadonlyMap<string, Formula>;
}

export interface FactorModel {
  readonly place: Place;
  /** Written as a bare expression, so that as a `define` it keeps its sign. */
  readonly isPlain?: boolean;
  readonly fallback?: boolean;
  readonly of?: Formula;
  readonly score?: ReadonlyMap<string, FactorModel>;
  readonly combine?: Combine;
  readonly curve?: Curve;
  readonly weight?: Formula;
  readonly say?: readonly LineModel[];
}

export interface RuleModel {
  readonly place: Place;
  readonly name?: string;
  readonly enabled?: boolean;
  readonly before?: string | number;
  readonly actions?: readonly Placed<string>[];
  readonly isEach?: boolean;
  readonly target?: Target;
  readonly when?: readonly Formula[];
  readonly prefer?: { readonly end: "lowest" | "highest"; readonly of: Formula };
  readonly score?: ReadonlyMap<string, FactorModel>;
  readonly combine?: Combine;
  readonly weight?: Formula;
  readonly rank?: number;
  readonly chance?: Formula;
  readonly aim?: Aim;
  readonly cooldown?: number;
  readonly limit?: Limit;
  readonly set?: ReadonlyMap<string, Placed<Formula | undefined>>;
  readonly say?: readonly LineModel[];
}

/** A whole brain, or an overlay on one. A key that was not written is missing, never `undefined`. */
export interface BrainModel {
  readonly place: Place;
  readonly name?: string;
  readonly pick?: PickMethod;
  readonly intelligence?: Formula;
  readonly within?: number;
  readonly strategy?: ReadonlyMap<string, Placed<number>>;
  readonly combine?: Combine;
  readonly bounds?: readonly [low: number, high: number];
  readonly fallback?: Placed<string> | false;
  readonly params?: ReadonlyMap<string, Param & { readonly place: Place }>;
  readonly memory?: ReadonlyMap<string, Variable & { readonly place: Place }>;
  readonly define?: ReadonlyMap<string, FactorModel>;
  readonly lookahead?: Lookahead<Formula> & { readonly place: Place };
  readonly rules?: readonly RuleModel[];
  /** Whether an overlay's `rules` change those beneath. If not, they are a whole list. */
  readonly mergesRules?: boolean;
  /** The keys that take the place of those beneath, where they would be merged. */
  readonly replaces?: readonly Replaceable[];
  readonly difficulty?: ReadonlyMap<string, BrainModel>;
  readonly personality?: ReadonlyMap<string, BrainModel>;
}

/** The same object without its undefined keys. */
export function written<Fields extends object>(fields: Fields): Fields {
  const kept = {} as Fields;
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept;
}

/** Namesakes are merged key by key, so a param keeps its range and a variable stays shared. */
function mergeNamed<Value>(
  beneath: Iterable<[string, Value]> = [],
  above: Iterable<[string, Value]> = [],
): Map<string, Value> {
  const merged = new Map(beneath);
  for (const [name, value] of above) merged.set(name, { ...merged.get(name), ...value });
  return merged;
}

/** The index of the rule that `before` means, if there is one. */
export function indexBefore({ before }: RuleModel, beneath: readonly RuleModel[]): number | undefined {
  if (before === undefined) return undefined;
  const index = typeof before === "number" ? before - 1 : beneath.findIndex(({ name }) => name === before);
  return index in beneath ? index : undefined;
}

/** A rule takes the place of its namesake: wholly if it says what to do, else key by key. Others are added. */
function mergeRules(beneath: readonly RuleModel[], above: readonly RuleModel[], isWhole: boolean): RuleModel[] {
  const merged = [...beneath];
  /** By the index of the rule that they go before. */
  const added: RuleModel[][] = [];
  const indices = new Map(beneath.map(({ name }, index) => [name, index]));
  for (const rule of above) {
    const index = rule.name === undefined ? undefined : indices.get(rule.name);
    // Beneath that are only changes, `before` waits for the whole list.
    if (index === undefined) {
      const next = (isWhole ? indexBefore(rule, beneath) : undefined) ?? beneath.length;
      added[next] = [...(added[next] ?? []), rule];
    } else merged[index] = rule.actions ? rule : { ...beneath[index], ...rule };
  }
  return [...merged.flatMap((rule, index) => [...(added[index] ?? []), rule]), ...(added[beneath.length] ?? [])];
}

/**
 * Lays an overlay on a brain, or on another overlay. What has names or keys inside is merged by them, unless the
 * overlay `replaces` it. Any other value takes the place of the one beneath.
 */
export function applyOverlay(base: BrainModel, overlay: BrainModel | undefined): BrainModel {
  if (!overlay) return base;
  const { replaces = [], memory, lookahead, rules } = overlay;
  const merged = {
    ...base,
    ...overlay,
    params: mergeNamed(base.params, overlay.params),
    strategy: mergeNamed(base.strategy, overlay.strategy),
    define: new Map([...(base.define ?? []), ...(overlay.define ?? [])]),
    replaces: [...(base.replaces ?? []), ...replaces],
  };
  if (memory && !replaces.includes("memory")) merged.memory = mergeNamed(base.memory, memory);
  if (lookahead && !replaces.includes("lookahead")) {
    // Settings written over `lookahead: 0` switch the search on again.
    merged.lookahead = written({ ...base.lookahead, steps: base.lookahead?.steps || undefined, ...lookahead });
  }
  if (rules && base.rules && overlay.mergesRules) {
    merged.mergesRules = base.mergesRules;
    // A personality may change a rule that the difficulty beneath it does not have.
    merged.rules = mergeRules(base.rules, rules, !base.mergesRules).filter(
      ({ actions }) => actions || base.mergesRules,
    );
  } else if (rules) merged.mergesRules = overlay.mergesRules;
  return written(merged);
}
