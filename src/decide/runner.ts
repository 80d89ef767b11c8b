/** What running a program keeps from one decision to the next, so that the program itself never changes. */
import { GeneratedCode } from "./generate.js";
import type { Program } from "./program.js";
import { Turn } from "./turn.js";

/** A fact may ask for a decision of its own. This deep, it is asking for ever. */
const MOST_NESTED = 64;
/** A turn is replaced before its clock passes this, so that stamps stay small whole numbers. */
const LAST_TIME = 1 << 29;

export class Runner {
  /** Generated code is bound to the buffers of this turn, which serves every decision but those inside another. */
  code: GeneratedCode | undefined = undefined;
  private depth = 0;

  constructor(readonly program: Program) {}

  /** A blank turn. Call `release` when done with it. */
  take(params: readonly number[]): Turn {
    const { code } = this;
    const turn = code && this.depth === 0 && code.turn.clock.now < LAST_TIME ? code.turn : this.newTurn();
    turn.reset(params);
    this.depth++;
    return turn;
  }

  release(): void {
    this.depth--;
  }

  private newTurn(): Turn {
    if (this.depth === MOST_NESTED)
      throw new RangeError(`Facts may ask for decisions up to ${MOST_NESTED} deep. Does one ask for its own?`);
    const turn = new Turn(this.program);
    if (this.depth === 0) this.code = new GeneratedCode(turn);
    return turn;
  }
}
