/**
 * Prints a step as `score.ts` interprets it, bound to one turn's buffers. Each fact reader then has a call site of its
 * own, where the JavaScript engine can inline it. As in `nodes.ts`, the text holds nothing from a brain or a game.
 */
import type { ProgramRule, Step } from "../program.js";
import { isSpent, scorePreferred } from "../score.js";
import { NodePrinter } from "./nodes.js";

/** Adds rows to the turn's. It gives up, and returns false, where a buffer is too small or a score is not finite. */
export type GeneratedScoring = () => boolean;

export class StepPrinter extends NodePrinter {
  generate(step: Step): GeneratedScoring | undefined {
    const flags = `refused = turn.refused, isBestOnly = ${this.k(this.turn.rows)}.isBestOnly === true`;
    return this.finish(`return ${this.step(step, flags)};`);
  }

  /** A function. `flags` defines `refused` and `isBestOnly`. */
  protected step({ rules }: Step, flags: string): string {
    const { k, turn } = this;
    const { rows, program } = turn;
    this.locals = new Set();
    const body = rules.map((rule) => this.rule(rule)).join(program.isOrdered ? "if (row > before) break rules;" : "");
    return `function step() {
      const now = ${k(turn.clock)}.now, self = ${k(turn.units)}.self, it = 0, before = ${k(rows)}.count, ${flags};
      ${[...this.locals].map((name) => `let ${name} = NaN;`).join(" ")}
      let found, row = before, floor = ${program.isOrdered ? 0 : `row > 0 && isBestOnly ? ${k(rows.scores)}[row - 1] : 0`};
      rules: { ${body} }
      ${k(rows)}.count = row;
      return true;
    }`;
  }

  private rule(rule: ProgramRule): string {
    const { k } = this;
    const { rows } = this.turn;
    const preferring = `${k(rows)}.count = row; ${k(scorePreferred)}(${k(rule)}, first, turn); row = ${k(rows)}.count;`;
    return `{ const first = row; ${this.overBatches(rule)} ${rule.preferring ? preferring : ""} }`;
  }

  protected overBatches(rule: ProgramRule): string {
    const { claimed, claimedCounts } = this.turn.options;
    return `for (let index = 0; index < ${this.k(claimedCounts)}[${rule.index}]; index++)
      ${this.batch(rule, `${this.k(claimed[rule.index])}[index]`, this.overOptions(rule))}`;
  }

  protected batch(rule: ProgramRule, batch: string, loop: string): string {
    const unlessSpent = rule.isLimited ? `if (!${this.k(isSpent)}(${this.k(rule)}, batch, turn))` : "";
    return `{ const batch = ${batch}; ${unlessSpent} { ${loop} } }`;
  }

  /** The loop over the options of `batch`. */
  protected overOptions(rule: ProgramRule): string {
    const { k } = this;
    const { options, rows, clock } = this.turn;
    return `
      if (batch.end < 0) ${k(options)}.list(batch);
      const { start, end, slot: action } = batch;
      if (${k(clock)}.growths !== ${clock.growths} || row + end - start > ${rows.scores.length}) return false;
      for (let option = start; option < end; option++) {
        if (refused !== undefined && refused[option]) continue;
        const target = ${k(options.targetSlots)}[option], cell = ${k(options.cellSlots)}[option];
        ${this.option(rule, "")}
      }`;
  }

  /** As `runPass`. `onLive` comes before a row is added. */
  protected option(rule: ProgramRule, onLive: string): string {
    const { k } = this;
    const { rows, program } = this.turn;
    const { tests, batchTests, weight, value } = rule.preferring ?? rule.scoring;
    const add = `${onLive} ${k(rows.rules)}[row] = ${rule.index}; ${k(rows.options)}[row] = option; ${k(rows.scores)}[row++] =`;
    const passing = tests
      .map((test, at) => `if (!${this.holds(test)}) ${at > 0 && at <= batchTests ? "break" : "continue"};`)
      .join("\n");
    if (!weight) return `${passing} ${add} ${this.number(value)};`;
    return `${passing}
      const scale = ${this.weight(weight)}; if (scale === 0) continue;
      ${this.result(value)}
      const score = scale${program.model.strategy?.size ? " * batch.claim.strategy" : ""} * result;
      if (!(score <= floor)) {
        if (!(score < Infinity)) return false;
        ${add} score; if (isBestOnly) floor = score;
      }`;
  }
}
