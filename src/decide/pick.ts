/**
 * The pick: from rows and a roll to a choice. Chance is shared out level by level (entry, action, target, cell, option),
 * each candidate taking a stretch of the line from 0 to 1, and the roll falls in one row's stretch. A decision follows
 * only the stretch that holds the roll. An explanation follows them all by the same arithmetic, so it cannot disagree.
 */
import type { Aim } from "../brain/brain.js";
import { exp } from "../math/portable.js";
import { NO_OPTION, number } from "./evaluate.js";
import { decisionError } from "./failure.js";
import { checkAmount } from "./operators.js";
import type { Turn } from "./turn.js";

/** In place of a row, where no rule is taken. */
export const NO_ROW = -1;

/** The part of the line that leads to a row, or to `NO_ROW`. */
export interface Stretch {
  readonly from: number;
  readonly chance: number;
}

/** The lowest score that `within` lets through, with some slack so that one exactly on the edge is not lost to rounding. */
export function leastScore(highest: number, within: number): number {
  return within > 0 ? highest * (1 - within) * (1 - 1e-12) : 0;
}

/** Returns the chosen row. Given a map, it also notes the stretch of every row that has a chance. */
export function pick(turn: Turn, roll: number, stretches?: Map<number, Stretch>): number {
  const { rows, program } = turn;
  // Most decisions simply take the highest score.
  const isOneDraw = rows.count > 0 && (!program.isOrdered || rows.shares[rows.rules[0]] === 1);
  if (program.isGreedy && isOneDraw && stretches === undefined) return rows.best();
  return new Draw(turn, roll, stretches).run();
}

const [RULE, ENTRY, ACTION, TARGET, CELL] = [0, 1, 2, 3, 4];

/** Rows that are one at some level. They are chained from `first` to `last` through `Rows.next`. */
interface Candidate {
  readonly key: number;
  readonly first: number;
  last: number;
  best: number;
  weight: number;
}

class Draw {
  private chosen = NO_ROW;
  private readonly scores: Float64Array;
  private intelligence: number | undefined = undefined;

  constructor(
    private readonly turn: Turn,
    private readonly roll: number,
    private readonly stretches: Map<number, Stretch> | undefined,
  ) {
    this.scores = turn.rows.scores;
  }

  run(): number {
    const { rows, program } = this.turn;
    if (rows.count === 0) this.settle(NO_ROW, 0, 1, true);
    else if (program.isOrdered) this.shareInOrder(this.split(this.allRows(), RULE));
    else this.share(this.split(this.allRows(), ENTRY), program.pick as Aim, ACTION, 0, 1, true);
    return this.chosen;
  }

  private allRows(): Candidate {
    const { count, next } = this.turn.rows;
    for (let row = 0; row < count; row++) next[row] = row + 1;
    return { key: 0, first: 0, last: count - 1, best: 0, weight: 0.5 };
  }

  /** Each rule has its share already. The stretches are laid out in the order of the file, and what is left comes last. */
  private shareInOrder(rules: Candidate[]): void {
    const { shares, leftOver } = this.turn.rows;
    let from = 0;
    for (const rule of rules.sort((a, b) => a.key - b.key)) {
      const chance = shares[rule.key];
      // Each later stretch that starts at or before the roll takes it over, so rounding can leave no gap.
      if (chance > 0) this.descend(rule, ACTION, from, chance, from <= this.roll);
      from += chance;
    }
    if (leftOver > 0) this.settle(NO_ROW, from, leftOver, from <= this.roll);
  }

  /** Shares a stretch among some candidates, and each one's part among its rows at the next level. */
  private share(
    candidates: Candidate[],
    aim: Aim,
    level: number,
    start: number,
    whole: number,
    hasRoll: boolean,
  ): void {
    const scale = whole / this.weigh(candidates, aim);
    let winner: Candidate | undefined;
    let from = start;
    for (const candidate of candidates) {
      if (hasRoll && candidate.weight > 0 && (winner === undefined || from <= this.roll)) winner = candidate;
      from += candidate.weight * scale;
    }
    from = start;
    for (const candidate of candidates) {
      if (candidate.weight > 0) this.descend(candidate, level, from, candidate.weight * scale, candidate === winner);
      from += candidate.weight * scale;
    }
  }

  private descend(candidate: Candidate, level: number, from: number, chance: number, hasRoll: boolean): void {
    if (!hasRoll && !this.stretches) return;
    const { first, last, best } = candidate;
    const { program, rows } = this.turn;
    const { aim } = program.rules[rows.rules[first]];
    if (first === last || aim === "first") this.settle(first, from, chance, hasRoll);
    else if (aim === "best" && program.within === 0) this.settle(best, from, chance, hasRoll);
    else this.share(this.split(candidate, level), aim, level + 1, from, chance, hasRoll);
  }

  private settle(row: number, from: number, chance: number, hasRoll: boolean): void {
    this.stretches?.set(row, { from, chance });
    if (hasRoll) this.chosen = row;
  }

  /** Gives each candidate its weight, from the highest score under it, and returns their sum. */
  private weigh(candidates: Candidate[], aim: Aim): number {
    if (aim === "softmax") this.intelligence ??= intelligenceOf(this.turn);
    const { scores, intelligence = 0 } = this;
    const { within } = this.turn.program;
    let top = candidates[0].best;
    for (const { best } of candidates)
      if (scores[best] > scores[top] || (scores[best] === scores[top] && best < top)) top = best;
    const highest = scores[top];
    const least = leastScore(highest, within);
    let total = 0;
    for (const candidate of candidates) {
      const score = scores[candidate.best];
      let weight = 1;
      if (score < least || (aim === "best" && within === 0 && candidate.best !== top)) weight = 0;
      else if (aim === "weighted") weight = score / highest;
      else if (aim === "softmax" && score < highest) weight = exp(intelligence * (score - highest));
      candidate.weight = weight;
      total += weight;
    }
    return total;
  }

  /** One candidate for each key of this level, in the order that the keys first appear. */
  private split({ first, last }: Candidate, level: number): Candidate[] {
    const { scores } = this;
    const { rules, next, candidateOfKey } = this.turn.rows;
    const candidates: Candidate[] = [];
    for (let row = first, rule = -1, base = 0; ; ) {
      const following = next[row];
      const key = this.keyOf(row, level);
      // Two rules never share an entry.
      if (rule !== rules[row]) base = candidates.length;
      rule = rules[row];
      while (key >= candidateOfKey.length) candidateOfKey.push(0);
      const at = candidateOfKey[key];
      if (at >= base && at < candidates.length && candidates[at].key === key) {
        const candidate = candidates[at];
        next[candidate.last] = row;
        candidate.last = row;
        if (scores[row] > scores[candidate.best]) candidate.best = row;
      } else candidateOfKey[key] = candidates.push({ key, first: row, last: row, best: row, weight: 0.5 }) - 1;
      if (row === last) return candidates;
      row = following;
    }
  }

  private keyOf(row: number, level: number): number {
    const { rows, options, program } = this.turn;
    const option = rows.options[row];
    if (level === RULE) return rows.rules[row];
    if (level === ENTRY && !program.rules[rows.rules[row]].isEach) return 0;
    if (level <= ACTION) return options.batchOf(option).claim.key;
    return level === TARGET ? options.targetSlots[option] : level === CELL ? options.cellSlots[option] : option;
  }
}

function intelligenceOf(turn: Turn): number {
  const { intelligence, model } = turn.program;
  try {
    return checkAmount(number(intelligence, turn, NO_OPTION), "intelligence");
  } catch (error) {
    throw decisionError((model.intelligence ?? model).place, 'in "intelligence"', error);
  }
}
