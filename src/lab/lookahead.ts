/** A brain that must look ahead cannot do so on a situation, nor in a game that cannot be copied. */
import type { Fault } from "../brain/fault.js";
import type { LoadedBrain, Setting } from "../decide/compile/load.js";

export const NEEDS_A_GAME = "which needs a running game. To see what it chooses without that, add --no-lookahead";

/** `reason` ends the sentence "this brain looks ahead, …". */
export function lookaheadFaults(brain: LoadedBrain, { difficulty, personality }: Setting, reason: string): Fault[] {
  const { lookahead } = brain.at(difficulty, personality).program;
  return lookahead && !lookahead.optional ? [lookahead.place.fault(`this brain looks ahead, ${reason}`, "key")] : [];
}
