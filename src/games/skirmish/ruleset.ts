/** What sets one skirmish game apart from another. */
import type { Legend, TerrainTable } from "../../formats/index.js";
import type { Mark } from "../../grid/draw/index.js";
import type { Shape } from "../../grid/index.js";
import type { BrainData } from "../../index.js";
import type { TacticsAction } from "../../tactics/index.js";
import type { Landscape } from "../landscape.js";
import type { Prices } from "./players.js";
import type { Skirmish, Stats, Trooper } from "./state.js";

export interface Ruleset {
  readonly name: string;
  readonly brain: BrainData;
  readonly rival: Prices;
  /** A stat that no kind has is 0, and a scenario may not set it. */
  readonly kinds: Readonly<Record<string, Partial<Stats>>>;
  /** The kinds that make up a side where a scenario lists no units. */
  readonly squad: readonly string[];
  readonly actions: Readonly<Record<string, TacticsAction<Skirmish, Trooper>>>;
  /** What follows from an action besides its damage or healing. */
  afterAction?(state: Skirmish, unit: Trooper, action: string, at: number): void;
  afterRound?(state: Skirmish): void;

  /** Of maps written as rows, and of generated ones. */
  readonly shape: Shape;
  readonly legend: Legend;
  readonly terrain: TerrainTable;
  /** Whether a cell that blocks the way shields those beside it. */
  readonly obstaclesGiveCover: boolean;
  readonly generated: Landscape;

  /** Terrain that the grid's own pictures do not show. */
  marks?(state: Skirmish): Mark[];
  /** What the symbols of the drawn board stand for. */
  readonly key: string;
}
