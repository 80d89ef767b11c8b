/**
 * The fast path: a step of a program as one JavaScript function, bound to one turn's buffers. Each fact reader then has
 * a call site of its own, where the JavaScript engine can inline it. As in `print.ts`, the text holds nothing from a brain
 * or a game.
 */
import type { Batch } from "./options.js";
import { Printer } from "./print.js";
import type { ProgramRule, Step } from "./program.js";
import { isSpent, scorePreferred } from "./score.js";
import type { Turn } from "./turn.js";

/** Adds a step's rows, as `scoreStep` does. It gives up, and returns false, where a buffer is too small or a score is not finite. */
export type GeneratedStep = () => boolean;

export type CodeGeneration = "auto" | "always" | "never";

/** How often a step is interpreted first. Generating it costs about as much as that. */
const RUNS_BEFORE = { auto: 200, always: 0, never: Infinity };

/** A rule that claims more actions than this loops over them, and is not printed again for each. */
const MOST_UNROLLED = 4;

export const host = { mode: "auto" as CodeGeneration, isForbidden: false, functionsMade: 0 };

/**
 * Sets when the engine generates code with `new Function`: once a rule has run often ("auto", the default), from the
 * first decision, or never. Decisions are the same in each case.
 */
export function setCodeGeneration(when: CodeGeneration): void {
  if (!Object.hasOwn(RUNS_BEFORE, when)) throw new TypeError('setCodeGeneration takes "auto", "always" or "never".');
  host.mode = when;
}

/** Steps for one turn's buffers, as they are now. With a `layout`, they serve only that list of actions. */
export class GeneratedCode {
  readonly growths: number;
  readonly steps: (GeneratedStep | undefined)[];
  private readonly runs: number[];

  constructor(
    private readonly turn: Turn,
    readonly layout: string | undefined,
  ) {
    this.growths = turn.clock.growths;
    this.steps = turn.program.ranks.flat().map(() => undefined);
    this.runs = this.steps.map(() => 0);
  }

  /** The step as a function, if it has earned one and the host allows it. */
  generate(step: Step): GeneratedStep | undefined {
    if (host.isForbidden || this.runs[step.index]++ < RUNS_BEFORE[host.mode]) return undefined;
    const printer = new StepPrinter(this.turn, this.layout !== undefined);
    const text = printer.step(step);
    try {
      this.steps[step.index] = new Function("table", text)([...printer.table.keys()]);
    } catch (error) {
      // A syntax error would be our own mistake. Hosts refuse with errors of several other kinds.
      if (error instanceof SyntaxError) throw error;
      host.isForbidden = true;
    }
    return this.steps[step.index];
  }
}

class StepPrinter extends Printer {
  constructor(
    turn: Turn,
    private readonly knowsActions: boolean,
  ) {
    super(turn);
  }

  step({ rules }: Step): string {
    const { k, turn } = this;
    const { rows, program } = turn;
    const body = `
      const now = ${k(turn.clock)}.now, self = ${k(turn.units)}.self, refused = turn.refused;
      const isBestOnly = ${k(rows)}.isBestOnly === true, before = ${k(rows)}.count;
      let found, row = before, floor = ${program.isOrdered ? 0 : `row > 0 && isBestOnly ? ${k(rows.scores)}[row - 1] : 0`};
      rules: { ${rules.map((rule) => this.rule(rule)).join(program.isOrdered ? "if (row > before) break rules;" : "")} }
      ${k(rows)}.count = row;
      return true;`;
    const declarations = [`const turn = ${k(turn)};`, ...this.functions.values()];
    // Engines share what they learn among functions with the same text, which would undo the inlining.
    return `"use strict"; // ${host.functionsMade++}
      ${[...this.table.values()].map((index) => `const k${index} = table[${index}];`).join(" ")}
      ${declarations.join("\n")}
      return function step() { ${[...(this.locals ?? [])].map((name) => `let ${name} = NaN;`).join(" ")} ${body} };`;
  }

  private rule(rule: ProgramRule): string {
    const { k, turn } = this;
    const { rows, options } = turn;
    const unlessSpent = rule.isLimited ? `if (!${k(isSpent)}(${k(rule)}, batch, turn))` : "";
    const batches = options.claimed[rule.index];
    const loops =
      this.knowsActions && options.claimedCounts[rule.index] <= MOST_UNROLLED
        ? batches
            .slice(0, options.claimedCounts[rule.index])
            .map((batch) => `{ const batch = ${k(batch)}; ${unlessSpent} { ${this.overTargets(rule, batch)} } }`)
        : [
            `for (let index = 0; index < ${k(options.claimedCounts)}[${rule.index}]; index++) {
              const batch = ${k(batches)}[index]; ${unlessSpent} { ${this.overOptions(rule)} }
            }`,
          ];
    const preferring = `${k(rows)}.count = row; ${k(scorePreferred)}(${k(rule)}, first, turn); row = ${k(rows)}.count;`;
    return `{ const first = row; ${loops.join("\n")} ${rule.preferring ? preferring : ""} }`;
  }

  /** The loop over the options of `batch`. */
  private overOptions(rule: ProgramRule): string {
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

  /** A batch that no other rule claims is scored straight from `targetsOf`, and only its live options are noted down. */
  private overTargets(rule: ProgramRule, { claim, index }: Batch): string {
    if (claim.rules.length > 1 || claim.isFallback) return this.overOptions(rule);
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

  /** As `runPass`. `onLive` comes before a row is added. */
  private option(rule: ProgramRule, onLive: string): string {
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
