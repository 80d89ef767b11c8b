import { Agent } from "../decide/agent.js";
import { Binding } from "../decide/binding.js";
import type { Decision } from "../decide/decision.js";
import type { Game, GameOption } from "../decide/game.js";
import { isSameTeam, plainId } from "../decide/identity.js";
import type { Choice, Controller, GameEvent, Outcome, Play, Player, Priority, Team } from "../decide/play.js";
import { deriveSeed, Random } from "../math/random.js";
import { BRAIN_ALONE, TurnOrder } from "./order.js";
import { applyChoices, requirePlay, viewFor } from "./play.js";
import { settingValues } from "./settings.js";

export interface Move<Unit, Option> {
  readonly unit: Unit;
  readonly team: Team;
  readonly choice: Choice<Option>;
}

/** A team as people name it, whether the game gives an id or an object that has one. */
export const teamName = (team: Team): string => String(plainId(team) ?? team);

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
  private readonly order: TurnOrder;
  /** Who acts in this step, once that has been asked. */
  private movers: readonly Unit[] | undefined = undefined;
  /** The score that put the mover first. An agent's is a whole decision, which need not be made again. */
  private priority: Priority | undefined = undefined;

  /** The players take the sides in turn: with two players and three sides, the first has sides 1 and 3. */
  constructor(
    readonly game: Game<State, Unit, Option>,
    players: readonly Player<State, Unit, Option>[],
    readonly seed: number,
  ) {
    const play = requirePlay(game);
    this.play = play;
    this.binding = new Binding(game);
    this.order = new TurnOrder(this.binding);
    this.dice = new Random(deriveSeed(seed, 0));
    this.state = play.start(seed, settingValues(game));
    const teams = game.units?.(this.state).map((unit) => this.binding.team(unit, this.state, unit) as Team) ?? [];
    this.teams = play.teams ?? teams.filter((team, at) => teams.findIndex((it) => isSameTeam(it, team)) === at);
    this.controllers = this.teams.map((team, side) => players[side % players.length](deriveSeed(seed, side + 1), team));
  }

  get outcome(): Outcome | undefined {
    const isOverdue = this.steps >= (this.play.mostSteps ?? 10_000);
    return this.play.outcome(this.state) ?? (isOverdue ? { winner: null, stalled: true } : undefined);
  }

  teamOf(unit: Unit): Team {
    const team = this.binding.team(unit, this.state, unit) as Team;
    return this.teams.find((side) => isSameTeam(side, team)) ?? team;
  }

  /** The units that act in this step. Under `anyOrder` that is one, whom its side picks unless `select` has. */
  toMove(): readonly Unit[] {
    if (this.movers) return this.movers;
    const units = this.play.toMove(this.state);
    if (!this.play.anyOrder || units.length === 0) return units;
    const priorityOf = (unit: Unit): Priority =>
      this.controllerOf(unit)?.consider?.(...this.viewFor(unit), BRAIN_ALONE) ?? { score: 0 };
    const [unit, priority] = this.order.next(units, priorityOf);
    this.movers = [unit];
    this.priority = priority;
    return this.movers;
  }

  /** Under `anyOrder`, has this unit act in this step, as when a person picks it. */
  select(unit: Unit): void {
    if (!this.play.anyOrder || !this.play.toMove(this.state).includes(unit))
      throw new Error(
        'To be selected, a unit must be among the game\'s "toMove", and its "play" must have "anyOrder".',
      );
    this.movers = [unit];
    this.priority = undefined;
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
    const ready = unit === this.movers?.[0] ? (this.priority as Decision<Unit, Option> | undefined) : undefined;
    this.priority = undefined;
    if (!ready || !(controller instanceof Agent) || controller.looksAhead(view, self))
      return { unit, team, choice: controller.decide(view, self) };
    controller.commit(ready);
    return { unit, team, choice: ready };
  }

  /** Carries out a choice for each unit of `toMove`. */
  apply(choices: readonly (Option | undefined)[]): void {
    const movers = this.toMove();
    this.movers = undefined;
    applyChoices(this.binding, this.state, movers, choices, this.dice, this.report);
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

  /** Only the side that an event befalls hears of it and, in a game where sides learn, the attacker's. */
  private readonly report = (event: GameEvent<Unit>): void => {
    const befallen = this.controllerOf(event.type === "attack" ? event.target : event.unit);
    befallen?.observe?.(event);
    if (event.type !== "attack" || !this.binding.game.learn || event.attacker === undefined) return;
    const attacking = this.controllerOf(event.attacker);
    if (attacking !== befallen) attacking?.observe?.(event);
  };
}
