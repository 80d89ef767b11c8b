/** The moves that a brain proposes, and finding one of them again in a copy of the state. */
import type { Binding } from "../decide/binding.js";
import type { CompiledRule } from "../decide/compile/program.js";
import type { Verdict } from "../decide/decision.js";
import { SLACK } from "../decide/draw.js";
import type { GameOption, OptionBuffer } from "../decide/game.js";
import { isObject } from "../decide/likeness.js";
import type { Manner, Pipeline } from "../decide/pipeline.js";
import { detailsOf, placeOf } from "../decide/recognise.js";

/** The brain's own choice, then its best other options: from the rules that vied for the turn, and `within` the best. */
export function propose(pipeline: Pipeline, own: Verdict, most: number, manner: Manner): Verdict[] {
  const { scoring, draw, program } = pipeline;
  const { live, options, scores } = scoring;
  const rows: { readonly rule: CompiledRule; readonly row: number }[] = [];
  for (const rule of program.isOrdered ? (draw.rule ? [draw.rule] : []) : live.slice(0, draw.ruleCount)) {
    for (let row = rule.firstRow; row < rule.endRow; row++) rows.push({ rule, row });
  }
  rows.sort((a, b) => scores[b.row] - scores[a.row]);
  const least = program.within > 0 && rows.length > 0 ? scores[rows[0].row] * (1 - program.within) * SLACK : 0;
  const proposals = [own];
  for (const { rule, row } of rows) {
    if (proposals.length >= most || scores[row] < least) break;
    if (proposals.some(({ index }) => index === options[row])) continue;
    proposals.push(pipeline.verdictFor(rule, row, own.roll, manner));
  }
  return proposals;
}

/** The options that `proposals` leaves out. */
export function remainder(pipeline: Pipeline, proposals: readonly Verdict[]): Verdict[] {
  const { count } = pipeline.program.frame.table;
  if (proposals.length >= count) return [];
  const options = Array.from({ length: count }, (_, option) => option);
  const others = options.filter((option) => proposals.every(({ index }) => index !== option));
  return others.map((option) => pipeline.verdict(option, 0, undefined));
}

/** A unit's options with none of the pipeline's work, for moves that need no scoring. */
export class OptionList implements OptionBuffer<unknown, GameOption> {
  count = 0;
  private listed: readonly GameOption[] | undefined = undefined;
  /** The action, target and cell of each option that came through the buffer. */
  private readonly parts: unknown[] = [];

  constructor(private readonly binding: Binding) {}

  fill(state: unknown, unit: unknown): this {
    this.count = 0;
    const options = this.binding.game.options(state, unit, this);
    this.listed = options === this ? undefined : (options as readonly GameOption[]);
    if (this.listed) this.count = this.listed.length;
    return this;
  }

  add(action: unknown, target?: unknown, cell?: unknown): void {
    const { parts } = this;
    const at = 3 * this.count++;
    parts[at] = action;
    parts[at + 1] = target;
    parts[at + 2] = cell;
  }

  at(index: number): GameOption | undefined {
    if (index < 0 || index >= this.count) return undefined;
    const { parts, listed } = this;
    return listed
      ? listed[index]
      : { action: parts[3 * index], target: parts[3 * index + 1], cell: parts[3 * index + 2] };
  }

  /**
   * The option that `verdict` chose in another copy of the state, if this copy offers it. Options with one action,
   * target and cell are told apart by their other fields or, failing that, by their place.
   */
  find({ option, index }: Verdict): GameOption | undefined {
    let nearest: GameOption | undefined;
    for (let step = 0; option && step < this.count; step++) {
      const other = this.at((index + step) % this.count) as GameOption;
      if (!this.areAlike(option, other)) continue;
      const isBare = !this.listed && option.action === other.action && !isObject(option.cell);
      if (isBare || detailsOf(option) === detailsOf(other)) return other;
      nearest ??= other;
    }
    return nearest;
  }

  private keyOf(target: unknown): unknown {
    return isObject(target) ? this.binding.keyOf(target) : (target ?? undefined);
  }

  private areAlike(a: GameOption, b: GameOption): boolean {
    const { binding } = this;
    return (
      (a.action === b.action || binding.idOfAction(a.action) === binding.idOfAction(b.action)) &&
      (a.target === b.target || this.keyOf(a.target) === this.keyOf(b.target)) &&
      (a.cell === b.cell ||
        (isObject(a.cell) && isObject(b.cell) && placeOf(binding, a.cell) === placeOf(binding, b.cell)))
    );
  }
}
