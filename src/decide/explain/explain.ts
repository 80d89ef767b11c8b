/** Listens to a decision being made, and writes its explanation. None of this runs unless one is asked for. */
import type { InputError } from "../../brain/fault.js";
import { showNumber } from "../../brain/wording.js";
import { firstSlot } from "../columns/slots.js";
import type { Compiled } from "../compile/expressions.js";
import { type CompiledRule, entryName, type Program } from "../compile/program.js";
import type { Draw, Stretches } from "../draw.js";
import type { Frame } from "../frame.js";
import { type Cause, type Listener, rationOf, type Scoring } from "../scoring.js";
import { eachFactor, type Row, runnerUp, swapCost } from "./compare.js";
import type { Explanation, RejectedOption, ScoredOption } from "./explanation.js";
import { labelOption, labelUnit, type OptionLabel, type PlainValue, plainValue } from "./labels.js";
import type { Line } from "./speak.js";

const TARGET_WORDS = { self: "the unit itself", ally: "a living ally", foe: "a living foe", fallen: "a fallen ally" };

type Rejection = Omit<RejectedOption, keyof OptionLabel | "rule" | "cause">;

function showPlain(value: PlainValue): string {
  if (Array.isArray(value)) return `[${value.map(showPlain).join(", ")}]`;
  return typeof value === "number" ? showNumber(value) : String(value ?? "absent");
}

/** Factors that the choice never needed may fail, and explaining must change nothing. */
function attempt(work: () => void): void {
  try {
    work();
  } catch {}
}

export class Explainer {
  private readonly frame: Frame;
  private readonly rejected: [rule: number, row: RejectedOption][] = [];
  private readonly stretches = new Map<number, { from: number; chance: number }>();
  private readonly labels: OptionLabel[] = [];

  constructor(
    private readonly program: Program,
    private readonly scoring: Scoring,
  ) {
    this.frame = program.frame;
  }

  readonly onRejected: Listener = (rule, block, mask, cause, step) => {
    for (let left = mask | 0; left !== 0; left &= left - 1) {
      const option = firstSlot(block, left);
      this.rejected.push([
        rule.index,
        { rule: rule.name, ...this.label(option), cause, ...this.rejection(rule, option, cause, step) },
      ]);
    }
  };

  readonly onStretch: Stretches = (row, from, chance) => {
    this.stretches.set(row, { from, chance });
  };

  finish(draw: Draw, chosen: number, fallback: number, roll: number, line: Line | undefined): Explanation {
    const { frame, scoring } = this;
    this.runTheRest();
    const choice = draw.rule && { rule: draw.rule, option: chosen };
    const contender = runnerUp(scoring, scoring.live, draw.ruleCount, chosen);
    const rival = contender ?? runnerUp(scoring, scoring.live, scoring.liveCount, chosen);
    const options = this.scoredOptions(draw, choice);
    const fallbackChance = this.stretches.get(-1)?.chance;
    if (fallbackChance && fallback >= 0) {
      options.push({ rule: null, ...this.label(fallback), score: 0, probability: fallbackChance, factors: {} });
    }
    const rejected = this.rejected.sort(([a, x], [b, y]) => a - b || x.option - y.option).map(([, row]) => row);
    return {
      self: labelUnit(frame, frame.table.selfSlot),
      choice: chosen < 0 ? null : { rule: choice?.rule.name ?? null, ...this.label(chosen) },
      options,
      rejected: [...rejected, ...this.unclaimed([...options, ...rejected], fallback)],
      runnerUp: options.find(({ rule, option }) => option === rival?.option && rule === rival.rule.name) ?? null,
      decidedBy: choice && contender && this.costliest(choice, contender, 1),
      roll,
      say: line?.text ?? null,
      line,
    };
  }

  private label(option: number): OptionLabel {
    this.labels[option] ??= labelOption(this.frame, option);
    return this.labels[option];
  }

  /** The rules that the pick did not need. An error in one of them is reported, not thrown. */
  private runTheRest(): void {
    const { scoring, program, frame } = this;
    const heard = new Set([
      ...this.rejected.map(([index]) => index),
      ...scoring.live.slice(0, scoring.liveCount).map(({ index }) => index),
    ]);
    for (const rule of program.rules.filter(({ index }) => !heard.has(index))) {
      try {
        scoring.run(rule);
      } catch (error) {
        const { message: reason, faults } = error as InputError;
        for (let option = 0; option < frame.table.count; option++) {
          if (!frame.table.kinds[frame.table.actionSlots[option]].rules.includes(rule.index)) continue;
          this.rejected.push([
            rule.index,
            { rule: rule.name, ...this.label(option), cause: "error", reason, fault: faults?.[0] },
          ]);
        }
      }
    }
  }

  private scoredOptions(draw: Draw, choice: Row | undefined): ScoredOption[] {
    const { live, liveCount, options, scores } = this.scoring;
    const rows: { from: number; scored: ScoredOption }[] = [];
    const reached = new Set(live.slice(0, draw.ruleCount));
    for (const rule of live.slice(0, liveCount).sort((a, b) => a.index - b.index)) {
      const passedOver = reached.has(rule)
        ? undefined
        : rule.rank < live[draw.ruleCount - 1].rank
          ? "outranked"
          : "not reached";
      for (let row = rule.firstRow; row < rule.endRow; row++) {
        const option = options[row];
        const { from = 0, chance: probability = 0 } = this.stretches.get(row) ?? {};
        const factors = this.factors(rule, option);
        const lostOn = choice && this.costliest({ rule, option }, choice, -1);
        const scored = {
          rule: rule.name,
          ...this.label(option),
          score: scores[row],
          probability,
          factors,
          lostOn,
          passedOver,
        } as const;
        rows.push({ from, scored });
      }
    }
    // The game's order, except where the draw has gathered options that the game listed apart.
    const drawn = rows.filter(({ scored }) => scored.probability > 0).sort((a, b) => b.from - a.from);
    return rows.map((row) => (row.scored.probability > 0 ? (drawn.pop() ?? row) : row).scored);
  }

  private factors(rule: CompiledRule, option: number): Record<string, number> {
    const factors: Record<string, number> = {};
    attempt(() =>
      eachFactor(rule.score, this.frame, option, (path, { value }) => {
        factors[path.map(({ name }) => name).join(".")] = Math.max(value.numberFor(this.frame, option), 0);
        return true;
      }),
    );
    return factors;
  }

  /** The single factor whose swap for `rival`'s would cost `row` most or, with a sign of −1, gain it most. */
  private costliest(row: Row, rival: Row, sign: 1 | -1): string | undefined {
    let name: string | undefined;
    let highest = 0;
    attempt(() =>
      eachFactor(row.rule.score, this.frame, row.option, (path, { factors }) => {
        const cost = factors.length > 0 ? 0 : sign * (swapCost(row, path, rival, this.frame) ?? 0);
        if (cost > highest) name = path.map((factor) => factor.name).join(".");
        highest = Math.max(highest, cost);
        return true;
      }),
    );
    return name;
  }

  private unclaimed(listed: readonly OptionLabel[], fallback: number): RejectedOption[] {
    const seen = new Set(listed.map(({ option }) => option));
    const options = Array.from({ length: this.frame.table.count }, (_, option) => option).filter(
      (option) => !seen.has(option),
    );
    return options.map((option) => {
      const cause = this.scoring.isRefused(option) ? "refused" : "unclaimed";
      const unclaimed = option === fallback ? "it is the fallback, and a rule was taken" : "no rule names this action";
      return {
        rule: null,
        ...this.label(option),
        cause,
        reason: cause === "refused" ? "the game refused it" : unclaimed,
      };
    });
  }

  private rejection(rule: CompiledRule, option: number, cause: Cause, step: Compiled | undefined): Rejection {
    const { mind, turn } = this.frame;
    const { target, prefer } = rule.model;
    const { action } = this.label(option);
    if (step) {
      const values = this.valuesIn(step, option);
      const quoted = Object.entries(values).map(([name, value]) => `${name} is ${showPlain(value)}`);
      const evidence = quoted.length > 0 ? ` (${quoted.join(", ")})` : "";
      const { text } = step.formula.expression;
      if (cause === "prefer") return { reason: `another option has the ${prefer?.end} ${text}${evidence}`, values };
      return { reason: `${text} is false${evidence}`, condition: text, values };
    }
    if (cause === "refused") return { reason: "the game refused it" };
    if (cause === "target")
      return { reason: target ? `the target is not ${TARGET_WORDS[target]}` : "the target has fallen" };
    if (cause === "score") return this.zeroScore(rule, option);
    if (rationOf(rule, action, mind, turn) === "limit") return { reason: "its limit of uses is reached" };
    const wait = (mind.uses.get(entryName(rule, action))?.readyAt ?? 0) - turn;
    return { reason: `it is cooling down, and is ready in ${wait} turn${wait === 1 ? "" : "s"}` };
  }

  private zeroScore(rule: CompiledRule, option: number): Rejection {
    const { table } = this.frame;
    if (table.kinds[table.actionSlots[option]].strategy === 0) return { reason: "its strategy weight is 0" };
    if (rule.weight.numberFor(this.frame, option) === 0) return { reason: "the rule's weight is 0" };
    let factor: string | undefined;
    for (const [name, value] of Object.entries(this.factors(rule, option))) {
      if (value === 0 && (factor === undefined || name.startsWith(`${factor}.`))) factor = name;
    }
    return factor === undefined ? { reason: "its score is 0" } : { reason: `the factor ${factor} is 0`, factor };
  }

  /** Only what has been worked out: a fact that `and` skipped stays unread. */
  private valuesIn({ mentions }: Compiled, option: number): Record<string, PlainValue> {
    const { frame } = this;
    const known = [...mentions].filter(([, column]) => column.has(column.slotOf(option)));
    return Object.fromEntries(
      known.map(([name, column]) => [name, plainValue(frame, column.get(column.slotOf(option)))]),
    );
  }
}
