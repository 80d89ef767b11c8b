/**
 * Prints all of a decision's scoring for one list of actions, the turn's present one. Which rule claims which action is
 * then settled in the text, which saves a third of a small decision's time.
 */
import { isClaimFor } from "../claims.js";
import { type Batch, type LayoutCode, UNLISTED } from "../options.js";
import type { ProgramRule } from "../program.js";
import { StepPrinter } from "./steps.js";

/** A rule that claims more actions than this loops over them, and is not printed again for each. */
const MOST_UNROLLED = 4;

export class LayoutPrinter extends StepPrinter {
  generateAll(): LayoutCode | undefined {
    const { k, turn } = this;
    const { ranks } = turn.program;
    const flags = `refused = undefined, isBestOnly = ${turn.rows.isBestOnly}`;
    const steps = ranks.flat().map((step) => `const step${step.index} = ${this.step(step, flags)};`);
    const calls = ranks.map((rank) => rank.map(({ index }) => `if (!step${index}()) return false;`).join(" "));
    return this.finish(`${steps.join("\n")}
      function score() {
        if (turn.refused !== undefined || ${k(turn.rows)}.isBestOnly !== ${turn.rows.isBestOnly}) return false;
        ${calls.join(`if (${k(turn.rows)}.count > 0) return true;`)}
        return true;
      }
      return { score, takes: ${this.takes()} };`);
  }

  /** As `Options.setBatch`, for actions that are all as they were. */
  private takes(): string {
    const { k } = this;
    const { options, binding } = this.turn;
    const checks = options.batches.slice(0, options.batchCount).map((batch) => {
      const { claim } = batch;
      const isPlain = `action != null && ${k(binding.actionId)}(action) === ${k(claim)}.givenId && ${k(binding.actionTags)}(action) == null`;
      return `action = actions[${batch.index}];
        if (!(${claim.tags.length === 0 ? `${isPlain} ||` : ""} ${k(isClaimFor)}(${k(claim)}, action, ${k(binding)}))) return false;
        if (${k(batch)}.action !== action) ${k(batch)}.action = action;
        ${k(batch)}.end = ${UNLISTED};`;
    });
    return `(actions) => { let action; if (actions.length !== ${checks.length}) return false; ${checks.join("\n")} return true; }`;
  }

  protected override overBatches(rule: ProgramRule): string {
    const { options, binding } = this.turn;
    const batches = options.claimed[rule.index].slice(0, options.claimedCounts[rule.index]);
    if (batches.length > MOST_UNROLLED) return super.overBatches(rule);
    const loops = batches.map((batch) => {
      const isOwn = binding.byAction && batch.claim.rules.length === 1 && !batch.claim.isFallback;
      return this.batch(rule, this.k(batch), isOwn ? this.overTargets(rule, batch) : this.overOptions(rule));
    });
    return loops.join("\n");
  }

  /** A batch that no other rule claims is scored straight from `targetsOf`, and only its live options are noted down. */
  private overTargets(rule: ProgramRule, { index }: Batch): string {
    const { k } = this;
    const { options, rows, units, clock, binding } = this.turn;
    const note = `${k(options.targetSlots)}[option] = target; ${k(options.batchNumbers)}[option] = ${index};`;
    this.readsOption = false;
    const scoring = this.option(rule, note);
    return `
      const targets = ${k(binding.game)}.targetsOf(turn.state, turn.self, batch.action), action = ${index}, cell = 0;
      const start = batch.start = ${k(options)}.count, count = Array.isArray(targets) ? targets.length : 1 << 30;
      if (start + count > ${options.targetSlots.length} || row + count > ${rows.scores.length}) return false;
      for (let at = 0, target = self; at < count; at++) {
        const unit = targets[at], option = start + at;
        if (++target >= ${k(units)}.count || ${k(units.all)}[target] !== unit) {
          target = ${k(units)}.slotOfTarget(unit);
          if (${k(clock)}.growths !== ${clock.growths}) return false;
        }
        ${this.readsOption ? note : ""} ${scoring}
      }
      batch.end = ${k(options)}.count = start + count;`;
  }
}
