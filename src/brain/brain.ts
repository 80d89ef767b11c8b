/** A brain as its author writes it, in a file or in code. docs/brains.md gives the meaning of each key. */
import type { Curve } from "../math/curve.js";
import type { Scalar } from "./expression.js";
import type { Source } from "./fault.js";

export const BRAIN_FORMAT = 2;
export const PICKS = ["best", "weighted", "softmax", "first", "cycle"] as const;
export const AIMS = ["best", "weighted", "softmax", "first"] as const;
export const COMBINES = ["product", "mean", "lerp", "compensated"] as const;
export const TARGETS = ["self", "ally", "foe", "fallen"] as const;
export const LIMITS = ["turn", "battle", "inARow", "side", "sideTurn"] as const;
export const OVERLAY_KINDS = ["difficulty", "personality"] as const;
/** The keys that an overlay's `replace` may name. A brain's may also name a kind of overlay. */
export const REPLACEABLE = ["memory", "lookahead", "rules"] as const;
/** In `do` or `each`, every action. */
export const ANY_ACTION = "*";

export type PickMethod = (typeof PICKS)[number];
export type Aim = (typeof AIMS)[number];
export type Combine = (typeof COMBINES)[number];
export type Target = (typeof TARGETS)[number];
export type OverlayKind = (typeof OVERLAY_KINDS)[number];
export type Replaceable = (typeof REPLACEABLE)[number] | OverlayKind;

type OneOrMore<Item> = Item | readonly Item[];
type Named<Value> = Readonly<Record<string, Value>>;

/** `Context` is what a plain function is given, and `Fact` the names that a text editor offers. */
export type OptionFormula<Context = unknown, Fact = string> =
  Fact | (string & {}) | number | boolean | ((context: Context) => number | boolean);
export type TurnFormula<Context, Fact> = OptionFormula<
  Omit<Context, "option" | "index" | "action" | "target" | "cell">,
  Fact
>;

/** Lines to speak. A map gives each line its translation key. */
export type Say = OneOrMore<string> | Named<string>;

export interface FactorDetails<Context = unknown, Fact = string> {
  readonly of?: OptionFormula<Context, Fact>;
  readonly score?: Named<Factor<Context, Fact>>;
  readonly combine?: Combine;
  readonly curve?: Curve;
  readonly weight?: OptionFormula<Context, Fact>;
  readonly say?: Say;
  /** For a `define`: it is used only where the game has no option fact of its name. */
  readonly fallback?: boolean;
}

export type Factor<Context = unknown, Fact = string> = OptionFormula<Context, Fact> | FactorDetails<Context, Fact>;

/** The most uses: by the unit in a turn, in a battle and one after another, and by its whole side in a battle and a turn. */
export type Limit = { readonly [Key in (typeof LIMITS)[number]]?: number };

export interface Variable {
  readonly value: Scalar | null;
  /** The unit's whole side has the one value. */
  readonly shared?: boolean;
  /** It has a value about each unit, and is read as a fact of that unit. */
  readonly perTarget?: boolean;
}

export interface Rule<Context = unknown, Fact = string> {
  readonly name?: string;
  readonly enabled?: boolean;
  /** Where a rule that is added to those beneath goes: before the one of this name, or of this number from 1. */
  readonly before?: string | number;
  readonly do?: OneOrMore<string | number>;
  readonly each?: OneOrMore<string | number>;
  readonly target?: Target;
  readonly when?: OneOrMore<OptionFormula<Context, Fact>>;
  readonly prefer?: { readonly lowest?: OptionFormula<Context, Fact>; readonly highest?: OptionFormula<Context, Fact> };
  readonly score?: Named<Factor<Context, Fact>>;
  readonly combine?: Combine;
  readonly weight?: OptionFormula<Context, Fact>;
  readonly rank?: number;
  readonly chance?: TurnFormula<Context, Fact>;
  readonly aim?: Aim;
  readonly cooldown?: number;
  readonly limit?: number | Limit;
  readonly set?: Named<Scalar | null | { readonly of: OptionFormula<Context, Fact> }>;
  readonly say?: Say;
}

export interface Param {
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
}

/** How a brain looks ahead. docs/search.md gives the defaults. */
export interface Lookahead<Value = string> {
  readonly steps?: number;
  readonly milliseconds?: number;
  readonly candidates?: number;
  readonly depth?: number;
  readonly random?: number;
  readonly value?: Value;
  readonly patience?: number;
  /** With no search given, the brain plays without looking ahead, where otherwise that is an error. */
  readonly optional?: boolean;
}

export interface Overlay<Context = unknown, Fact = string> {
  readonly pick?: PickMethod;
  readonly intelligence?: TurnFormula<Context, Fact>;
  readonly within?: number;
  readonly strategy?: Named<number>;
  readonly combine?: Combine;
  readonly bounds?: readonly [low: number, high: number];
  /** `false` is none, where one would be inherited. */
  readonly fallback?: string | number | false;
  readonly params?: Named<number | Param>;
  readonly memory?: Named<Scalar | null | Variable>;
  readonly define?: Named<Factor<Context, Fact>>;
  /** A number is a budget of steps, and 0 switches it off. */
  readonly lookahead?: number | Lookahead<TurnFormula<Context, Fact>>;
  readonly rules?: readonly Rule<Context, Fact>[];
}

/** A difficulty or a personality. */
export interface NamedOverlay<Context = unknown, Fact = string> extends Overlay<Context, Fact> {
  /** `false` drops it, with the inherited overlay of its name. */
  readonly enabled?: boolean;
  /** The keys that are not merged, or `false` for none. `true` takes nothing from the inherited overlay of its name. */
  readonly replace?: boolean | OneOrMore<(typeof REPLACEABLE)[number]>;
}

export interface BrainData<Context = unknown, Fact = string> extends Overlay<Context, Fact> {
  readonly turnwise?: 1 | 2;
  readonly name?: string;
  /** A stock brain's name, a path from this file or, in code, the other brain itself. */
  readonly extends?: string | BrainData<Context> | Source;
  /** The keys that take the place of the other brain's, and are not merged with them. */
  readonly replace?: OneOrMore<Replaceable>;
  readonly difficulty?: Named<NamedOverlay<Context, Fact>>;
  readonly personality?: Named<NamedOverlay<Context, Fact>>;
}
