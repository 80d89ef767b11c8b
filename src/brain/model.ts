/**
 * A brain after reading: expressions are parsed, shorthands are spelled out, and every part knows where it was
 * written, so that a fault found after merging still points to the right file.
 */
import type { Curve } from "../math/curve.js";
import type { Aim, Combine, Lookahead, Param, PickMethod, Target } from "./brain.js";
import type { Expression, Scalar } from "./expression.js";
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
  readonly limit?: { readonly turn?: number; readonly battle?: number };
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
  readonly fallback?: Placed<string>;
  readonly params?: ReadonlyMap<string, Param & { readonly place: Place }>;
  readonly memory?: ReadonlyMap<string, Placed<Scalar | null>>;
  readonly define?: ReadonlyMap<string, FactorModel>;
  readonly lookahead?: Lookahead<Formula> & { readonly place: Place };
  readonly rules?: readonly RuleModel[];
  readonly difficulty?: ReadonlyMap<string, BrainModel>;
  readonly personality?: ReadonlyMap<string, BrainModel>;
}

/** An overlay replaces the keys that it has, and merges `params`, `strategy` and `define`. */
export function applyOverlay(base: BrainModel, overlay: BrainModel | undefined): BrainModel {
  if (!overlay) return base;
  const params = new Map(base.params);
  for (const [name, param] of overlay.params ?? []) params.set(name, { ...params.get(name), ...param });
  return {
    ...base,
    ...overlay,
    params,
    strategy: new Map([...(base.strategy ?? []), ...(overlay.strategy ?? [])]),
    define: new Map([...(base.define ?? []), ...(overlay.define ?? [])]),
  };
}
