/**
 * The pick. Chance is shared out level by level (entry, action, target, cell, option), each candidate taking a stretch
 * of the line from 0 to 1, and the roll falls in one option's stretch. A decision follows only the stretch that holds
 * the roll. An explanation follows them all by the same arithmetic, so it cannot disagree.
 */
import type { Aim } from "../brain/brain.js";
import { exp } from "../math/portable.js";
import type { CompiledRule, Program } from "./compile/program.js";
import { decisionError } from "./failure.js";
import type { Scoring } from "./scoring.js";

const [ACTION_LEVEL, TARGET_LEVEL, CELL_LEVEL, OPTION_LEVEL] = [0, 1, 2, 3];
const END = -1;
/** So that a candidate exactly on the edge of `within` is not lost to rounding. */
export const SLACK = 1 - 1e-12;

/** Hears each row's stretch. The fallback's row is −1. */
export type Stretches = (row: number, from: number, chance: number) => void;

export class Draw {
  /** The chosen row and its rule; −1 and none if no rule was taken. */
  row = -1;
  rule: CompiledRule | undefined = undefined;
  /** The rules that take part are the first so many of `scoring.live`. */
  ruleCount = 0;

  private roll = 0;
  private stretches: Stretches | undefined = undefined;
  /** Links each row to the next one of its candidate. */
  private next = new Int32Array(64);
  /** A stack of candidates, a level at a time: the first, last and best row, the rule, and the weight in the draw. */
  private top = 0;
  private heads = new Int32Array(256);
  private tails = new Int32Array(256);
  private bests = new Int32Array(256);
  private owners = new Int32Array(256);
  private weights = new Float64Array(256);
  /** For each key of a level, its candidate. It is never cleared: an entry counts only if that candidate has the key. */
  private candidateOfKey = new Int32Array(64);
  private readonly chances: Float64Array;

  constructor(
    private readonly program: Program,
    private readonly scoring: Scoring,
  ) {
    this.chances = new Float64Array(program.rules.length);
  }

  /** Runs as many rules as the pick needs, and chooses. */
  run(roll: number, stretches?: Stretches): void {
    this.roll = roll;
    this.stretches = stretches;
    this.row = -1;
    this.rule = undefined;
    this.top = 0;
    if (this.program.isOrdered) this.runInOrder();
    else this.runByScore();
  }

  private runByScore(): void {
    const { program, scoring } = this;
    const { ranks, pick } = program;
    for (let rank = 0; rank < ranks.length && scoring.liveCount === 0; rank++) {
      const rules = ranks[rank];
      for (let index = 0; index < rules.length; index++) scoring.run(rules[index]);
    }
    const { live, liveCount } = scoring;
    this.ruleCount = liveCount;
    if (liveCount === 0) {
      this.stretches?.(-1, 0, 1);
      return;
    }
    if (this.isGreedy(pick as Aim)) {
      const { scores } = scoring;
      let leader = live[0];
      for (let index = 1; index < liveCount; index++) {
        if (scores[live[index].bestRow] > scores[leader.bestRow]) leader = live[index];
      }
      if (leader.aim === "best") {
        this.settle(leader, leader.bestRow, 0, 1, true);
        return;
      }
    }
    this.reserve();
    for (let index = 0; index < liveCount; index++) {
      const rule = live[index];
      const head = this.link(rule);
      if (rule.isEach) this.split(rule, head, ACTION_LEVEL);
      else this.push(rule, head, rule.bestRow);
    }
    this.share(0, pick as Aim, ACTION_LEVEL, 0, 1, true);
  }

  private runInOrder(): void {
    const { program, scoring, chances } = this;
    let remaining = 1;
    for (let rank = 0; rank < program.ranks.length && remaining > 0; rank++) {
      const rules = program.ranks[rank];
      const start = program.pick === "cycle" ? this.resumeAt(rules) : 0;
      for (let step = 0; step < rules.length && remaining > 0; step++) {
        const rule = rules[start + step < rules.length ? start + step : start + step - rules.length];
        if (!scoring.run(rule)) continue;
        const chance = scoring.chanceOf(rule);
        chances[rule.index] = remaining * chance;
        remaining *= 1 - chance;
      }
    }
    const { liveCount } = scoring;
    this.ruleCount = liveCount;
    // Stretches are laid out in the order of the file, as an explanation lists them.
    const rules = liveCount > 1 ? scoring.live.slice(0, liveCount).sort((a, b) => a.index - b.index) : scoring.live;
    let from = 0;
    for (let index = 0; index < liveCount; index++) {
      const rule = rules[index];
      const chance = chances[rule.index];
      // Each later stretch that starts at or before the roll takes it over, so rounding can leave no gap.
      const holdsRoll = chance > 0 && from <= this.roll;
      if (chance > 0 && (holdsRoll || this.stretches)) {
        if (this.isGreedy(rule.aim)) this.settle(rule, rule.bestRow, from, chance, holdsRoll);
        else {
          this.reserve();
          this.descend(rule, this.link(rule), rule.bestRow, ACTION_LEVEL, from, chance, holdsRoll);
        }
      }
      from += chance;
    }
    if (remaining === 0) return;
    this.stretches?.(-1, from, remaining);
    if (from > this.roll) return;
    this.row = -1;
    this.rule = undefined;
  }

  private resumeAt(rules: readonly CompiledRule[]): number {
    const last = this.program.frame.mind.cycle.get(String(rules[0].rank));
    return (rules.findIndex(({ name }) => name === last) + 1) % rules.length;
  }

  private isGreedy(pick: Aim): boolean {
    return pick === "best" && this.program.within === 0;
  }

  private settle(rule: CompiledRule, row: number, from: number, chance: number, holdsRoll: boolean): void {
    this.stretches?.(row, from, chance);
    if (!holdsRoll) return;
    this.row = row;
    this.rule = rule;
  }

  /** Shares one candidate's stretch among the rows under it. */
  private descend(
    rule: CompiledRule,
    head: number,
    best: number,
    level: number,
    from: number,
    chance: number,
    holdsRoll: boolean,
  ): void {
    if (this.next[head] === END || rule.aim === "first") this.settle(rule, head, from, chance, holdsRoll);
    else if (this.isGreedy(rule.aim)) this.settle(rule, best, from, chance, holdsRoll);
    else {
      const base = this.top;
      this.split(rule, head, level);
      this.share(base, rule.aim, level + 1, from, chance, holdsRoll);
      this.top = base;
    }
  }

  /** Shares a stretch among the candidates from `base` up. */
  private share(base: number, pick: Aim, nextLevel: number, start: number, whole: number, holdsRoll: boolean): void {
    const { top, weights, stretches } = this;
    const scale = whole / this.weigh(base, pick);
    let chosen = -1;
    for (let candidate = base, from = start; holdsRoll && candidate < top; from += weights[candidate++] * scale) {
      if (weights[candidate] > 0 && (chosen < 0 || from <= this.roll)) chosen = candidate;
    }
    for (let candidate = base, from = start; candidate < top; from += weights[candidate++] * scale) {
      if (candidate !== chosen && (stretches === undefined || weights[candidate] === 0)) continue;
      const rule = this.program.rules[this.owners[candidate]];
      const chance = weights[candidate] * scale;
      this.descend(rule, this.heads[candidate], this.bests[candidate], nextLevel, from, chance, candidate === chosen);
    }
  }

  /** Gives each candidate from `base` up its weight, and returns their sum. */
  private weigh(base: number, pick: Aim): number {
    const { top, weights, bests } = this;
    const { scores } = this.scoring;
    const { within } = this.program;
    let leader = base;
    for (let candidate = base + 1; candidate < top; candidate++) {
      const lead = scores[bests[candidate]] - scores[bests[leader]];
      if (lead > 0 || (lead === 0 && bests[candidate] < bests[leader])) leader = candidate;
    }
    const highest = scores[bests[leader]];
    const least = within > 0 ? highest * (1 - within) * SLACK : 0;
    const intelligence = pick === "softmax" ? this.intelligence() : 0;
    let total = 0;
    for (let candidate = base; candidate < top; candidate++) {
      const score = scores[bests[candidate]];
      let weight = 1;
      if (score < least || (pick === "best" && within === 0 && candidate !== leader)) weight = 0;
      else if (pick === "weighted") weight = score / highest;
      else if (pick === "softmax" && score < highest) weight = exp(intelligence * (score - highest));
      weights[candidate] = weight;
      total += weight;
    }
    return total;
  }

  private intelligence(): number {
    const { intelligence, frame, brain } = this.program;
    try {
      intelligence.need(frame, 0, 1);
      return intelligence.amount(0, "intelligence");
    } catch (error) {
      throw decisionError((brain.intelligence ?? brain).place, 'in "intelligence"', error);
    }
  }

  /** Chains a rule's rows together, and returns the first. */
  private link({ firstRow, endRow }: CompiledRule): number {
    const { next } = this;
    for (let row = firstRow; row < endRow; row++) next[row] = row + 1;
    next[endRow - 1] = END;
    return firstRow;
  }

  private push(rule: CompiledRule, row: number, best: number): void {
    const candidate = this.top++;
    this.heads[candidate] = this.tails[candidate] = row;
    this.bests[candidate] = best;
    this.owners[candidate] = rule.index;
  }

  /** Splits a chain of rows into one candidate for each key of this level, in the order that the keys first appear. */
  private split(rule: CompiledRule, head: number, level: number): void {
    const { next, heads, tails, bests, candidateOfKey, top: base } = this;
    const { scores } = this.scoring;
    for (let row = head, following = 0; row !== END; row = following) {
      following = next[row];
      next[row] = END;
      const key = this.keyOf(row, level);
      const candidate = candidateOfKey[key];
      if (candidate >= base && candidate < this.top && this.keyOf(heads[candidate], level) === key) {
        next[tails[candidate]] = row;
        tails[candidate] = row;
        if (scores[row] > scores[bests[candidate]]) bests[candidate] = row;
      } else {
        candidateOfKey[key] = this.top;
        this.push(rule, row, row);
      }
    }
  }

  private keyOf(row: number, level: number): number {
    const { table } = this.program.frame;
    const option = this.scoring.options[row];
    if (level === ACTION_LEVEL) return table.firstSlots[table.actionSlots[option]];
    if (level === TARGET_LEVEL) return table.targetSlots[option];
    return level === CELL_LEVEL ? table.cellSlots[option] : option;
  }

  private reserve(): void {
    const { rowCount } = this.scoring;
    const { count, unitCount } = this.program.frame.table;
    const keys = Math.max(count + 1, unitCount);
    if (keys > this.candidateOfKey.length) this.candidateOfKey = new Int32Array(2 * keys);
    if (rowCount <= this.next.length) return;
    this.next = new Int32Array(2 * rowCount);
    // Each row starts at most one candidate, beyond the one that every level on the way down holds.
    const room = this.next.length + OPTION_LEVEL + 2;
    this.heads = new Int32Array(room);
    this.tails = new Int32Array(room);
    this.bests = new Int32Array(room);
    this.owners = new Int32Array(room);
    this.weights = new Float64Array(room);
  }
}
