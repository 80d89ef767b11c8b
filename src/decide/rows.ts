import type { Clock } from "./memo.js";

/** What scoring gives the pick. A row is one live option of one rule. A rule's rows lie together, in the game's order. */
export class Rows {
  count = 0;
  /** Whether only the highest score matters. Generated code then leaves out the rows that cannot be it. */
  isBestOnly = false;
  rules = new Int32Array(16);
  options = new Int32Array(16);
  scores = new Float64Array(16);
  /** Where the pick goes down the list: for each rule that has rows, the chance that it is the one taken. */
  readonly shares: number[];
  /** The chance that none is. */
  leftOver = 0;
  /** For the draw: each row's next in its candidate, and each key's candidate, which counts only if that has the key. */
  next = new Int32Array(16);
  readonly candidateOfKey: number[] = [];

  constructor(
    ruleCount: number,
    private readonly clock: Clock,
  ) {
    this.shares = Array.from({ length: ruleCount }, () => 1);
  }

  /** Makes room for so many more rows. */
  reserve(more: number): void {
    if (this.count + more > this.rules.length) this.grow(this.count + more);
  }

  private grow(needed: number): void {
    this.rules = this.clock.grow(this.rules, 2 * needed);
    this.options = this.clock.grow(this.options, 2 * needed);
    this.scores = this.clock.grow(this.scores, 2 * needed);
    this.next = new Int32Array(2 * needed);
  }

  add(rule: number, option: number, score: number): void {
    const row = this.count++;
    this.rules[row] = rule;
    this.options[row] = option;
    this.scores[row] = score;
  }

  /** The first row with the highest score. */
  best(): number {
    const { scores, count } = this;
    let best = 0;
    for (let row = 1, highest = scores[0]; row < count; row++) {
      if (scores[row] <= highest) continue;
      highest = scores[row];
      best = row;
    }
    return best;
  }
}
