/** Counts how often each step and each list of actions is run, and generates code for those that repay it. */
import type { Claim } from "../claims.js";
import type { LayoutCode } from "../options.js";
import type { Step } from "../program.js";
import type { Turn } from "../turn.js";
import { isWorthGenerating } from "./host.js";
import { LayoutPrinter } from "./layout.js";
import { type GeneratedScoring, StepPrinter } from "./steps.js";

/** So many lists of actions get code of their own, if they are no longer than this. */
const [MOST_LAYOUTS, LONGEST_LAYOUT] = [8, 32];

/** A large decision counts as a further run for each so many options that its buffers hold. */
const ROOM_PER_RUN = 256;

interface Entry<Code> {
  runs: number;
  code: Code | undefined;
}

export class CodeCache {
  private growths = -1;
  private steps: Entry<GeneratedScoring>[] = [];
  private layouts: (Entry<LayoutCode> & { readonly claims: readonly Claim[] })[] = [];
  /** A kit's brains are large, and its units' actions various, so code for each list would not repay itself. */
  private readonly hasLayouts: boolean;

  constructor(readonly turn: Turn) {
    const { game, byAction } = turn.binding;
    this.hasLayouts = !turn.program.hasChances && !(game.options && byAction);
  }

  ofStep(step: Step): GeneratedScoring | undefined {
    if (this.growths !== this.turn.clock.growths) this.clear();
    const entry = this.steps[step.index];
    if (entry.code === undefined && this.hasEarnedCode(entry)) entry.code = new StepPrinter(this.turn).generate(step);
    return entry.code;
  }

  /** The whole scoring, for the turn's present list of actions. */
  ofLayout(): GeneratedScoring | undefined {
    const { options, binding, clock } = this.turn;
    // Such code asks for the targets itself, so none may have been listed yet.
    if (this.hasLayouts === false || (options.count > 0 && binding.byAction !== undefined)) return undefined;
    if (this.growths !== clock.growths) this.clear();
    options.layout ??= this.findLayout();
    return options.layout?.score;
  }

  private findLayout(): LayoutCode | undefined {
    const { layouts, turn } = this;
    const { batches, batchCount } = turn.options;
    let entry = layouts.find(
      ({ claims }) => claims.length === batchCount && claims.every((claim, at) => claim === batches[at].claim),
    );
    if (!entry && layouts.length < MOST_LAYOUTS && batchCount <= LONGEST_LAYOUT) {
      entry = { runs: 0, code: undefined, claims: batches.slice(0, batchCount).map(({ claim }) => claim) };
      layouts.push(entry);
    }
    if (entry && !entry.code && this.hasEarnedCode(entry)) entry.code = new LayoutPrinter(turn).generateAll();
    return entry?.code;
  }

  private hasEarnedCode(entry: Entry<unknown>): boolean {
    const { runs } = entry;
    entry.runs += 1 + Math.floor(this.turn.options.room / ROOM_PER_RUN);
    return isWorthGenerating(runs);
  }

  /** Code holds on to the turn's buffers, so it is of no use once one of them has grown. */
  private clear(): void {
    const { clock, program, options } = this.turn;
    this.growths = clock.growths;
    this.steps = program.ranks.flat().map(() => ({ runs: 0, code: undefined }));
    this.layouts = [];
    options.layout = undefined;
  }
}
