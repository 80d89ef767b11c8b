/** What a search is given: the brain's own decision, its other live options in order, and its value of a position. */
import { decisionAt, decisionFor, type Request } from "./decide.js";
import type { AgentDecision } from "./decision.js";
import { NO_OPTION, number } from "./evaluate.js";
import type { OptionLabel } from "./explain/explanation.js";
import { labelOption } from "./explain/labels.js";
import { decisionError } from "./failure.js";
import { leastScore } from "./pick.js";
import type { Turn } from "./turn.js";

/** It reads a decision's buffers, so it holds only until the function that is given it returns. */
export class Ranking {
  /** @internal */
  constructor(
    private readonly turn: Turn,
    readonly own: AgentDecision,
    private readonly request: Request,
  ) {}

  get optionCount(): number {
    return this.turn.options.count;
  }

  /** The brain's own choice, then its best other options: from the rules that vied for the turn, and `within` the best. */
  best(most: number): AgentDecision[] {
    const { turn, own } = this;
    const { options } = turn.rows;
    const best = [own];
    for (const row of this.allowedRows()) {
      if (best.length >= most) break;
      if (best.every(({ index }) => index !== options[row])) best.push(decisionAt(row, turn, own.roll, this.request));
    }
    return best;
  }

  /** For each target that none of `decisions` has, the brain's best option against it. */
  otherTargets(decisions: readonly AgentDecision[]): AgentDecision[] {
    const { turn, own } = this;
    const { targetSlots } = turn.options;
    const met = new Set([0, ...decisions.map(({ index }) => targetSlots[index])]);
    const others: AgentDecision[] = [];
    for (const row of this.allowedRows()) {
      const target = targetSlots[turn.rows.options[row]];
      if (!met.has(target)) others.push(decisionAt(row, turn, own.roll, this.request));
      met.add(target);
    }
    return others;
  }

  /** A decision for each option that those leave out. */
  besides(decisions: readonly AgentDecision[]): AgentDecision[] {
    const others: AgentDecision[] = [];
    for (let option = 0; option < this.optionCount; option++)
      if (decisions.every(({ index }) => index !== option)) others.push(decisionFor(option, undefined, this.turn, 0));
    return others;
  }

  /** A decision for each option of the fallback action that has no target. The brain may always take one. */
  fallbacks(): AgentDecision[] {
    const { turn, own } = this;
    const { options, refused } = turn;
    const decisions: AgentDecision[] = [];
    for (const batch of options.batches.slice(0, options.batchCount)) {
      if (!batch.claim.isFallback) continue;
      options.list(batch);
      for (let option = batch.start; option < batch.end; option++)
        if (!refused?.[option]) decisions.push(decisionFor(option, undefined, turn, own.roll));
    }
    return decisions.filter(({ target }) => target === undefined || target === null);
  }

  label({ index }: AgentDecision): OptionLabel {
    return index < 0 ? { option: -1, action: "nothing" } : labelOption(this.turn, index);
  }

  /** How good the position is for the unit's side, if the brain says. */
  value(): number | undefined {
    return positionValue(this.turn);
  }

  /** The best first. */
  private allowedRows(): number[] {
    const { program, rows } = this.turn;
    const { rules, scores, count } = rows;
    const vied: number[] = [];
    for (let row = 0; row < count; row++)
      if (!program.isOrdered || program.rules[rules[row]].name === this.own.rule) vied.push(row);
    vied.sort((a, b) => scores[b] - scores[a]);
    const least = leastScore(scores[vied[0] ?? 0], program.within);
    return vied.filter((row) => scores[row] >= least);
  }
}

export function positionValue(turn: Turn): number | undefined {
  const { value, model } = turn.program;
  if (!value) return undefined;
  try {
    const worth = number(value, turn, NO_OPTION);
    if (worth >= 0 && worth <= 1) return worth;
    throw new Error(`it is ${worth}, but must be from 0 (lost) to 1 (won)`);
  } catch (error) {
    throw decisionError((model.lookahead?.value ?? model).place, "in the lookahead's value", error);
  }
}
