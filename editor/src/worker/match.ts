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
  type GameOption,
  type Id,
  listOptions,
  type Priority,
  recordSituation,
} from "turnwise";
import { createPlayer, type Entrant, withRole } from "turnwise/lab";
import type { Moment, Played, Supposition, Turn } from "../scene/moment.js";
import { withIds } from "./games.js";
import { pictureOf, stepTable } from "./picture.js";
import { whileSupposing } from "./suppose.js";

export interface Seating {
  /** The sides take these in turn. `undefined` is a person. */
  readonly seats: readonly (Entrant | undefined)[];
  /** The brain being edited, whose memory and params a recorded situation must have. */
  readonly open?: Entrant;
  /** Its name, by which the game may give it to some units only. */
  readonly role?: string;
}

type Saves = readonly (AgentSave | undefined)[];
type AnyController = Controller<unknown, unknown, GameOption> & { save?(): AgentSave };

const NO_RULES = { rules: [] };

export class Match {
  private readonly game: AnyGame;
  private battle!: Battle;
  private controllers: readonly (AnyController | undefined)[] = [];
  private readonly seeds: number[] = [];
  /** Choices that wait for the rest of those who move at once. */
  private waiting: (GameOption | undefined)[] = [];
  /** The option taken at each decision so far, and what each side's agent had saved before it. */
  private taken: number[] = [];
  private saves: Saves[] = [[]];
  /** Where a side picks who acts: what its units scored before each decision, so that going back picks the same ones. */
  private priorities: Map<Id, Priority>[] = [];
  private isSound = true;
  /** The same battle, played up to the step that suppositions are being made about. */
  private sketch: Match | undefined;

  /** `movers` are the units that made a replay's decisions. */
  constructor(
    game: AnyGame,
    private readonly seed: number,
    private readonly movers: readonly Id[] = [],
  ) {
    this.game = withIds(game);
    this.rewind(0);
  }

  moment(seating: Seating): Moment {
    const { battle, game } = this;
    const { teams, outcome } = battle;
    const { seats } = seating;
    if (game.play?.anyOrder) this.seatAll(seating);
    const person = teams.find((_, side) => !seats[side % seats.length]);
    const state = (person !== undefined && game.play?.view?.(battle.state, person)) || battle.state;
    // With no options on offer, a situation is just everyone's facts.
    const onlooker = createAgent({ ...game, options: () => [], brainFor: undefined } as AnyGame, NO_RULES);
    const [anyone] = game.units?.(state) ?? battle.toMove();
    const cast = anyone === undefined ? [] : (recordSituation(onlooker, state, anyone).units ?? []);
    return { cast, teams, outcome, board: pictureOf(game, state), turn: outcome ? undefined : this.turn(seating) };
  }

  /** Makes decision number `step`, and forgets any that followed it. A person's choice is given as `option`. */
  advance(step: number, seating: Seating, option?: number): Played {
    if (step !== this.taken.length || !this.isSound) this.rewind(step);
    // A game that throws may be left half changed.
    this.isSound = false;
    this.sketch = undefined;
    this.seatAll(seating);
    const choice = option === undefined ? this.battle.ask(this.mover).choice : { index: option, option: undefined };
    const { index = -1, rule, say, explanation } = choice;
    const played = { option: index, rule, say, lookahead: explanation?.search && explanation };
    this.take(played.option);
    this.saves.push(this.controllers.map((controller) => controller?.save?.()));
    this.isSound = true;
    return played;
  }

  suppose(step: number, seating: Seating, all: readonly Supposition[]): Turn {
    if (this.sketch?.taken.length !== step) {
      this.sketch = new Match(this.game, this.seed, this.movers);
      this.sketch.taken = this.taken;
      this.sketch.saves = this.saves;
      this.sketch.priorities = this.priorities;
      this.sketch.rewind(step);
    }
    const { sketch } = this;
    return whileSupposing(this.game, sketch.battle.state, all, () => sketch.turn(seating));
  }

  private get mover(): unknown {
    const { battle, game } = this;
    const id = this.movers[this.taken.length];
    if (id !== undefined && game.play?.anyOrder)
      battle.select(game.play.toMove(battle.state).find((unit) => this.idOf(unit) === id));
    return battle.toMove()[this.waiting.length];
  }

  private idOf(unit: unknown): Id {
    return (this.game.facts?.unit?.id?.(unit, this.battle.state, unit) ?? (unit as { id?: Id }).id ?? unit) as Id;
  }

  private seatAll({ seats, role }: Seating): void {
    this.controllers = this.battle.teams.map((_, side) => {
      const entrant = seats[side % seats.length];
      return entrant && this.seat(entrant, side, role);
    });
  }

  private seat(entrant: Entrant, side: number, role: string | undefined): AnyController {
    const step = this.taken.length;
    const old = this.saves[step][side];
    const saved = old && { ...old, difficulty: undefined, personality: undefined };
    // A player that saves nothing would otherwise draw the same number at every step.
    const seed = step === 0 ? this.seeds[side] : deriveSeed(this.seeds[side], step);
    const game = entrant.brain ? withRole(this.game, role) : this.game;
    return createPlayer(game, entrant, { saved, explain: true })(seed, this.battle.teams[side]);
  }

  private turn({ open, role }: Seating): Turn {
    const { battle, game, mover } = this;
    const side = battle.teams.indexOf(battle.teamOf(mover));
    const plain = open && { ...open, difficulty: undefined, personality: undefined };
    const agent = (plain ? this.seat(plain, side, role) : createAgent(game, NO_RULES)) as Agent;
    const [state, unit] = battle.viewFor(mover);
    const hasOwnBrain = agent.game.brainFor?.(unit, state) !== undefined;
    const situation = recordSituation(agent, state, unit);
    return { situation, agent: agent.save(), side, hasOwnBrain, ways: stepTable(game, state, unit, situation) };
  }

  private take(option: number): void {
    const { battle, game } = this;
    this.waiting.push(listOptions(game, ...battle.viewFor(this.mover))[option]);
    this.taken.push(option);
    if (this.waiting.length < battle.toMove().length) return;
    battle.apply(this.waiting.splice(0));
    while (!battle.outcome && battle.toMove().length === 0) battle.apply([]);
  }

  private rewind(step: number): void {
    let sides = 0;
    const standIn = (seed: number): AnyController => {
      const side = sides++;
      this.seeds[side] = seed;
      return {
        decide: (state, unit) => (this.controllers[side] as AnyController).decide(state, unit),
        consider: (state, unit, options) => {
          this.priorities[this.taken.length] ??= new Map();
          const known = this.priorities[this.taken.length];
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
    const again = this.taken.slice(0, step);
    this.battle = new Battle(this.game, [standIn], this.seed);
    this.controllers = [];
    this.waiting = [];
    this.taken = [];
    this.saves = this.saves.slice(0, step + 1);
    this.priorities = this.priorities.slice(0, step + 1);
    for (const option of again) this.take(option);
  }
}
