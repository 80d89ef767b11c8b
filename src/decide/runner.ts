/** What running a program keeps from one decision to the next, so that the program itself never changes. */
import { CodeCache } from "./generate/cache.js";
import { host } from "./generate/host.js";
import type { GeneratedScoring } from "./generate/steps.js";
import type { Program, Step } from "./program.js";
import { scoreAll, scoreStep } from "./score.js";
import { Turn } from "./turn.js";

/** A fact may ask for a decision of its own. This deep, it is asking for ever. */
const MOST_NESTED = 64;
/** A turn is replaced before its clock passes this, so that stamps stay small whole numbers. */
const LAST_TIME = 1 << 29;
/** In place of a failure, where generated code has done its work. */
const DONE = { error: undefined };

export class Runner {
  /** Each has a turn. A decision inside another, as in a search, uses the next level. */
  private readonly levels: CodeCache[] = [];
  private depth = 0;

  constructor(readonly program: Program) {}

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
    const code = host.mode === "never" ? undefined : this.levels[this.depth - 1].ofLayout();
    if (code === undefined) scoreAll(turn, this.scoreStep);
    else {
      const failure = attempt(code, turn);
      if (failure !== DONE) this.rescore(turn, failure);
    }
  }

  private rescore(turn: Turn, failure: Turn["failure"]): void {
    turn.options.unlist();
    turn.whileFailing(failure, () => scoreAll(turn, this.scoreStep));
  }

  private readonly scoreStep = (step: Step, turn: Turn): void => {
    const code = host.mode === "never" || turn.failure ? undefined : this.levels[this.depth - 1].ofStep(step);
    const failure = code && attempt(code, turn);
    if (failure === undefined) scoreStep(step, turn);
    else if (failure !== DONE) turn.whileFailing(failure, () => scoreStep(step, turn));
  };

  private makeLevel(): void {
    if (this.depth === MOST_NESTED)
      throw new RangeError(`Facts may ask for decisions up to ${MOST_NESTED} deep. Does one ask for its own?`);
    this.levels[this.depth] = new CodeCache(new Turn(this.program));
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
