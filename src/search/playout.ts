/**
 * One imagined future. It starts from the game's own `copy`, which draws afresh whatever the side cannot see, and it
 * rolls dice of its own, so nothing hidden can reach it.
 */
import type { Agent, SearchStart } from "../decide/agent.js";
import type { Binding } from "../decide/binding.js";
import type { AgentDecision, Decision } from "../decide/decision.js";
import type { AnyGame, GameOption } from "../decide/game.js";
import { isObject, isSameValue } from "../decide/identity.js";
import { PlainOptions } from "../decide/listing.js";
import { MATCH, OptionFinder, type OptionKey } from "../decide/match.js";
import type { GameEvent, Outcome, Play, Team } from "../decide/play.js";
import { Random } from "../math/random.js";
import { BRAIN_ALONE, fixedOrder } from "../play/order.js";
import { applyChoices, viewFor } from "../play/play.js";
import { Audit } from "./audit.js";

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
  /** Decides which moves are random, and what they are. */
  private moveDice = new Random(0);
  /** Made only when a brain is first asked. Until then, what it will have to hear waits in `news`. */
  private player: Agent | undefined = undefined;
  private readonly news: (AgentDecision | GameEvent)[] = [];
  private newsCount = 0;

  private readonly game: AnyGame;
  private readonly play: Required<Pick<Play<unknown, unknown, GameOption>, "copy">> &
    Play<unknown, unknown, GameOption>;
  private readonly binding: Binding;
  private readonly agent: Agent;
  private readonly options = new PlainOptions();
  /** What the candidates are known by in a copy of the state. */
  private readonly keys = new Map<AgentDecision, OptionKey>();
  private readonly root: unknown;
  private readonly self: unknown;
  private readonly team: Team;
  private readonly judge: SearchStart["judge"] | undefined;
  private readonly nextOf: (units: readonly unknown[]) => unknown;

  constructor(
    { agent, state, self, lookahead, judge }: SearchStart,
    private readonly settings: Settings,
  ) {
    const { binding } = agent.brain;
    this.agent = agent;
    this.judge = lookahead.value && judge;
    this.binding = binding;
    this.game = binding.game;
    this.play = binding.game.play as Playout["play"];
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
  start(seed: number, move: AgentDecision): void {
    this.seed = seed;
    this.dice = new Random(seed);
    this.moveDice = new Random(seed + 1);
    this.player = undefined;
    this.newsCount = 0;
    this.steps = 0;
    this.sideTurns = 0;
    this.lastTeam = this.team;
    this.state = this.play.copy(this.root, this.team, this.dice);
    this.audit.noteShared(this.state);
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

  /** Whether this move of the searching unit's ends the battle in a win, on one roll of the dice. It costs no step. */
  winsAtOnce(seed: number, move: AgentDecision): boolean {
    if (!move.option) return false;
    const { play, binding } = this;
    const dice = new Random(seed);
    const state = play.copy(this.root, this.team, dice);
    this.state = state;
    this.audit.noteShared(state);
    const movers = play.toMove(state);
    const self = binding.findAmong(movers, this.self);
    if (self === undefined || (movers.length > 1 && !play.anyOrder)) return false;
    // An option that holds objects of the real battle cannot be applied to a copy as it is.
    const holdsObjects = Object.values(move.option).some(isObject);
    const option = holdsObjects ? this.findAgain(move, move.option, this.listFor(self)) : move.option;
    if (!option) return false;
    applyChoices<unknown, unknown, GameOption>(binding, state, [self], [option], dice, () => {});
    const winner = play.outcome(state)?.winner;
    return winner !== undefined && winner !== null && this.hasWon(winner);
  }

  /** Makes a move of the tree, where `isCertain` holds, so that the options are as they were when it was proposed. */
  follow(move: AgentDecision): void {
    this.hear(move);
    this.apply([move.option && this.listFor(this.movers[0]).at(move.index)]);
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
  proposals(): [moves: AgentDecision[], areAll: boolean] {
    const [view, unit] = viewFor(this.binding, this.state, this.movers[0]);
    const isFriend = this.isFriend(this.movers[0]);
    return this.brain().rank(view, unit, this.moveDice.peek(), (ranking) => {
      const moves = ranking.best(this.settings.candidates);
      const count = ranking.optionCount;
      // Our own side keeps to its brain, and a foe need not.
      if (isFriend) return [moves, true];
      // Nor need it move this unit first.
      if (this.play.anyOrder && this.play.toMove(this.state).length > 1) return [moves, false];
      if (count > MOST_REPLIES) return [moves, moves.length >= count];
      return [[...moves, ...ranking.besides(moves)], true];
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
    if (!this.judge) return 0.5;
    const units = this.game.units?.(state) ?? [this.self];
    const viewer = this.binding.findAmong(units, this.self) ?? units.find((unit) => this.isFriend(unit));
    if (viewer === undefined) return 0;
    return this.judge(state, viewer, this.brain()) as number;
  }

  private optionOf(unit: unknown, move: AgentDecision): GameOption | undefined {
    const option = move.option && this.findAgain(move, move.option, this.listFor(unit));
    // This guess at what is hidden does not allow the move, as when a foe turns out to stand in the way.
    if (!option && move.option) {
      if (this.isCertain) throw new Error("A copy of the state does not offer the options that the state itself does.");
      return this.choose(unit);
    }
    this.hear(move);
    return option;
  }

  private findAgain(move: AgentDecision, option: GameOption, options: PlainOptions): GameOption | undefined {
    const finder = new OptionFinder(this.binding, options);
    const key = this.keys.get(move) ?? finder.keyOf(option, move.index);
    this.keys.set(move, key);
    const index = finder.find(key, MATCH.alike);
    return index < 0 ? undefined : options.at(index);
  }

  /** Some moves are random, so that the result does not hang on guessing the opponent rightly. */
  private choose(unit: unknown): GameOption | undefined {
    const { random } = this.settings;
    const draw = this.moveDice.next();
    if (draw >= random) {
      const [view, self] = viewFor(this.binding, this.state, unit);
      return this.brain().decide(view, self).option;
    }
    if (random < 1) this.hear({ type: "skip", unit });
    const options = this.listFor(unit);
    return options.count > 0 ? options.at(Math.floor((draw / random) * options.count)) : undefined;
  }

  private listFor(unit: unknown): PlainOptions {
    if (!this.play.view) return this.options.fill(this.game, this.state, unit);
    const [view, self] = viewFor(this.binding, this.state, unit);
    return this.options.fill(this.game, view, self);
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

  private readonly hear = (news: AgentDecision | GameEvent): void => {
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
