/**
 * One imagined future. It starts from the game's own `copy`, which draws afresh whatever the side cannot see, and it
 * rolls dice of its own, so nothing hidden can reach it.
 */
import type { Agent } from "../decide/agent.js";
import type { Binding } from "../decide/binding.js";
import type { Pool } from "../decide/compile/load.js";
import type { Program } from "../decide/compile/program.js";
import type { Decision, Verdict } from "../decide/decision.js";
import { decisionError } from "../decide/failure.js";
import type { AnyGame, GameOption } from "../decide/game.js";
import { isObject, isSameValue } from "../decide/likeness.js";
import { type Pipeline, QUIETLY } from "../decide/pipeline.js";
import type { GameEvent, Outcome, Play, Team } from "../decide/play.js";
import { Random } from "../math/random.js";
import { BRAIN_ALONE, fixedOrder } from "../play/order.js";
import { applyChoices, viewFor } from "../play/play.js";
import { Audit } from "./audit.js";
import { OptionList, propose, remainder } from "./proposals.js";

/** So that a playout ends in a game that does not. */
const MOST_STEPS = 1000;
/** A foe with no more options than this has them all tried. */
const MOST_REPLIES = 32;
/** Each step starts this far along the dice, so that candidates that roll differently early on meet the same luck later. */
const DICE_PER_STEP = 1 << 16;
/** How much of a result is lost with each step, so that it wins soon and loses late. */
const HASTE = 1e-4;

export interface Settings {
  readonly steps: number;
  readonly candidates: number;
  readonly depth: number;
  readonly random: number;
}

/** The value of the position that the program has read, by the brain's own expression. */
export function positionValue({ value, frame, brain }: Program): number | undefined {
  if (!value) return undefined;
  try {
    value.need(frame, 0, 1);
    const worth = value.number(0);
    if (worth >= 0 && worth <= 1) return worth;
    throw new Error(`it is ${worth}, but must be from 0 (lost) to 1 (won)`);
  } catch (error) {
    throw decisionError((brain.lookahead?.value ?? brain).place, "in the lookahead's value", error);
  }
}

export class Playout {
  /** All playouts' steps together. */
  totalSteps = 0;
  /** The units that choose next; none once the playout is over. */
  movers: readonly unknown[] = [];
  /** Nothing so far has depended on dice, on a guess at what is hidden, or on another's choice in the same step. */
  isCertain = true;
  outcome: Outcome | undefined = undefined;

  readonly audit: Audit;

  private state: unknown = undefined;
  private steps = 0;
  private sideTurns = 0;
  private lastTeam: unknown = undefined;
  private seed = 0;
  private dice = new Random(0);
  private whims = new Random(0);
  /** Made only when a brain is first asked. Until then, what it will have to hear waits in `news`. */
  private player: Agent | undefined = undefined;
  private readonly news: (Verdict | GameEvent)[] = [];
  private newsCount = 0;

  private readonly game: AnyGame;
  private readonly play: Required<Pick<Play<unknown, unknown, GameOption>, "copy">> &
    Play<unknown, unknown, GameOption>;
  private readonly binding: Binding;
  private readonly options: OptionList;
  private readonly root: unknown;
  private readonly self: unknown;
  private readonly team: Team;
  private readonly hasValue: boolean;
  private readonly judges: Pool;
  private readonly nextOf: (units: readonly unknown[]) => unknown;

  constructor(
    private readonly agent: Agent,
    { program }: Pipeline,
    private readonly settings: Settings,
  ) {
    const { binding, state, self } = program.frame;
    this.hasValue = program.value !== undefined;
    this.judges = agent.poolFor(state, self);
    this.binding = binding;
    this.game = binding.game;
    this.play = binding.game.play as Playout["play"];
    this.options = new OptionList(binding);
    this.nextOf = fixedOrder(binding, (unit) =>
      this.brain().consider(...viewFor(binding, this.state, unit), BRAIN_ALONE),
    );
    this.audit = new Audit(binding, state, self);
    this.root = state;
    this.self = self;
    this.team = binding.team(self, state, self) as Team;
    if (this.team === undefined || isObject(this.team))
      throw new TypeError(
        'To look ahead, units need the fact "team": text or a number, which an outcome\'s winner names.',
      );
  }

  /** Starts afresh with the searching unit's move. Playouts with one seed meet the same dice and guesses. */
  start(seed: number, move: Verdict): void {
    this.seed = seed;
    this.dice = new Random(seed);
    this.whims = new Random(seed + 1);
    this.player = undefined;
    this.newsCount = 0;
    this.steps = 0;
    this.sideTurns = 0;
    this.lastTeam = this.team;
    this.state = this.play.copy(this.root, this.team, this.dice);
    if (this.totalSteps === 0) this.audit.noteShared(this.state);
    this.movers = this.play.toMove(this.state);
    const self = this.binding.findAmong(this.movers, this.self);
    if (self === undefined) {
      throw new Error(
        'To look ahead, the deciding unit must be among "toMove" of a copy of the state, and known there by its id.',
      );
    }
    if (this.play.anyOrder) this.movers = [self];
    this.isCertain = this.dice.drawn === 0 && this.movers.length === 1;
    this.apply(this.movers.map((unit) => (unit === self ? this.optionOf(unit, move) : this.choose(unit))));
  }

  /** Makes a move of the tree, where `isCertain` holds, so that the options are as they were when it was proposed. */
  follow(move: Verdict): void {
    this.hear(move);
    this.apply([this.listFor(this.movers[0]).at(move.index)]);
  }

  /** Plays to the end or the depth, and returns the value for the searching side; nothing if the budget ends first. */
  finish(deadline: number): number | undefined {
    while (this.movers.length > 0) {
      if (this.totalSteps >= this.settings.steps) return undefined;
      if (deadline < Infinity && this.player && performance.now() > deadline) return undefined;
      const { movers } = this;
      this.apply(movers.length === 1 ? [this.choose(movers[0])] : movers.map((unit) => this.choose(unit)));
    }
    const { outcome } = this;
    if (!outcome) return this.position();
    if (outcome.winner === null) return 0.5;
    if (outcome.winner !== this.team) this.audit.checkWinner(outcome, this.state);
    return this.hasWon(outcome.winner) ? 1 - HASTE * this.steps : HASTE * this.steps;
  }

  /** The moves to try for the one unit that is to move, and whether they are all that need trying. */
  proposals(): [moves: Verdict[], areAll: boolean] {
    const [view, unit] = viewFor(this.binding, this.state, this.movers[0]);
    const isFriend = this.isFriend(this.movers[0]);
    return this.brain().using(view, unit, (pipeline) => {
      const moves = propose(pipeline, pipeline.decide(this.whims.peek(), QUIETLY), this.settings.candidates, QUIETLY);
      const { count } = pipeline.program.frame.table;
      // Our own side keeps to its brain, and a foe need not.
      if (isFriend) return [moves, true];
      // Nor need it move this unit first.
      if (this.play.anyOrder && this.play.toMove(this.state).length > 1) return [moves, false];
      if (count > MOST_REPLIES) return [moves, moves.length >= count];
      return [[...moves, ...remainder(pipeline, moves)], true];
    });
  }

  isFriend(unit: unknown): boolean {
    const { game, binding, state, self } = this;
    return (
      binding.team(unit, state, self) === this.team || (game.hostile !== undefined && !game.hostile(self, unit, state))
    );
  }

  private hasWon(winner: Team): boolean {
    const { game, binding, state, self } = this;
    const isOwn = isSameValue(winner, this.team);
    if (isOwn || !game.hostile) return isOwn;
    return (game.units?.(state) ?? []).some(
      (unit) => isSameValue(binding.team(unit, state, self), winner) && this.isFriend(unit),
    );
  }

  /** The value is read as the searching unit sees it or, if that has left the battle, as one of its side does. */
  private position(): number {
    const { state } = this;
    if (!this.hasValue) return 0.5;
    const units = this.game.units?.(state) ?? [this.self];
    const judge = this.binding.findAmong(units, this.self) ?? units.find((unit) => this.isFriend(unit));
    if (judge === undefined) return 0;
    return this.brain().using(state, judge, ({ program }) => positionValue(program) as number, this.judges);
  }

  private optionOf(unit: unknown, move: Verdict): GameOption | undefined {
    const option = this.listFor(unit).find(move);
    // This guess at what is hidden does not allow the move, as when a foe turns out to stand in the way.
    if (!option && move.option) {
      if (this.isCertain) throw new Error("A copy of the state does not offer the options that the state itself does.");
      return this.choose(unit);
    }
    this.hear(move);
    return option;
  }

  /** Some moves are random, so that the result does not hang on guessing the opponent rightly. */
  private choose(unit: unknown): GameOption | undefined {
    const { random } = this.settings;
    const whim = this.whims.next();
    if (whim >= random) {
      const [view, self] = viewFor(this.binding, this.state, unit);
      return this.brain().decide(view, self).option;
    }
    if (random < 1) this.hear({ type: "skip", unit });
    const options = this.listFor(unit);
    return options.at(Math.floor((whim / random) * options.count));
  }

  private listFor(unit: unknown): OptionList {
    if (!this.play.view) return this.options.fill(this.state, unit);
    const [view, self] = viewFor(this.binding, this.state, unit);
    return this.options.fill(view, self);
  }

  private apply(choices: readonly (GameOption | undefined)[]): void {
    const { play, state, dice } = this;
    const start = ++this.steps * DICE_PER_STEP;
    this.totalSteps++;
    dice.drawn = start;
    applyChoices(this.binding, state, this.movers, choices, dice, this.hear);
    this.outcome = play.outcome(state);
    const ready = this.outcome || this.steps >= MOST_STEPS ? NOBODY : play.toMove(state);
    const movers = play.anyOrder && ready.length > 1 ? [this.nextOf(ready)] : ready;
    if (dice.drawn !== start || movers.length > 1) this.isCertain = false;
    this.movers = movers.length > 0 && this.isPastDepth(movers) ? NOBODY : movers;
  }

  /** Depth counts side-turns: a new one starts when another team moves, or when several choose at once. */
  private isPastDepth(movers: readonly unknown[]): boolean {
    if (this.settings.depth === Infinity) return false;
    const team = this.binding.team(movers[0], this.state, this.self);
    if (team !== this.lastTeam || movers.length > 1) this.sideTurns++;
    this.lastTeam = team;
    return this.sideTurns >= this.settings.depth;
  }

  private readonly hear = (news: Verdict | GameEvent): void => {
    if (!this.player) this.news[this.newsCount++] = news;
    else if ("type" in news) this.player.observe(news);
    else this.player.commit(news as Decision);
  };

  private brain(): Agent {
    if (this.player) return this.player;
    const player = this.agent.fork(this.seed + 2);
    this.player = player;
    for (let index = 0; index < this.newsCount; index++) this.hear(this.news[index]);
    return player;
  }
}

const NOBODY: readonly unknown[] = [];
