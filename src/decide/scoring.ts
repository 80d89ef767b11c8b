/** Runs rules over the options: which each one claims, which pass its conditions, and what they score. */
import type { Column } from "./columns/column.js";
import * as sets from "./columns/slots.js";
import type { Compiled } from "./compile/expressions.js";
import { type CompiledRule, entryName, type Program } from "./compile/program.js";
import { ruleError } from "./failure.js";
import type { Frame } from "./frame.js";
import type { Mind } from "./mind.js";
import { grown } from "./table.js";

const { firstSlot, lowestBit } = sets;

export type Cause = "refused" | "target" | "rationed" | "condition" | "prefer" | "score";

/** Hears of the options that a rule drops. Only an explanation listens. */
export type Listener = (rule: CompiledRule, block: number, mask: number, cause: Cause, step?: Compiled) => void;

/** What keeps an entry from being used this turn, if anything. */
export function rationOf(
  rule: CompiledRule,
  action: string,
  mind: Mind,
  turn: number,
): "cooldown" | "limit" | undefined {
  const { battle = Infinity, turn: perTurn = Infinity } = rule.model.limit ?? {};
  const use = mind.uses.get(entryName(rule, action));
  if (use && turn < use.readyAt) return "cooldown";
  return (use?.count ?? 0) >= battle || (use?.turn === turn ? use.countInTurn : 0) >= perTurn ? "limit" : undefined;
}

/** A row is one live option of one rule. A rule's rows lie together, in the game's order. */
export class Scoring {
  rowCount = 0;
  options = new Int32Array(64);
  scores = new Float64Array(64);
  /** The rules that have rows, in the order they were run. */
  readonly live: CompiledRule[] = [];
  liveCount = 0;
  listener: Listener | undefined = undefined;
  /** By block, the options that the game has refused. */
  refused: Int32Array | undefined = undefined;

  readonly frame: Frame;
  private readonly ruleCount: number;
  private readonly hasStrategy: boolean;
  /** For each block and rule, the options that it still has. */
  private masks = new Int32Array(0);
  /** For each action slot, the best value of `prefer` in its entry. */
  private readonly preferred: number[] = [];

  constructor(program: Program) {
    this.frame = program.frame;
    this.ruleCount = program.rules.length;
    this.hasStrategy = Boolean(program.brain.strategy?.size);
  }

  /** Hands each rule the options whose actions it names. */
  begin(): void {
    const { ruleCount } = this;
    const { table, blockCount } = this.frame;
    const { runStarts, runCount, actionSlots, kinds } = table;
    this.rowCount = 0;
    this.liveCount = 0;
    const size = blockCount * ruleCount;
    if (size > this.masks.length) this.masks = new Int32Array(2 * size);
    const { masks } = this;
    for (let index = 0; index < size; index++) masks[index] = 0;
    for (let run = 0; run < runCount; run++) {
      const start = runStarts[run];
      const mask = (-1 >>> (start + 32 - runStarts[run + 1])) << start;
      const base = (start >> 5) * ruleCount;
      const { rules } = kinds[actionSlots[start]];
      for (let index = 0; index < rules.length; index++) masks[base + rules[index]] |= mask;
    }
  }

  /** Adds the rule's rows, and tells whether it has any. */
  run(rule: CompiledRule): boolean {
    const { masks, ruleCount } = this;
    const { blockCount } = this.frame;
    let any = 0;
    for (let block = 0, at = rule.index; block < blockCount; block++, at += ruleCount) {
      if (masks[at] === 0) continue;
      masks[at] = this.admit(rule, block, masks[at]);
      any |= masks[at];
    }
    if (any === 0) return false;
    if (rule.prefer) this.keepPreferred(rule, rule.prefer);
    rule.firstRow = rule.bestRow = this.rowCount;
    for (let block = 0, at = rule.index; block < blockCount; block++, at += ruleCount) {
      if (masks[at] !== 0) this.score(rule, block, masks[at]);
    }
    if (this.rowCount === rule.firstRow) return false;
    rule.endRow = this.rowCount;
    this.live[this.liveCount++] = rule;
    return true;
  }

  /** How often a live rule is taken when the list reaches it. */
  chanceOf(rule: CompiledRule): number {
    const { chance: column } = rule;
    try {
      column.need(this.frame, 0, 1);
      return Math.min(column.amount(0, "chance"), 1);
    } catch (error) {
      const option = this.options[rule.firstRow];
      throw ruleError({ rule, column, block: option >> 5, mask: 1 << option }, this.frame, error);
    }
  }

  isRefused(option: number): boolean {
    return this.refused !== undefined && (this.refused[option >> 5] & (1 << option)) !== 0;
  }

  private narrow(rule: CompiledRule, block: number, mask: number, kept: number, cause: Cause, step?: Compiled): number {
    if (this.listener !== undefined && kept !== mask) this.listener(rule, block, mask & ~kept, cause, step);
    return kept;
  }

  private admit(rule: CompiledRule, block: number, claimed: number): number {
    const { frame, refused } = this;
    const { conditions, standing } = rule;
    let mask = refused ? this.narrow(rule, block, claimed, claimed & ~refused[block], "refused") : claimed;
    let index = -1;
    try {
      mask = this.narrow(rule, block, mask, frame.aimedAt(standing, block, mask), "target");
      if (rule.isRationed) mask = this.narrow(rule, block, mask, this.unrationed(rule, block, mask), "rationed");
      for (index = 0; index < conditions.length && mask !== 0; index++) {
        const held = conditions[index].column.holdingForOptions(frame, block, mask);
        mask = this.narrow(rule, block, mask, held, "condition", conditions[index]);
      }
    } catch (error) {
      throw ruleError({ rule, column: conditions[index]?.column, block, mask }, frame, error);
    }
    return mask;
  }

  private unrationed(rule: CompiledRule, block: number, mask: number): number {
    const { table, mind, turn } = this.frame;
    let free = 0;
    let slot = -1;
    let isFree = false;
    for (let left = mask | 0; left !== 0; left &= left - 1) {
      const next = table.actionSlots[firstSlot(block, left)];
      if (next !== slot) isFree = rationOf(rule, table.kinds[next].id, mind, turn) === undefined;
      slot = next;
      if (isFree) free |= lowestBit(left);
    }
    return free;
  }

  private keepPreferred(rule: CompiledRule, prefer: Compiled): void {
    const { frame, masks, ruleCount, preferred } = this;
    const { actionSlots, firstSlots, actionCount } = frame.table;
    const { column } = prefer;
    const sign = rule.model.prefer?.end === "lowest" ? -1 : 1;
    for (let slot = 0; slot < (rule.isEach ? actionCount : 1); slot++) preferred[slot] = -Infinity;
    // The first pass finds each entry's best value, and the second keeps the options that have it.
    for (let pass = 0; pass < 2; pass++) {
      for (let block = 0, at = rule.index; block < frame.blockCount; block++, at += ruleCount) {
        const mask = masks[at];
        this.needFor(rule, column, block, mask);
        let kept = 0;
        for (let left = mask | 0; left !== 0; left &= left - 1) {
          const option = firstSlot(block, left);
          const entry = rule.isEach ? firstSlots[actionSlots[option]] : 0;
          const slot = column.slotOf(option);
          const value = sign * column.values[slot];
          if (Number.isNaN(value)) this.fail(rule, column, option, column.mismatch(slot, "a number"));
          if (value < preferred[entry]) continue;
          preferred[entry] = value;
          kept |= lowestBit(left);
        }
        if (pass === 1) masks[at] = this.narrow(rule, block, mask, kept, "prefer", prefer);
      }
    }
  }

  private score(rule: CompiledRule, block: number, mask: number): void {
    const { hasStrategy } = this;
    const { weight } = rule;
    const { value } = rule.score;
    if (this.rowCount + 32 > this.options.length) {
      this.options = grown(this.options, 2 * this.options.length);
      this.scores = grown(this.scores, this.options.length);
    }
    const counted = weight.isConstant === true && weight.values[0] > 0 ? mask : this.counted(rule, block, mask);
    this.needFor(rule, value, block, counted);
    const { options, scores } = this;
    const { values, slots, spread } = value;
    const { kinds, actionSlots } = this.frame.table;
    const isWeightFixed = weight.spread === 0;
    const fixedWeight = weight.values[0];
    let row = this.rowCount;
    let best = rule.bestRow;
    let live = counted;
    for (let left = counted | 0; left !== 0; left &= left - 1) {
      const option = firstSlot(block, left);
      let scale = isWeightFixed ? fixedWeight : weight.values[weight.slots[option]];
      if (hasStrategy === true) scale *= kinds[actionSlots[option]].strategy;
      const score = scale * values[spread && slots[option]];
      if (score > 0 && score < Infinity) {
        options[row] = option;
        scores[row] = score;
        // Without a branch, which would be mispredicted.
        best += (row - best) & -Number(score > scores[best]);
        row++;
      } else if (score === 0 || scale === 0) live ^= lowestBit(left);
      else this.fail(rule, value, option, `the score is ${score > 0 ? "infinite" : "NaN"}`);
    }
    this.rowCount = row;
    rule.bestRow = best;
    this.narrow(rule, block, mask, live, "score");
  }

  /** Those of these options whose weight is not 0. */
  private counted(rule: CompiledRule, block: number, mask: number): number {
    const { weight } = rule;
    try {
      weight.needForOptions(this.frame, block, mask);
      return weight.counting(weight.slots, block, mask);
    } catch (error) {
      throw ruleError({ rule, column: weight, block, mask }, this.frame, error);
    }
  }

  private needFor(rule: CompiledRule, column: Column, block: number, mask: number): void {
    try {
      column.needForOptions(this.frame, block, mask);
    } catch (error) {
      throw ruleError({ rule, column, block, mask }, this.frame, error);
    }
  }

  private fail(rule: CompiledRule, column: Column, option: number, cause: unknown): never {
    throw ruleError({ rule, column, block: option >> 5, mask: 1 << option }, this.frame, cause);
  }
}
