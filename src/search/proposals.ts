/** The moves that a brain proposes, and finding one of them again in a copy of the state. */
import { type Binding, isObject } from "../decide/binding.js";
import type { Verdict } from "../decide/decision.js";
import type { GameOption, OptionBuffer } from "../decide/game.js";
import type { Manner, Pipeline } from "../decide/pipeline.js";
import type { CompiledRule } from "../decide/program.js";

/** The brain's own choice, then its best other options. Only rules that took part in the draw propose. */
export function propose(pipeline: Pipeline, own: Verdict, most: number, manner: Manner): Verdict[] {
  const { scoring, draw } = pipeline;
  const { live, starts, ends, options, scores } = scoring;
  const rows: { readonly rule: CompiledRule; readonly row: number }[] = [];
  for (const rule of live.slice(0, draw.ruleCount).filter((rule) => draw.gaveChanceTo(rule))) {
    for (let row = starts[rule.index]; row < ends[rule.index]; row++) rows.push({ rule, row });
  }
  rows.sort((a, b) => scores[b.row] - scores[a.row]);
  const proposals = [own];
  for (const { rule, row } of rows) {
    if (proposals.length >= most) break;
    if (proposals.some(({ index }) => index === options[row])) continue;
    proposals.push(pipeline.verdictFor(rule, row, own.roll, manner));
  }
  return proposals;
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

  /** The option that `verdict` chose in another copy of the state, if this copy offers it. */
  find({ option, index }: Verdict): GameOption | undefined {
    if (!option) return undefined;
    for (let step = 0; step < this.count; step++) {
      const other = this.at((index + step) % this.count) as GameOption;
      if (this.areAlike(option, other)) return other;
    }
    return undefined;
  }

  private areAlike(a: GameOption, b: GameOption): boolean {
    const { binding } = this;
    if (a.action !== b.action && binding.idOfAction(a.action) !== binding.idOfAction(b.action)) return false;
    for (const key in a) {
      const [ours, theirs] = [a[key as keyof GameOption], b[key as keyof GameOption]];
      if (ours === theirs || key === "action") continue;
      if (!isObject(ours) || !isObject(theirs)) return false;
      if (key === "target" && binding.keyOf(ours) !== binding.keyOf(theirs)) return false;
      if (key === "cell" && binding.cellId(ours) !== binding.cellId(theirs)) return false;
    }
    return true;
  }
}
