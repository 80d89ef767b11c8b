/** options → conditions → scores → pick → decision, explanation and spoken line. It changes nothing but its own buffers. */
import { isObject } from "./binding.js";
import { slotForOption } from "./column.js";
import { type Decision, Verdict } from "./decision.js";
import { Draw } from "./draw.js";
import { Explainer } from "./explain.js";
import { ruleError } from "./failure.js";
import { STANDINGS } from "./frame.js";
import type { Id } from "./game.js";
import type { Held, Mind, Remembered } from "./mind.js";
import type { CompiledRule, Program } from "./program.js";
import { findAgain, signatureOf } from "./recognise.js";
import { Scoring } from "./scoring.js";
import { speak } from "./speak.js";

/** However a game changes its options between refusals, the turn ends after this many more than it has options. */
const SPARE_REFUSALS = 100;

export interface Manner {
  readonly explain: boolean;
  readonly speak: boolean;
  readonly lastSpoken: string | undefined;
  readonly without: readonly Decision[] | undefined;
}

export class Pipeline {
  /** Set while it decides, so that a fact which asks for a decision of its own is given other buffers. */
  isBusy = false;
  readonly scoring: Scoring;
  private readonly draw: Draw;
  private gameTurn: Id | undefined = undefined;

  constructor(readonly program: Program) {
    this.scoring = new Scoring(program);
    this.draw = new Draw(program, this.scoring);
  }

  /** Reads the units and options. */
  begin(state: unknown, unit: unknown, mind: Mind): void {
    const { frame } = this.program;
    this.gameTurn = frame.binding.game.turn?.(state, unit);
    frame.begin(state, unit, mind, mind.turnAt(this.gameTurn));
  }

  decide(roll: number, manner: Manner): Verdict {
    const { program, scoring, draw } = this;
    const { frame } = program;
    const explainer = manner.explain ? new Explainer(program, scoring) : undefined;
    scoring.listener = explainer?.onRejected;
    scoring.refused = manner.without?.length ? this.refusedMasks(manner.without) : undefined;
    scoring.begin();
    draw.run(roll, explainer?.onStretch);

    const { rule, row } = draw;
    const option = rule ? scoring.options[row] : this.fallback();
    const verdict = this.verdict(option, roll, rule);
    if (rule) {
      verdict.score = scoring.scores[row];
      if (rule.set.length > 0) verdict.extras.writes = this.writes(rule, option);
      if (manner.speak && (rule.lines.length > 0 || rule.score.speaks)) {
        verdict.line = speak({ rule, option }, frame, scoring, draw.ruleCount, roll, manner.lastSpoken);
        verdict.say = verdict.line?.text;
      }
    }
    if (explainer) verdict.explanation = explainer.finish(draw, option, this.fallback(), roll, verdict.line);
    return verdict;
  }

  /** What it takes to keep `verdict` from the time `from` on. */
  hold({ option, index, rule }: Verdict, from: number): Held | undefined {
    return (
      option && {
        from,
        index,
        rule,
        signature: signatureOf(this.program.frame, option),
        hadLivingTarget: this.hasLivingTarget(index),
      }
    );
  }

  /** The held decision again, unless the game no longer offers it or its target has fallen. */
  keep(held: Held, roll: number): Verdict | undefined {
    const [option] = findAgain(this.program.frame, [held]);
    if (option === undefined || this.hasLivingTarget(option) !== held.hadLivingTarget) return undefined;
    const verdict = this.verdict(option, roll, undefined);
    verdict.rule = held.rule;
    verdict.extras.isKept = true;
    return verdict;
  }

  private hasLivingTarget(option: number): boolean {
    return this.program.frame.aimedAt(STANDINGS.units, option >> 5, 1 << option) !== 0;
  }

  private verdict(option: number, roll: number, rule: CompiledRule | undefined): Verdict {
    const { table, self } = this.program.frame;
    if (option < 0) return new Verdict(self, undefined, -1, roll, undefined, undefined, this.gameTurn);
    return new Verdict(
      self,
      table.optionAt(option),
      option,
      roll,
      rule,
      table.kinds[table.actionSlots[option]].id,
      this.gameTurn,
    );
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
    for (const option of findAgain(frame, sightings)) masks[option >> 5] |= 1 << option;
    return masks;
  }

  private writes(rule: CompiledRule, option: number): [string, Remembered][] {
    const { frame } = this.program;
    return rule.set.map(([name, column]) => {
      try {
        const slot = slotForOption(column, frame, option);
        const value = column.get(slot);
        if (!isObject(value)) return [name, (value ?? null) as Remembered];
        if (frame.table.findUnit(value) === 0) throw column.mismatch(slot, "something that memory can hold");
        return [name, { unit: frame.binding.keyOf(value) }];
      } catch (error) {
        throw ruleError({ rule, column, block: option >> 5, mask: 1 << option }, frame, error);
      }
    });
  }
}
