/**
 * A battle that can be taken up again from any decision, by other players than before. Going back plays the same
 * options on the same dice, and agents are made afresh at each step from what they last saved.
 */
import {
  type Agent,
  type AgentSave,
  type AnyGame,
  Battle,
  type Controller,
  createAgent,
  deriveSeed,
  type Explanation,
  type GameOption,
  type Id,
  listOptions,
  type Priority,
  recordSituation,
} from "turnwise";
import { createPlayer, type Entrant, withRole } from "turnwise/lab";
import type { Moment, Played, Supposition, Turn } from "../scene/moment.js";
import { dataOfBrain, withIds } from "./games.js";
import { actionsIn, kitNotesOf } from "./kit-notes.js";
import { pictureOf, waysOf } from "./picture.js";
import { whileSupposing } from "./suppose.js";

export interface Seating {
  /** The sides take these in turn. `undefined` is a person. */
  readonly seats: readonly (Entrant | undefined)[];
  /** The brain being edited, whose memory and params a recorded situation must have. */
  readonly open?: Entrant;
  /** Its name, by which the game may give it to some units only. */
  readonly role?: string;
}

/** What it takes to come back to a decision. */
interface Step {
  /** By side, what its agent had saved before it. */
  readonly saves: readonly (AgentSave | undefined)[];
  /** Where a side picks who acts: what its units scored, so that going back picks the same one. */
  readonly priorities: Map<Id, Priority>;
  /** The unit that a person picked instead. */
  picked?: Id;
  option?: number;
}

type AnyController = Controller<unknown, unknown, GameOption> & Partial<Pick<Agent, "save" | "explain">>;

const NO_RULES = { rules: [] };

const nameOfBrain = (brain: AnyGame["brain"]): string => dataOfBrain(brain).name ?? "a brain of its own";

export class Match {
  private readonly game: AnyGame;
  private readonly actions: Set<string>;
  private battle!: Battle;
  private controllers: readonly (AnyController | undefined)[] = [];
  private readonly seeds: number[] = [];
  /** Choices that wait for the rest of those who move at once. */
  private waiting: (GameOption | undefined)[] = [];
  private readonly steps: Step[] = [{ saves: [], priorities: new Map() }];
  /** The step that the battle stands at. */
  private at = 0;
  /** The unit to move, while facts are being supposed. */
  private held: unknown;
  /** A game that throws may be left half changed. */
  private isSound = false;

  /** `movers` are the units that made a replay's decisions. */
  constructor(
    game: AnyGame,
    private readonly seed: number,
    private readonly movers: readonly Id[] = [],
  ) {
    this.game = withIds(game);
    this.goTo(0);
    this.actions = new Set(actionsIn(this.game, this.battle.state));
  }

  moment(seating: Seating): Moment {
    const { battle, game } = this;
    const { teams, outcome } = battle;
    const { seats } = seating;
    if (game.play?.anyOrder) this.seatAll(seating);
    const person = teams.find((_, side) => !seats[side % seats.length]);
    const view = person === undefined ? undefined : game.play?.view?.(battle.state, person);
    const state = view ?? battle.state;
    // With no options on offer, a situation is just everyone's facts.
    const onlooker = createAgent({ ...game, options: () => [], brainFor: undefined } as AnyGame, NO_RULES);
    const [anyone] = game.units?.(state) ?? battle.toMove();
    const cast = anyone === undefined ? [] : (recordSituation(onlooker, state, anyone).units ?? []);
    const isFogged = state !== battle.state;
    const board = pictureOf(game, state, teams, isFogged ? person : undefined);
    const turn = outcome ? undefined : { ...this.turn(seating), order: this.order() };
    for (const { id } of turn?.situation.actions ?? []) this.actions.add(String(id));
    return { cast, teams, outcome, board, turn, isFogged, actions: [...this.actions] };
  }

  /** Makes decision number `step`, and forgets any that followed it. A person's choice is given as `option`. */
  advance(step: number, seating: Seating, option?: number): Played {
    this.goTo(step);
    this.isSound = false;
    this.seatAll(seating);
    const player = option === undefined ? this.otherPlayer(seating) : undefined;
    const choice = option === undefined ? this.battle.ask(this.mover).choice : { index: option, option: undefined };
    const { rule, say, explanation } = choice;
    const index = choice.index ?? this.indexOf(choice.option);
    this.steps.length = step + 1;
    this.steps[step].option = index;
    this.steps.push({ saves: [], priorities: new Map() });
    this.take(index);
    this.steps[step + 1] = { ...this.steps[step + 1], saves: this.controllers.map((one) => one?.save?.()) };
    this.isSound = true;
    const isWorthKeeping = player !== undefined || explanation?.search;
    return { option: index, rule, say, player, explanation: isWorthKeeping ? explanation : undefined };
  }

  /** Has another of the person's units act at `step`. */
  pick(step: number, unit: Id): void {
    this.goTo(step);
    this.steps.length = step + 1;
    this.steps[step].picked = unit;
  }

  suppose(step: number, seating: Seating, all: readonly Supposition[]): Turn {
    const turn = this.whileAt(step, seating, all, (reworked) => ({ ...this.turn(seating), reworked }));
    // A list or a flag may be only a copy of what the game goes by, as a list of statuses' names often is.
    const isHeeded = (supposed: Supposition): boolean => {
      const others = all.filter((other) => other !== supposed);
      const without = this.whileAt(step, seating, others, () => this.turn(seating));
      const [a, b] = [turn, without].map(({ situation }) =>
        JSON.stringify(situation, (key, value) => (key === supposed.fact ? 0 : value)),
      );
      return a !== b;
    };
    return { ...turn, reworked: turn.reworked.filter((one) => typeof one.value === "number" || isHeeded(one)) };
  }

  /** The reasons of whoever plays the unit to move, with any looking ahead. A player that is no brain has none. */
  explain(step: number, seating: Seating, all: readonly Supposition[]): Explanation | undefined {
    return this.whileAt(step, seating, all, () =>
      this.controllers[this.side]?.explain?.(...this.battle.viewFor(this.mover)),
    );
  }

  private whileAt<Result>(
    step: number,
    seating: Seating,
    all: readonly Supposition[],
    work: (reworked: readonly Supposition[]) => Result,
  ): Result {
    this.goTo(step);
    this.seatAll(seating);
    // Who moves is settled on the real facts.
    const { mover } = this;
    this.held = mover;
    try {
      return whileSupposing(this.game, this.battle.state, all, work);
    } finally {
      this.held = undefined;
    }
  }

  private get mover(): unknown {
    const { battle, game } = this;
    if (this.held !== undefined) return this.held;
    const id = this.movers[this.at] ?? this.steps[this.at].picked;
    if (id !== undefined && game.play?.anyOrder)
      battle.select(game.play.toMove(battle.state).find((unit) => this.idOf(unit) === id));
    return battle.toMove()[this.waiting.length];
  }

  private get side(): number {
    return this.battle.teams.indexOf(this.battle.teamOf(this.mover));
  }

  private idOf(unit: unknown): Id {
    return (this.game.facts?.unit?.id?.(unit, this.battle.state, unit) ?? (unit as { id?: Id }).id ?? unit) as Id;
  }

  /** For a player of the game's own, which may give an option and not its place in the list. */
  private indexOf(option: GameOption | undefined): number {
    const keyOf = ({ action, target, cell, label }: GameOption): string =>
      JSON.stringify([(action as { id?: Id })?.id ?? action, target && this.idOf(target), cell, label]);
    if (!option) return -1;
    return listOptions(this.game, ...this.battle.viewFor(this.mover)).findIndex((one) => keyOf(one) === keyOf(option));
  }

  /** The name of whoever decides for the unit to move, unless that is the open brain. */
  private otherPlayer({ seats, open, role }: Seating): string | undefined {
    const entrant = seats[this.side % seats.length];
    const game = entrant?.brain ? withRole(this.game, role) : this.game;
    const own = entrant?.player === undefined && game.brainFor?.(this.mover, this.battle.state);
    if (own) return nameOfBrain(own);
    return entrant === open ? undefined : entrant?.name;
  }

  /** Where a side acts in any order: the unit to move, then those yet to act, as they stand in line now. */
  private order(): Id[] | undefined {
    const { battle, game, mover } = this;
    if (!game.play?.anyOrder) return undefined;
    const controller = this.controllers[this.side];
    const rest = game.play.toMove(battle.state).flatMap((unit) => {
      if (unit === mover) return [];
      const { rank = 0, score = 0 } =
        controller?.consider?.(...battle.viewFor(unit), { search: false, explain: false }) ?? {};
      return { id: this.idOf(unit), rank, score };
    });
    return [this.idOf(mover), ...rest.sort((a, b) => b.rank - a.rank || b.score - a.score).map(({ id }) => id)];
  }

  private seatAll({ seats, role }: Seating): void {
    this.controllers = this.battle.teams.map((_, side) => {
      const entrant = seats[side % seats.length];
      return entrant && this.seat(entrant, side, role);
    });
  }

  private seat(entrant: Entrant, side: number, role: string | undefined): AnyController {
    const old = this.steps[this.at].saves[side];
    const saved = old && { ...old, difficulty: undefined, personality: undefined };
    // A player that saves nothing would otherwise draw the same number at every step.
    const seed = this.at === 0 ? this.seeds[side] : deriveSeed(this.seeds[side], this.at);
    const game = entrant.brain ? withRole(this.game, role) : this.game;
    return createPlayer(game, entrant, { saved, explain: true })(seed, this.battle.teams[side]);
  }

  private turn({ open, role }: Seating): Turn {
    const { battle, game, mover, side } = this;
    const plain = open && { ...open, difficulty: undefined, personality: undefined };
    const agent = (plain ? this.seat(plain, side, role) : createAgent(game, NO_RULES)) as Agent;
    const [state, unit] = battle.viewFor(mover);
    const own = agent.game.brainFor?.(unit, state);
    const situation = recordSituation(agent, state, unit);
    return {
      situation,
      agent: agent.save(),
      side,
      ownBrain: own && nameOfBrain(own),
      ways: waysOf(game, state, unit, situation),
      ...kitNotesOf(game, state, unit),
    };
  }

  private take(option: number): void {
    const { battle, game } = this;
    this.waiting.push(listOptions(game, ...battle.viewFor(this.mover))[option]);
    this.at++;
    if (this.waiting.length < battle.toMove().length) return;
    battle.apply(this.waiting.splice(0));
    while (!battle.outcome && game.play?.toMove(battle.state).length === 0) battle.apply([]);
  }

  /** There is only ever one battle, since a game may keep its state in globals, as RPG Maker does. */
  private goTo(step: number): void {
    if (this.isSound && step === this.at) return;
    if (!this.isSound || step < this.at) this.begin();
    this.controllers = [];
    this.isSound = false;
    while (this.at < step) this.take(this.steps[this.at].option ?? -1);
    this.isSound = true;
  }

  private begin(): void {
    let sides = 0;
    const standIn = (seed: number): AnyController => {
      const side = sides++;
      this.seeds[side] = seed;
      return {
        decide: (state, unit) => (this.controllers[side] as AnyController).decide(state, unit),
        consider: (state, unit, options) => {
          const known = this.steps[this.at].priorities;
          const id = this.idOf(unit);
          if (!known.has(id))
            known.set(
              id,
              this.controllers[side]?.consider?.(state, unit, { ...options, explain: false }) ?? { score: 0 },
            );
          return known.get(id) as Priority;
        },
        observe: (event) => this.controllers[side]?.observe?.(event),
      };
    };
    this.battle = new Battle(this.game, [standIn], this.seed);
    this.waiting = [];
    this.at = 0;
  }
}
