/** The "play" level of a game, and a seeded battle on it. */
import { deriveSeed, Random } from "../math/random.js";
import { type AgentOptions, createAgent, type GameEvent } from "./agent.js";
import { Binding, isObject } from "./binding.js";
import { type BrainInput, loadBrain } from "./compile/load.js";
import type { Explanation } from "./explain/explanation.js";
import type { Game, GameOption, Id } from "./game.js";

export type Team = Id;

export interface Outcome {
  /** `null` for a draw. */
  readonly winner: Team | null;
  /** The battle was stopped at a turn limit. */
  readonly stalled?: boolean;
}

export interface Play<State, Unit, Option> {
  /** A game that only looks ahead, and is not played by `Battle` or the tools, needs none. */
  start?(seed: number): State;
  /** Several units when they choose at once. */
  toMove(state: State): readonly Unit[];
  /** Changes the state. `choices` lines up with `toMove`, with `undefined` for a unit that does nothing. */
  apply(
    state: State,
    choices: readonly (Option | undefined)[],
    dice: Random,
    report: (event: GameEvent<Unit>) => void,
  ): void;
  outcome(state: State): Outcome | undefined;
  /** What a side may know; by default, everything. Units keep their ids in it. */
  view?(state: State, team: Team): State;
  /** A state that shares nothing changeable with this one, with what the side cannot see drawn afresh. */
  copy?(state: State, team: Team, dice: Random): State;
  /** The sides; by default, the units' teams in the order that they first appear. */
  readonly teams?: readonly Team[];
  /** A battle is stopped as stalled after this many calls of `apply`. Default 10,000. */
  readonly mostSteps?: number;
}

/** A `Play` that can start a battle. */
type FullPlay<State, Unit, Option> = Play<State, Unit, Option> & { start(seed: number): State };

/** A decision, or as little of one as a player cares to give. */
export interface Choice<Option> {
  readonly option: Option | undefined;
  readonly index?: number;
  readonly rule?: string | null;
  readonly say?: string;
  readonly explanation?: Explanation;
}

/** Decides for one side in one battle. An agent is one. */
export interface Controller<State, Unit, Option> {
  decide(state: State, unit: Unit): Choice<Option>;
  observe?(event: GameEvent<Unit>): void;
}

export type Player<State, Unit, Option> = (seed: number, team: Team) => Controller<State, Unit, Option>;

export interface Move<Unit, Option> {
  readonly unit: Unit;
  readonly team: Team;
  readonly choice: Choice<Option>;
}

/** A unit's options as objects, whichever way the game gives them. */
export function listOptions<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  state: State,
  unit: Unit,
): readonly Option[] {
  const added: GameOption[] = [];
  const options = game.options(state, unit, {
    add: (action, target, cell) => void added.push({ action, target, cell }),
  });
  return Array.isArray(options) ? options : (added as Option[]);
}

/** Draws fairly among the options. */
export function randomPlayer<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
): Player<State, Unit, Option> {
  return (seed) => {
    const random = new Random(seed);
    return {
      decide(state, unit) {
        const options = listOptions(game, state, unit);
        const index = options.length > 0 ? random.below(options.length) : -1;
        return { option: options[index], index };
      },
    };
  };
}

/** Loads the brain once, and makes a fresh agent for each battle. */
export function brainPlayer<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  brain: BrainInput<NoInfer<State>, NoInfer<Unit>, NoInfer<Option>>,
  options: AgentOptions<NoInfer<State>> = {},
): Player<State, Unit, Option> {
  const loaded = loadBrain(game, brain);
  // A wrong setting is reported now, not in the first battle.
  createAgent(game, loaded, options);
  return (seed) => createAgent(game, loaded, { ...options, seed });
}

export function requirePlay<State, Unit, Option extends GameOption<Unit>>({
  play,
}: Game<State, Unit, Option>): FullPlay<State, Unit, Option> {
  if (!play?.start) throw new TypeError('To be played, a game needs "play": { start, toMove, apply, outcome }.');
  return play as FullPlay<State, Unit, Option>;
}

export function viewFor<State, Unit>(binding: Binding, state: State, unit: Unit): [state: State, unit: Unit] {
  const { game } = binding;
  const view = game.play?.view?.(state, binding.team(unit, state, unit) as Team) ?? state;
  if (view === state) return [view, unit];
  return [view, binding.findAmong(game.units?.(view) ?? [], unit) ?? unit];
}

/** An option that was listed on a view, with the battle's own unit as its target in place of the view's copy. */
function aimedIn<State, Option extends GameOption>(
  binding: Binding,
  state: State,
  option?: Option,
): Option | undefined {
  if (!option || !isObject(option.target)) return option;
  const target = binding.findAmong(binding.game.units?.(state) ?? [], option.target) ?? option.target;
  return target === option.target
    ? option
    : Object.assign(Object.create(Object.getPrototypeOf(option)), option, { target });
}

/** Has the game carry out a choice for each unit that is to move. */
export function applyChoices<State, Unit, Option extends GameOption<Unit>>(
  binding: Binding,
  state: State,
  choices: readonly (Option | undefined)[],
  dice: Random,
  report: (event: GameEvent<Unit>) => void,
): void {
  const play = binding.game.play as Play<State, Unit, Option>;
  const own = play.view ? choices.map((option) => aimedIn(binding, state, option)) : choices;
  const returned: unknown = play.apply(state, own, dice, report);
  if (returned === undefined || returned === state || !isObject(returned)) return;
  // A new state would be dropped, and the battle would stand still.
  const mend =
    returned instanceof Promise ? "It cannot be async." : "Keep an immutable state in a holder: { current }.";
  throw new TypeError(`The game's "apply" must change the state and return nothing. ${mend}`);
}

/** One seeded battle. The start, the dice and each side draw from streams of their own. */
export class Battle<State = unknown, Unit = unknown, Option extends GameOption<Unit> = GameOption<Unit>> {
  readonly state: State;
  readonly teams: readonly Team[];
  /** One for each of `teams`. */
  readonly controllers: readonly Controller<State, Unit, Option>[];
  steps = 0;
  private readonly play: Play<State, Unit, Option>;
  private readonly binding: Binding;
  private readonly dice: Random;

  /** The players take the sides in turn: with two players and three sides, the first has sides 1 and 3. */
  constructor(
    readonly game: Game<State, Unit, Option>,
    players: readonly Player<State, Unit, Option>[],
    readonly seed: number,
  ) {
    const play = requirePlay(game);
    this.play = play;
    this.binding = new Binding(game);
    this.dice = new Random(deriveSeed(seed, 0));
    this.state = play.start(seed);
    this.teams = play.teams ?? [...new Set(game.units?.(this.state).map((unit) => this.teamOf(unit)))];
    this.controllers = this.teams.map((team, side) => players[side % players.length](deriveSeed(seed, side + 1), team));
  }

  get outcome(): Outcome | undefined {
    const isOverdue = this.steps >= (this.play.mostSteps ?? 10_000);
    return this.play.outcome(this.state) ?? (isOverdue ? { winner: null, stalled: true } : undefined);
  }

  teamOf(unit: Unit): Team {
    return this.binding.team(unit, this.state, unit) as Team;
  }

  toMove(): readonly Unit[] {
    return this.play.toMove(this.state);
  }

  /** The battle as a unit's side sees it, and the unit in that view. */
  viewFor(unit: Unit): [state: State, unit: Unit] {
    return viewFor(this.binding, this.state, unit);
  }

  /** Has the unit's side decide for it. */
  ask(unit: Unit): Move<Unit, Option> {
    const team = this.teamOf(unit);
    const controller = this.controllerOf(unit);
    if (!controller)
      throw new Error(`A unit of the team "${team}" is to move, but the sides are: ${this.teams.join(", ")}.`);
    const [view, self] = this.viewFor(unit);
    return { unit, team, choice: controller.decide(view, self) };
  }

  /** Carries out a choice for each unit of `toMove`. */
  apply(choices: readonly (Option | undefined)[]): void {
    applyChoices(this.binding, this.state, choices, this.dice, this.report);
    this.steps++;
  }

  /** Asks everyone who is to move, none seeing another's choice, and applies what they chose. */
  step(): Move<Unit, Option>[] {
    const moves = this.toMove().map((unit) => this.ask(unit));
    this.apply(moves.map(({ choice }) => choice.option));
    return moves;
  }

  finish(): Outcome {
    let { outcome } = this;
    for (; !outcome; { outcome } = this) this.step();
    return outcome;
  }

  private controllerOf(unit: Unit): Controller<State, Unit, Option> | undefined {
    return this.controllers[this.teams.indexOf(this.teamOf(unit))];
  }

  /** Only the side that an event befalls hears of it. */
  private readonly report = (event: GameEvent<Unit>): void => {
    this.controllerOf(event.type === "attack" ? event.target : event.unit)?.observe?.(event);
  };
}
