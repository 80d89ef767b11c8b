/** What the page shows of a battle. It is all plain data, so it can come from a worker or from a file. */
import type { AgentSave, Explanation, Id, Outcome, SituationData, Team } from "turnwise";
import type { PlainValue } from "turnwise/inspect";
import type { BoardPicture, Way } from "../worker/picture.js";

/** A unit's facts. Only `id` is sure to be there. */
export interface Character extends Readonly<Record<string, unknown>> {
  readonly id: Id;
}

export interface Turn {
  readonly situation: SituationData;
  /** Gives the same roll and lines as the agent in the battle has. */
  readonly agent?: AgentSave;
  readonly side: number;
  readonly ways?: ReadonlyMap<number, Way>;
  /** The game gives this unit another brain than its side's. */
  readonly hasOwnBrain?: boolean;
}

/** A battle just before one decision, or at its end. */
export interface Moment {
  readonly cast: readonly Character[];
  readonly teams: readonly Team[];
  readonly board?: BoardPicture;
  readonly turn?: Turn;
  readonly outcome?: Outcome;
}

/** What was done at a moment. */
export interface Played {
  /** Its place among the situation's options, or −1 for nothing. */
  readonly option: number;
  readonly rule?: string | null;
  readonly say?: string;
  /** Only of a decision that looked ahead, which a situation cannot work out again. */
  readonly lookahead?: Explanation;
}

export function momentOf(situation: SituationData): Moment {
  const cast = situation.units ?? [{ id: situation.self }];
  return { cast, teams: [...new Set(cast.map(({ team }) => team as Team))], turn: { situation, side: 0 } };
}

/** A fact as the user would have it, to ask "what if". */
export interface Supposition {
  /** Missing for a fact of the world. */
  readonly unit?: Id;
  readonly fact: string;
  readonly value: PlainValue;
}
