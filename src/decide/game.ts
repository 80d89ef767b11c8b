/** How a game binds: its facts and options, and optionally how to play it. Turnwise only ever reads its objects. */
import type { BrainData } from "../brain/brain.js";
import type { Scalar } from "../brain/expression.js";
import type { Source } from "../brain/fault.js";
import { likelyMeant, refuseUnknownKeys, unknownName } from "../brain/nearest.js";
import { isMap } from "../brain/shape.js";
import type { GameEvent, GameSetting, Play, Player, SettingValues } from "./play.js";

export const FACT_KINDS = ["unit", "action", "cell", "world", "option"] as const;
export type FactKind = (typeof FACT_KINDS)[number];

export type Id = string | number;

/** Something that the game allows now. It may carry any fields of the game's own. */
export interface GameOption<Unit = unknown> {
  /** An id, or an object with an `id` and perhaps `tags`. */
  readonly action: unknown;
  readonly target?: Unit | null;
  readonly cell?: unknown;
  /** Tells the option from all others, and finds it again when the game lists its options afresh. */
  readonly id?: unknown;
  /** What explanations call it, if that is text. */
  readonly label?: unknown;
}

export type TargetOf<Unit, Option> = "target" extends keyof Option ? Option["target"] : Unit | undefined;
export type CellOf<Option> = Option extends { readonly cell?: infer Cell } ? Cell : undefined;

/** Takes options without an object for each, for games with thousands. Options are then `{ action, target, cell }`. */
export interface OptionBuffer<Unit, Option extends GameOption> {
  /** For an option with fields of its own, give it whole too. */
  add(action: Option["action"], target?: Unit, cell?: CellOf<Option>, whole?: Option): void;
}

export interface TurnContext<State, Unit> {
  readonly state: State;
  readonly self: Unit;
  readonly params: Readonly<Record<string, number>>;
  readonly memory: Readonly<Record<string, unknown>>;
  /** All that the game's `learn` has given this agent. */
  readonly learnt: ReadonlySet<string>;
}

/** One object is reused for every option, so read from it and do not keep it. */
export interface OptionContext<State, Unit, Option extends GameOption> extends TurnContext<State, Unit> {
  readonly option: Option;
  /** The option's place in the game's list. */
  readonly index: number;
  readonly action: Option["action"];
  readonly target: TargetOf<Unit, Option>;
  readonly cell: CellOf<Option>;
}

/** Returns a number, a boolean, text, a unit, a list, or nothing where the fact is absent. */
export type FactReader<Subject, State, Unit> = (subject: Subject, state: State, self: Unit) => unknown;

/** A fact about numbered cells, given for all of them at once. */
export interface CellValues<State, Unit> {
  values(state: State, self: Unit): ArrayLike<number>;
}

export interface Facts<State, Unit, Option extends GameOption> {
  readonly unit?: Readonly<Record<string, FactReader<Unit, State, Unit>>>;
  readonly action?: Readonly<Record<string, FactReader<Option["action"], State, Unit>>>;
  readonly cell?: Readonly<
    Record<string, FactReader<NonNullable<CellOf<Option>>, State, Unit> | CellValues<State, Unit>>
  >;
  readonly world?: Readonly<Record<string, (state: State, self: Unit) => unknown>>;
  readonly option?: Readonly<Record<string, (context: OptionContext<State, Unit, Option>) => unknown>>;
}

export interface Game<State = unknown, Unit = unknown, Option extends GameOption<Unit> = GameOption<Unit>> {
  readonly name?: string;
  /** What the tools say above every result, such as the parts of the real game that this one leaves out. */
  readonly notices?: readonly string[];
  /** Everyone in the battle, the fallen too. */
  units?(state: State): readonly Unit[];
  /** What `self` may do now: a list, or `buffer` after adding to it. */
  options?(
    state: State,
    self: Unit,
    buffer: OptionBuffer<Unit, Option>,
  ): readonly Option[] | OptionBuffer<Unit, Option>;
  /** In place of `options`: the actions that `self` may take now. */
  actionsOf?(state: State, self: Unit): readonly Option["action"][];
  /** An action's targets, asked for only when a rule needs them. `[undefined]` offers it with no target. */
  targetsOf?(state: State, self: Unit, action: Option["action"]): readonly (Unit | undefined)[];
  readonly facts?: Facts<State, Unit, Option>;
  /** Every action in the game. With it, a misspelt action or tag in a brain is an error. */
  readonly actions?: readonly Option["action"][];
  /** Ids and tags that brains may name although none of `actions` has them. */
  readonly tags?: readonly string[];
  /** For games with alliances. By default, units of different teams are hostile. */
  hostile?(self: Unit, other: Unit, state: State): boolean;
  /** For units that act several times a turn: decisions belong to one turn while this stays the same. */
  turn?(state: State, self: Unit): Id;
  /** A unit's own values for the brain's params. */
  params?(unit: Unit, state: State): Readonly<Record<string, number>> | undefined;
  /** A unit's own brain, in place of the agent's, as for a boss. Return the same object each time: it is loaded once. */
  brainFor?(unit: Unit, state: State): BrainData<OptionContext<State, Unit, Option>> | Source | undefined;
  /** A unit's own personality, used where the brain has one of that name. */
  personality?(unit: Unit, state: State): string | undefined;
  /** A unit's own difficulty, likewise. */
  difficulty?(unit: Unit, state: State): string | undefined;
  /** Memory variables that every brain may read, with their starting values. */
  readonly memory?: Readonly<Record<string, Scalar | null>>;
  /** What an agent learns from an event, as texts. It keeps them from battle to battle, and in its save. */
  learn?(event: GameEvent<Unit>): readonly string[] | undefined;
  /** Stock brains, which a brain may extend by name. */
  readonly brains?: Readonly<Record<string, BrainData>>;
  readonly play?: Play<State, Unit, Option>;
  /** Numbers that tools may turn, such as a boss's HP. `play.start` gets their values. */
  readonly settings?: Readonly<Record<string, GameSetting>>;
  /** For a game whose rules are made from its settings: the game anew, with these values changed. */
  rebuild?(values: SettingValues): Game<State, Unit, Option>;
  /** The brain behind the players `easy`, `moderate` and `hard`. */
  readonly brain?: BrainData<OptionContext<State, Unit, Option>> | Source;
  /** Players of the game's own, which commands can call by name. */
  readonly players?: Readonly<Record<string, Player<State, Unit, Option>>>;
  /** The state as text, for `turnwise play`. */
  draw?(state: State): string;
  /** @internal Unit and world facts that are a kit's judgement, not the game's state. Replays leave them out. */
  readonly estimates?: Readonly<Record<"unit" | "world", readonly string[]>>;
  /** @internal A recording may name params that its brain has since lost. */
  readonly isRecording?: boolean;
}

/** A game of any types, for tools that only pass its objects around. */
// biome-ignore lint/suspicious/noExplicitAny: only `any` suits both the readers' arguments and their results.
export type AnyGame = Game<any, any, any>;

type Names<G, Kind extends string> = G extends { facts: Record<Kind, infer Readers> } ? keyof Readers & string : never;

/** Every way to read one of a game's facts in an expression. */
export type FactName<G> =
  | `${"self" | "target"}.${Names<G, "unit">}`
  | { [Kind in "action" | "cell" | "world"]: `${Kind}.${Names<G, Kind>}` }["action" | "cell" | "world"]
  | Names<G, "option">;

/** A brain written in code: `const brain: Brain<typeof game> = { … }`. */
export type Brain<G = undefined> =
  G extends Game<infer State, infer Unit, infer Option>
    ? BrainData<OptionContext<State, Unit, Option>, FactName<G>>
    : BrainData;

type Defined<State, Unit, Option extends GameOption<Unit>, Readers> = Omit<Game<State, Unit, Option>, "facts"> & {
  readonly facts: Readers;
};
/** A game that has `options`, as every kit's has. */
export type ListedGame<State, Unit, Option extends GameOption<Unit>> = Game<State, Unit, Option> &
  Required<Pick<Game<State, Unit, Option>, "options">>;
type Aimed<Action, Target> = { readonly action: Action; readonly target: Target };

/** Checks a binding, and infers its types from `units` and `options`, or from `actionsOf` and `targetsOf`. */
export function defineGame<State, Unit, Option extends GameOption<Unit>, Readers = object>(
  game: ListedGame<State, Unit, Option> & { readonly facts?: Readers },
): Defined<State, Unit, Option, Readers> & Pick<ListedGame<State, Unit, Option>, "options">;
export function defineGame<State, Unit, Action, Target extends Unit | undefined = Unit, Readers = object>(
  game: Omit<Game<State, Unit, Aimed<Action, Target>>, "actionsOf" | "targetsOf"> & {
    actionsOf(state: State, self: Unit): readonly Action[];
    targetsOf(state: State, self: Unit, action: Action): readonly Target[];
    readonly facts?: Readers;
  },
): Defined<State, Unit, Aimed<Action, Target>, Readers>;
export function defineGame<State, Unit, Option extends GameOption<Unit>, Readers = object>(
  game: Game<State, Unit, Option> & { readonly facts?: Readers },
): Defined<State, Unit, Option, Readers>;
export function defineGame(game: AnyGame): AnyGame {
  checkBinding(game);
  // The same object, since it may be a class instance with methods.
  return game;
}

export const GAME_KEYS =
  "name units options actionsOf targetsOf facts actions tags hostile turn params brainFor personality difficulty memory learn brains play settings rebuild brain players draw notices".split(
    " ",
  );
const PLAY_KEYS = "start toMove anyOrder apply outcome view copy teams mostSteps".split(" ");

/** A game may have fields of its own, so only a key that looks like a slip for a missing one is refused. */
function refuseSlips(owner: string, object: object | undefined, known: readonly string[]): void {
  if (!object || Object.getPrototypeOf(object) !== Object.prototype) return;
  const missing = known.filter((key) => !(key in object));
  const slip = Object.keys(object).find((key) => !known.includes(key) && likelyMeant(key, missing));
  if (slip) refuseUnknownKeys(owner, { [slip]: true }, missing);
}

export function checkBinding(game: AnyGame): void {
  refuseSlips("the game", game, GAME_KEYS);
  refuseSlips('the game\'s "play"', game?.play, PLAY_KEYS);
  const isFunction = (key: keyof AnyGame): boolean => typeof game?.[key] === "function";
  if (!isFunction("options") && !(isFunction("actionsOf") && isFunction("targetsOf")))
    throw new TypeError('A game needs an "options" function, or else "actionsOf" and "targetsOf".');
  for (const [kind, readers] of Object.entries(game.facts ?? {})) {
    if (!FACT_KINDS.includes(kind as FactKind))
      throw new TypeError(`In the game's facts: ${unknownName("kind", kind, FACT_KINDS)}`);
    for (const [name, reader] of Object.entries(readers ?? {})) {
      const read = kind === "cell" && isMap(reader) ? reader.values : reader;
      if (typeof read !== "function") throw new TypeError(`The fact ${kind}.${name} must be a function that reads it.`);
    }
  }
}
