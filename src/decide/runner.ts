/** What running a program keeps from one decision to the next, so that the program itself never changes. */
import { GeneratedCode, host } from "./generate.js";
import type { Program, Step } from "./program.js";
import { scoreStep } from "./score.js";
import { Turn } from "./turn.js";

/** A fact may ask for a decision of its own. This deep, it is asking for ever. */
const MOST_NESTED = 64;
/** A turn is replaced before its clock passes this, so that stamps stay small whole numbers. */
const LAST_TIME = 1 << 29;
/** Code is generated for so many of a game's lists of actions, and once more for all the rest. */
const MOST_LAYOUTS = 8;

/** A turn, and the code that is bound to its buffers. */
interface Level {
  readonly turn: Turn;
  readonly byLayout: Map<string | undefined, GeneratedCode>;
  latest: GeneratedCode | undefined;
}

export class Runner {
  /** A decision inside another, as in a search, uses the next level. */
  private readonly levels: Level[] = [];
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

  /** Adds the step's rows to the turn that was taken last: by generated code if there is any, or else by the interpreter. */
  score(step: Step, turn: Turn): void {
    const code = host.mode === "never" ? undefined : codeFor(this.levels[this.depth - 1]);
    const generated = code && (code.steps[step.index] ?? code.generate(step));
    const { count } = turn.rows;
    const listed = turn.options.count;
    let failure: Turn["failure"];
    try {
      if (generated?.()) return;
    } catch (error) {
      failure = { error };
    }
    turn.rows.count = count;
    if (generated && code?.layout !== undefined) turn.options.unlistFrom(listed);
    // After a throw, the interpreter finds the place and words the error, from the facts that were read.
    if (failure) rescore(step, turn, failure);
    else scoreStep(step, turn);
  }

  private makeLevel(): void {
    if (this.depth === MOST_NESTED)
      throw new RangeError(`Facts may ask for decisions up to ${MOST_NESTED} deep. Does one ask for its own?`);
    this.levels[this.depth] = { turn: new Turn(this.program), byLayout: new Map(), latest: undefined };
  }
}

function rescore(step: Step, turn: Turn, failure: Turn["failure"]): void {
  turn.whileFailing(failure, () => scoreStep(step, turn));
}

function codeFor(level: Level): GeneratedCode {
  const { turn, byLayout, latest } = level;
  const layout = turn.options.isListed ? undefined : turn.options.layout;
  if (latest?.growths !== turn.clock.growths) byLayout.clear();
  else if (latest.layout === layout) return latest;
  const key = byLayout.has(layout) || byLayout.size < MOST_LAYOUTS ? layout : undefined;
  level.latest = byLayout.get(key) ?? new GeneratedCode(turn, key);
  byLayout.set(key, level.latest);
  return level.latest;
}
