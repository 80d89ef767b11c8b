/** `army`: a game in the manner of Fire Emblem, bound through the tactics kit as any other would be. */
import { refuseUnknownKeys } from "../../brain/nearest.js";
import type { TileMap } from "../../formats/index.js";
import type { BrainData, Source } from "../../index.js";
import { armyBrain, defineTactics, type Tactics } from "../../tactics/index.js";
import { fromScenario } from "../scenario-settings.js";
import type { Picture } from "../skirmish/picture.js";
import { drawArmy, pictureOf } from "./picture.js";
import { tacticsRules } from "./rules.js";
import { readScenario, STOCK } from "./scenario.js";
import type { ArmyScenarioData } from "./schema.js";
import type { ArmyState, Soldier } from "./state.js";
import { type ArmyPlay, createPlay } from "./turns.js";

export interface ArmyOptions {
  /** A parsed scenario file, or its data. By default, scenarios/army.yaml. */
  readonly scenario?: Source | ArmyScenarioData;
  /** What the map readers return, in place of the scenario's map. */
  readonly map?: TileMap;
}

export interface ArmyGame extends Tactics<ArmyState, Soldier> {
  readonly play: ArmyPlay;
  readonly brain: BrainData;
  draw(state: ArmyState): string;
  picture(state: ArmyState): Picture<Soldier>;
}

const SPAWNS_UNUSED = "The map's spawn points are not used: in this game, a scenario's \"units\" say who stands where.";

export function createArmyGame(options: ArmyOptions = {}): ArmyGame {
  refuseUnknownKeys("the options of createArmyGame", options, ["scenario", "map"]);
  return fromScenario(options.scenario ?? STOCK, (source): ArmyGame => {
    const scenario = readScenario(source, options.map);
    const tactics = defineTactics(tacticsRules(scenario.rules));
    return {
      ...tactics,
      play: createPlay(scenario, tactics),
      brain: armyBrain,
      notices: options.map?.spawns.length ? [SPAWNS_UNUSED] : [],
      draw: drawArmy,
      picture: pictureOf,
    };
  });
}
