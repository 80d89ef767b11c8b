/**
 * One decision's search. The brain proposes candidates, and they are played out in rounds, all on the same dice so
 * that luck cancels. As the budget runs down, the worse half is dropped again and again (sequential halving).
 */
import type { Lookahead } from "../brain/brain.js";
import { requireCopy, type SearchStart } from "../decide/agent.js";
import type { AgentDecision } from "../decide/decision.js";
import type { Candidate, Explanation, OptionLabel } from "../decide/explain/explanation.js";
import type { Standoff } from "../decide/memory.js";
import { TWO_TO_32 } from "../math/random.js";
import { Playout } from "./playout.js";
import { isWin, Node, Tree } from "./tree.js";

const DEFAULTS = { steps: 2000, candidates: 12, depth: 4, random: 0.15, patience: 3 };

export class Deliberation {
  /** In the brain's order, its own choice first. */
  private readonly candidates: readonly Node[];
  /** Those not yet dropped. */
  private running: Node[];
  /** As of the last whole round, since a part of one would compare different luck. */
  private leader: Node;
  private round = 0;
  private turn = 0;
  private halvings = 0;
  private elapsed = 0;
  private isSettled: boolean;

  private readonly playout: Playout;
  private readonly tree: Tree;
  private readonly steps: number;
  private readonly milliseconds: number;
  private readonly seed: number;
  /** How many of the candidates may be chosen on less than a proof. */
  private readonly allowed: number;
  private readonly explanation: Explanation | undefined;
  private readonly labels: readonly OptionLabel[];

  constructor(start: SearchStart) {
    const { agent, self, ranking } = start;
    const { own } = ranking;
    const written: Lookahead<unknown> = start.lookahead;
    requireCopy(agent.game);
    this.milliseconds = written.milliseconds ?? Infinity;
    this.steps = written.steps ?? (written.milliseconds ? Infinity : DEFAULTS.steps);
    const started = this.milliseconds < Infinity ? performance.now() : 0;
    const { candidates = DEFAULTS.candidates, random = DEFAULTS.random, patience = DEFAULTS.patience } = written;
    // With nothing to judge a position by, only the end of the game tells.
    const depth = written.depth ?? (written.value ? DEFAULTS.depth : Infinity);

    // Left alone, a search waits for the other side to step into range. So the longer nothing changes, the fewer
    // options it weighs against the brain's own.
    const standoff = standoffAfter(agent.memories.peek(agent.brain.binding.keyOf(self)).standoff, ranking.value());
    const impatience = Math.min(Math.max((standoff?.turns ?? 0) - patience, 0), 30);
    this.playout = new Playout(start, { steps: this.steps, candidates, depth, random });
    this.seed = own.roll * TWO_TO_32 * 1048576;
    const moves = ranking.best(candidates);
    // A brain need not know what wins, as a step onto a throne may, or a blow at one foe in particular.
    const longShots = [...ranking.fallbacks(), ...ranking.otherTargets(moves)];
    const winner = longShots.find((move) => this.playout.winsAtOnce(this.seed, move));
    if (winner && moves.every(({ index }) => index !== winner.index)) moves.splice(1, 0, winner);
    this.allowed = Math.max(candidates >> impatience, 1);
    for (const move of moves) move.extras.standoff = standoff;

    this.candidates = moves.map((move) => new Node(move, 0));
    this.running = [...this.candidates];
    this.leader = this.candidates[0];
    this.isSettled = moves.length === 1;
    this.tree = new Tree(this.playout);
    this.explanation = this.isSettled ? undefined : own.explanation;
    this.labels = this.explanation ? moves.map((move) => ranking.label(move)) : [];
    if (started) this.elapsed = performance.now() - started;
  }

  /** Thinks for a slice of time, and tells whether it has finished. Only time spent here counts against the budget. */
  run(slice: number): boolean {
    try {
      this.playOn(slice);
    } finally {
      // A battle that has been changed may make the game throw, and this is the better message.
      this.playout.audit.checkUntouched();
    }
    return this.isSettled || this.spent() >= 1;
  }

  private playOn(slice: number): void {
    const isTimed = slice < Infinity || this.milliseconds < Infinity;
    const start = isTimed ? performance.now() : 0;
    const before = this.elapsed;
    const deadline = start + this.milliseconds - before;
    while (!this.isSettled && this.spent() < 1) {
      const node = this.running[this.turn];
      if (!node.isProven && !this.tree.visit(node, this.seed + 3 * this.round, deadline)) this.isSettled = true;
      else if (++this.turn === this.running.length) this.endRound();
      if (!isTimed) continue;
      this.elapsed = before + performance.now() - start;
      if (this.elapsed - before >= slice) break;
    }
  }

  best(): AgentDecision {
    const { leader, candidates, explanation } = this;
    const { move } = leader;
    if (!explanation) return move;
    const described = candidates.map((node, index): Candidate => {
      const { move, visits, isProven } = node;
      return {
        rule: move.rule,
        ...this.labels[index],
        score: move.score,
        value: visits > 0 ? node.value : null,
        playouts: visits,
        isProven,
      };
    });
    const place = candidates.indexOf(leader);
    const others = described
      .filter((_, index) => index !== place)
      .sort((a, b) => b.playouts - a.playouts || (b.value ?? 0) - (a.value ?? 0));
    const search = {
      candidates: [described[place], ...others],
      overruled: place > 0 ? described[0] : undefined,
      steps: this.playout.totalSteps,
      playouts: this.tree.playouts,
    };
    move.explanation = {
      ...explanation,
      choice: move.option ? { rule: move.rule, ...this.labels[place] } : null,
      options: explanation.options.map((row) => ({ ...row, lostOn: undefined })),
      runnerUp:
        explanation.options.find(({ rule, option }) => rule === others[0].rule && option === others[0].option) ?? null,
      decidedBy: undefined,
      say: move.say ?? null,
      line: move.line,
      search,
    };
    return move;
  }

  /** The share of the budget that is gone. */
  private spent(): number {
    return Math.max(this.playout.totalSteps / this.steps, this.elapsed / this.milliseconds);
  }

  private endRound(): void {
    const { candidates } = this;
    this.turn = 0;
    if (++this.round === 1) this.running = candidates.filter((node, index) => index < this.allowed || isWon(node));
    // A candidate that was dropped on a guess comes back when those still running are proved to lose.
    if (this.running.every(isLost)) this.running = [...candidates];
    const { running } = this;
    let leader = running[0];
    for (const node of running) if (node !== leader && this.compare(node, leader) < 0) leader = node;
    this.leader = leader;
    this.isSettled =
      isWon(leader) ||
      running.length === 1 ||
      running.every(isProven) ||
      candidates.every((node) => node === leader || isLost(node));

    const stages = 32 - Math.clz32(candidates.length - 1);
    if (running.length <= 2 || this.spent() < (this.halvings + 1) / stages) return;
    this.halvings++;
    this.running = running.sort((a, b) => this.compare(a, b)).slice(0, Math.max((running.length + 1) >> 1, 2));
  }

  /** Below 0 if `a` is the better. A proof outweighs any estimate, and a tie goes to the brain's order. */
  private compare(a: Node, b: Node): number {
    return standing(b) - standing(a) || this.candidates.indexOf(a) - this.candidates.indexOf(b);
  }
}

const isProven = (node: Node): boolean => node.isProven;
const isLost = ({ proven }: Node): boolean => isWin(proven, -1);
const isWon = ({ proven }: Node): boolean => isWin(proven, 1);
const standing = (node: Node): number => node.value + Number(isWon(node)) - Number(isLost(node));

function standoffAfter(last: Standoff | undefined, value: number | undefined): Standoff | undefined {
  return value === undefined ? undefined : { value, turns: last?.value === value ? last.turns + 1 : 0 };
}
