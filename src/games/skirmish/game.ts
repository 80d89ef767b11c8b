/** Binds a ruleset and a scenario through the tactics kit, as any other game would be. */
import type { TileMap } from "../../formats/index.js";
import { type BrainData, brainPlayer, type Player, type Source } from "../../index.js";
import { defineTactics, type Tactics } from "../../tactics/index.js";
import { fromScenario } from "../scenario-settings.js";
import { spawnNotices } from "./deploy.js";
import { drawSkirmish, type Picture, pictureOf } from "./picture.js";
import { CAMPER, rival } from "./players.js";
import type { Ruleset } from "./ruleset.js";
import { readScenario } from "./scenario.js";
import type { Skirmish, SkirmishOption, Trooper } from "./state.js";
import { createPlay, type SkirmishPlay } from "./turns.js";

export interface SkirmishOptions {
  /** A parsed scenario file, or its data. */
  readonly scenario?: Source | object;
  /** What the map readers return. With no map here or in the scenario, each seed has a map of its own. */
  readonly map?: TileMap;
  /** Overrules the scenario. */
  readonly fog?: boolean;
  /** Of generated maps: each from 8 to 512, and the height even. */
  readonly size?: { readonly width: number; readonly height: number };
  /** Where neither the scenario nor the map places the units: from 1 to 12. Default 4. */
  readonly unitsPerSide?: number;
}

export interface SkirmishGame extends Tactics<Skirmish, Trooper> {
  readonly play: SkirmishPlay;
  readonly brain: BrainData;
  readonly players: Readonly<Record<string, Player<Skirmish, Trooper, SkirmishOption>>>;
  draw(state: Skirmish): string;
  picture(state: Skirmish): Picture;
}

function resized(ruleset: Ruleset, options: SkirmishOptions): Ruleset {
  const { size, unitsPerSide = ruleset.squad.length } = options;
  const isWithin = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  if (size && !(isWithin(size.width, 8, 512) && isWithin(size.height / 2, 4, 256)))
    throw new RangeError(
      `A generated map's sides must be from 8 to 512, and its height even, not ${size.width} × ${size.height}.`,
    );
  if (!isWithin(unitsPerSide, 1, 12)) throw new RangeError(`unitsPerSide must be from 1 to 12, not ${unitsPerSide}.`);
  const squad = Array.from({ length: unitsPerSide }, (_, index) => ruleset.squad[index % ruleset.squad.length]);
  return {
    ...ruleset,
    squad,
    generated: { ...ruleset.generated, ...(size && { widths: [size.width], height: size.height }) },
  };
}

function build(stock: Ruleset, options: SkirmishOptions): SkirmishGame {
  const ruleset = resized(stock, options);
  const scenario = readScenario(ruleset, options.scenario ?? {}, options.map);
  const { fog = scenario.fog } = options;
  const tactics = defineTactics<Skirmish, Trooper>({
    name: ruleset.name,
    grid: (state) => state.field.grid,
    cover: (state) => state.field.cover,
    hazards: (state) => state.field.hazards.map,
    units: (state) => state.units,
    cell: (unit) => unit.cell,
    hp: (unit) => unit.hp,
    maxHp: (unit) => unit.maxHp,
    movement: (unit) => unit.movement,
    personality: (unit) => unit.personality,
    actions: ruleset.actions,
    fog: fog ? { sight: (unit) => unit.sight, sightings: (state) => state.sightings } : undefined,
    facts: { unit: { kind: (unit) => unit.kind }, world: { round: (state) => state.round } },
  });

  const players: Record<string, Player<Skirmish, Trooper, SkirmishOption>> = {};
  const game: SkirmishGame = {
    ...tactics,
    play: createPlay(ruleset, { ...scenario, fog }, tactics),
    notices: scenario.units ? [] : spawnNotices(scenario.site),
    brain: ruleset.brain,
    players,
    draw: (state) => drawSkirmish(ruleset, state),
    picture: (state) => pictureOf(ruleset, state),
  };
  players.camper = brainPlayer(game, CAMPER);
  players.rival = brainPlayer(game, rival(ruleset.rival));
  return game;
}

export function createSkirmishGame(stock: Ruleset, options: SkirmishOptions): SkirmishGame {
  return fromScenario(options.scenario ?? {}, (scenario) => build(stock, { ...options, scenario }));
}
