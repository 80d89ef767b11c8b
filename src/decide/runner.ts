/** What running a program keeps from one decision to the next, so that the program itself never changes. */
import type { Claim } from "./claims.js";
import { host, isWorthGenerating } from "./generate/host.js";
import { LayoutPrinter } from "./generate/layout.js";
import { type GeneratedScoring, StepPrinter } from "./generate/steps.js";
import type { LayoutCode } from "./options.js";
import type { Program, Step } from "./program.js";
import { scoreAll, scoreStep } from "./score.js";
import { Turn } from "./turn.js";

/** A fact may ask for a decision of its own. This deep, it is asking for ever. */
const MOST_NESTED = 64;
/** A turn is replaced before its clock passes this, so that stamps stay small whole numbers. */
const LAST_TIME = 1 << 29;
/** So many lists of actions get code of their own, if they are no longer than this. */
const [MOST_LAYOUTS, LONGEST_LAYOUT] = [8, 32];

/** In place of a failure, where generated code has done its work. */
const DONE = { error: undefined };

interface Work<Code> {
  runs: number;
  code: Code | undefined;
}

/** The code that is bound to a turn's buffers, until one of them grows. */
class Generated {
  readonly growths: number;
  private readonly steps: Work<GeneratedScoring>[];
  private readonly layouts: (Work<LayoutCode> & { readonly claims: readonly Claim[] })[] = [];

  constructor(readonly turn: Turn) {
    this.growths = turn.clock.growths;
    this.steps = turn.program.ranks.flat().map(() => ({ runs: 0, code: undefined }));
  }

  ofStep(step: Step): GeneratedScoring | undefined {
    const work = this.steps[step.index];
    if (work.code === undefined && isWorthGenerating(work.runs++))
      work.code = new StepPrinter(this.turn).generate(step);
    return work.code;
  }

  ofLayout(): LayoutCode | undefined {
    const { layouts, turn } = this;
    const { batches, batchCount } = turn.options;
    let work = layouts.find(
      ({ claims }) => claims.length === batchCount && claims.every((claim, at) => claim === batches[at].claim),
    );
    if (!work && layouts.length < MOST_LAYOUTS && batchCount <= LONGEST_LAYOUT) {
      work = { runs: 0, code: undefined, claims: batches.slice(0, batchCount).map(({ claim }) => claim) };
      layouts.push(work);
    }
    if (work && !work.code && isWorthGenerating(work.runs++)) work.code = new LayoutPrinter(turn).generateAll();
    return work?.code;
  }
}

export class Runner {
  /** A decision inside another, as in a search, uses the next level. */
  private readonly levels: Generated[] = [];
  private depth = 0;
  /** A kit's brains are large, and its units' actions various, so code for each list would not repay itself. */
  private readonly hasLayouts: boolean;

  constructor(readonly program: Program) {
    const { game, byAction } = program.binding;
    this.hasLayouts = !program.hasChances && !(game.options && byAction);
  }

  /** A blank turn. Call `release` when done with it. */
  take(params: readonly number[]): Turn {
    const { levels, depth } = this;
    if (depth === levels.length || levels[depth].turn.clock.now > LAST_TIME) this.makeLevel();
    const { turn } = levels[this.depth++];
    turn.reset(params);
    return turn;
  }

  release(): void {
    this.depth--;
  }

  /** Gives rows to the turn that was taken last: by code for its list of actions if there is any, or else step by step. */
  score(turn: Turn): void {
    const { options } = turn;
    const generated = this.generated();
    // Code for a list of actions asks for their targets itself.
    const isUsable = this.hasLayouts === true && (options.count === 0 || turn.binding.byAction === undefined);
    if (generated !== undefined && isUsable) options.layout ??= generated.ofLayout();
    if (generated === undefined || !isUsable || options.layout === undefined) scoreAll(turn, this.scoreStep);
    else {
      const failure = attempt(options.layout.score, turn);
      if (failure !== DONE) this.rescore(turn, failure);
    }
  }

  private rescore(turn: Turn, failure: Turn["failure"]): void {
    turn.options.unlist();
    turn.whileFailing(failure, () => scoreAll(turn, this.scoreStep));
  }

  private readonly scoreStep = (step: Step, turn: Turn): void => {
    const code = turn.failure ? undefined : this.generated()?.ofStep(step);
    const failure = code && attempt(code, turn);
    if (failure === undefined) scoreStep(step, turn);
    else if (failure !== DONE) turn.whileFailing(failure, () => scoreStep(step, turn));
  };

  private generated(): Generated | undefined {
    if (host.mode === "never") return undefined;
    const level = this.levels[this.depth - 1];
    if (level.growths === level.turn.clock.growths) return level;
    level.turn.options.layout = undefined;
    this.levels[this.depth - 1] = new Generated(level.turn);
    return this.levels[this.depth - 1];
  }

  private makeLevel(): void {
    if (this.depth === MOST_NESTED)
      throw new RangeError(`Facts may ask for decisions up to ${MOST_NESTED} deep. Does one ask for its own?`);
    this.levels[this.depth] = new Generated(new Turn(this.program));
  }
}

/**
 * Runs generated code. If it gives up or throws, its rows are taken back, and the interpreter must go over the same
 * ground. After a throw it finds the place and words the error, from the facts that were read.
 */
function attempt(code: GeneratedScoring, { rows }: Turn): Turn["failure"] {
  const { count } = rows;
  let failure: Turn["failure"];
  try {
    if (code() === true) return DONE;
  } catch (error) {
    failure = { error };
  }
  rows.count = count;
  return failure;
}
