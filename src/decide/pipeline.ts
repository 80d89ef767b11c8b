/** options → conditions → scores → pick → decision, explanation and spoken line. It changes nothing but its own buffers. */

import type { CompiledRule, Program } from "./compile/program.js";
import { type Decision, Verdict } from "./decision.js";
import { Draw } from "./draw.js";
import { Explainer } from "./explain/explain.js";
import { speak } from "./explain/speak.js";
import { ruleError } from "./failure.js";
import { STANDINGS } from "./frame.js";
import { isObject } from "./likeness.js";
import type { Held, Remembered } from "./mind.js";
import { findRefused, Offers, roughly, signatureOf, signaturesOf } from "./recognise.js";
import { Scoring } from "./scoring.js";

/** However a game changes its options between refusals, the turn ends after this many more than it has options. */
const SPARE_REFUSALS = 100;

export interface Manner {
  readonly explain: boolean;
  readonly speak: boolean;
  readonly lastSpoken: string | undefined;
  readonly without: readonly Decision[] | undefined;
  /** The game's time, if the decision is to be kept. */
  readonly holdFrom?: number;
}

export const QUIETLY: Manner = { explain: false, speak: false, lastSpoken: undefined, without: undefined };

export class Pipeline {
  /** Set while it decides, so that a fact which asks for a decision of its own is given other buffers. */
  isBusy = false;
  readonly scoring: Scoring;
  readonly draw: Draw;

  constructor(readonly program: Program) {
    this.scoring = new Scoring(program);
    this.draw = new Draw(program, this.scoring);
  }

  decide(roll: number, manner: Manner): Verdict {
    const { program, scoring, draw } = this;
    const explainer = manner.explain ? new Explainer(program, scoring) : undefined;
    scoring.listener = explainer?.onRejected;
    scoring.refused = manner.without?.length ? this.refusedMasks(manner.without) : undefined;
    scoring.begin();
    draw.run(roll, explainer?.onStretch);

    const verdict = draw.rule
      ? this.verdictFor(draw.rule, draw.row, roll, manner)
      : this.verdict(this.fallback(), roll, undefined, manner.holdFrom);
    if (explainer) verdict.explanation = explainer.finish(draw, verdict.index, this.fallback(), roll, verdict.line);
    return verdict;
  }

  /** The decision to take one of the rows of the last `decide`. */
  verdictFor(rule: CompiledRule, row: number, roll: number, manner: Manner): Verdict {
    const { scoring } = this;
    const option = scoring.options[row];
    const verdict = this.verdict(option, roll, rule, manner.holdFrom);
    verdict.score = scoring.scores[row];
    if (rule.set.length > 0) verdict.extras.writes = this.writes(rule, option);
    if (manner.speak && (rule.lines.length > 0 || rule.score.speaks)) {
      verdict.line = speak({ rule, option }, this.program.frame, scoring, this.draw.ruleCount, roll, manner.lastSpoken);
      verdict.say = verdict.line?.text;
    }
    return verdict;
  }

  /** The held decision again, unless its time is up, the game no longer offers it or its target has fallen. */
  keep(now: number, interval: number, roll: number): Verdict | undefined {
    const { held } = this.program.frame.mind;
    if (!held || now < held.from || now >= held.from + interval) return undefined;
    const signatures = signaturesOf(this.program.frame);
    const option = new Offers(signatures).take(held) ?? this.likeOf(held, signatures);
    if (option === undefined || this.hasLivingTarget(option) !== held.hadLivingTarget) return undefined;
    const verdict = this.verdict(option, roll, undefined);
    verdict.rule = held.rule;
    verdict.extras.isKept = true;
    return verdict;
  }

  /** An option that differs from the held one only in its numbers. It may be another, so it must pass the rule's conditions. */
  private likeOf(held: Held, signatures: readonly string[]): number | undefined {
    const { frame, rules } = this.program;
    const option = new Offers(signatures, roughly).take(held);
    if (option === undefined) return undefined;
    const conditions = rules.find(({ name }) => name === held.rule)?.conditions ?? [];
    try {
      return conditions.every(({ column }) => column.holds(column.slotFor(frame, option))) ? option : undefined;
    } catch {
      // Deciding anew meets the same fault, and says where it lies.
      return undefined;
    }
  }

  private hasLivingTarget(option: number): boolean {
    return this.program.frame.aimedAt(STANDINGS.units, option >> 5, 1 << option) !== 0;
  }

  /** The decision to take any option, or with −1 none. */
  verdict(index: number, roll: number, rule: CompiledRule | undefined, holdFrom?: number): Verdict {
    const { frame } = this.program;
    const { table, self } = frame;
    if (index < 0) return new Verdict(self, undefined, -1, roll, undefined, undefined, frame.gameTurn);
    const option = table.optionAt(index);
    const verdict = new Verdict(
      self,
      option,
      index,
      roll,
      rule,
      table.kinds[table.actionSlots[index]].id,
      frame.gameTurn,
    );
    if (holdFrom === undefined) return verdict;
    const signature = signatureOf(frame, option);
    verdict.extras.held = {
      from: holdFrom,
      index,
      rule: verdict.rule,
      signature,
      hadLivingTarget: this.hasLivingTarget(index),
    };
    return verdict;
  }

  private fallback(): number {
    const { count, kinds, actionSlots } = this.program.frame.table;
    for (let option = 0; option < count; option++) {
      if (kinds[actionSlots[option]].isFallback && !this.scoring.isRefused(option)) return option;
    }
    return -1;
  }

  private refusedMasks(refusals: readonly Decision[]): Int32Array {
    const { frame } = this.program;
    const masks = new Int32Array(frame.blockCount);
    if (refusals.length > frame.table.count + SPARE_REFUSALS) return masks.fill(-1);
    const sightings = refusals.flatMap(({ option, index }) =>
      option ? { signature: signatureOf(frame, option), index } : [],
    );
    for (const option of findRefused(frame, sightings)) masks[option >> 5] |= 1 << option;
    return masks;
  }

  private writes(rule: CompiledRule, option: number): [string, Remembered][] {
    const { frame } = this.program;
    return rule.set.map(([name, column]) => {
      try {
        const slot = column.slotFor(frame, option);
        const value = column.get(slot);
        const isUnit = isObject(value) || (column.type === "unit" && value !== undefined);
        if (!isUnit) return [name, (value ?? null) as Remembered];
        if (frame.table.findUnit(value) === 0) throw column.mismatch(slot, "something that memory can hold");
        return [name, { unit: frame.binding.keyOf(value) }];
      } catch (error) {
        throw ruleError({ rule, column, block: option >> 5, mask: 1 << option }, frame, error);
      }
    });
  }
}
