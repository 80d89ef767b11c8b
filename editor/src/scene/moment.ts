/** What the page shows of a battle. It is all plain data, so it can come from a worker or from a file. */
import {
  type AgentSave,
  type Explanation,
  type Id,
  loadSituation,
  type Outcome,
  type Situation,
  type SituationData,
  type Team,
} from "turnwise";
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
  /** The name of the brain that the game gives this unit, in place of its side's. */
  readonly ownBrain?: string;
  /** Where a side acts in any order: this unit, then those yet to act. */
  readonly order?: readonly Id[];
  /** By option. */
  readonly forecasts?: readonly (Forecast | undefined)[];
  /** The unit's actions that the game does not offer now, and why. */
  readonly withheld?: readonly { readonly action: string; readonly reason: string }[];
  /** The suppositions that the game has worked its options and other facts out from. */
  readonly reworked?: readonly Supposition[];
}

export interface Blows {
  /** Of each hit. Below 0, it heals. */
  readonly amount: number;
  readonly chance: number;
  readonly strikes: number;
}

export interface Forecast extends Blows {
  readonly counter?: Blows;
  readonly killChance: number;
  readonly deathChance: number;
  /** The cell that an area is aimed at. */
  readonly aim?: number;
}

/** A battle just before one decision, or at its end. */
export interface Moment {
  readonly cast: readonly Character[];
  readonly teams: readonly Team[];
  readonly board?: BoardPicture;
  readonly turn?: Turn;
  readonly outcome?: Outcome;
  /** The ids of the actions that any unit of the battle has been seen to have. */
  readonly actions?: readonly string[];
  /** The cast and the board are only what the person's side sees. */
  readonly isFogged?: boolean;
}

/** What was done at a moment. */
export interface Played {
  /** Its place among the situation's options, or −1 for nothing. */
  readonly option: number;
  readonly rule?: string | null;
  readonly say?: string;
  /** Who decided, unless that was the open brain or a person. */
  readonly player?: string;
  /** Only where the page cannot work it out again: for another brain, or for a decision that looked ahead. */
  readonly explanation?: Explanation;
}

export function momentOf(situation: SituationData, board?: BoardPicture): Moment {
  const cast = situation.units ?? [{ id: situation.self }];
  const cells = situation.options.flatMap(({ cell }) => (typeof cell === "number" ? cell : []));
  const ways = new Map(cells.map((cell) => [cell, { path: [], sees: [] }]));
  return { cast, teams: [...new Set(cast.map(({ team }) => team as Team))], board, turn: { situation, side: 0, ways } };
}

const loaded = new WeakMap<SituationData, Situation>();

/** The same data gives the same game, on which a brain is then compiled only once. */
export function situationOf(data: SituationData): Situation {
  if (!loaded.has(data)) loaded.set(data, loadSituation(data));
  return loaded.get(data) as Situation;
}

/** A fact as the user would have it, to ask "what if". */
export interface Supposition {
  /** Missing for a fact of the world. */
  readonly unit?: Id;
  readonly fact: string;
  readonly value: PlainValue;
}
