/** Makes a game from a description that can be sent to a worker, so that the page and its workers agree on it. */
import { type AnyGame, type BrainData, type Source, withSettings } from "turnwise";
import { parseYaml, type TileMap } from "turnwise/formats";
import { createArmyGame, createCoverGame, createHexGame, createRpgGame } from "turnwise/games";

export interface GameSpec {
  /** A reference game, or the address of the user's own. */
  readonly name: string;
  readonly scenario?: { readonly file: string; readonly text: string };
  readonly map?: TileMap;
  /** One of the battles that the user's module gives by its `encounter`. */
  readonly encounter?: string;
  /** Those of the game's settings that the designer has changed. */
  readonly settings?: Readonly<Record<string, number>>;
}

interface ReferenceGame {
  readonly title: string;
  readonly hasBoard: boolean;
  create(setup: { scenario?: Source; map?: TileMap }): AnyGame;
}

export const REFERENCE_GAMES = new Map<string, ReferenceGame>([
  ["rpg", { title: "RPG party battle", hasBoard: false, create: createRpgGame }],
  ["cover", { title: "Cover tactics", hasBoard: true, create: createCoverGame }],
  ["hex", { title: "Hex mechs", hasBoard: true, create: createHexGame }],
  ["army", { title: "Armies", hasBoard: true, create: createArmyGame }],
]);

export async function createGame(spec: GameSpec): Promise<AnyGame> {
  return withSettings(await loadGame(spec), spec.settings);
}

async function loadGame({ name, scenario, map, encounter }: GameSpec): Promise<AnyGame> {
  const reference = REFERENCE_GAMES.get(name);
  if (reference) return reference.create({ scenario: scenario && parseYaml(scenario.text, scenario), map });
  const own = await import(/* @vite-ignore */ name);
  if (encounter !== undefined) return own.encounter(encounter);
  const game = [own.default, own.game, own.default?.default, own.default?.game].find(
    (found) => found?.options ?? found?.actionsOf,
  );
  if (!game) throw new Error("This module exports no game. Add: export default defineGame({ units, options, … })");
  return game;
}

/** A game may give a brain as data, or as a parsed file. */
export function dataOfBrain(brain: AnyGame["brain"]): BrainData {
  return ((brain && "locate" in brain ? brain.data : brain) as BrainData | undefined) ?? {};
}

export function lacksIds({ facts, play, settings = {}, ...game }: AnyGame): boolean {
  if (facts?.unit?.id || !play?.start) return false;
  const values = Object.fromEntries(Object.entries(settings).map(([name, { value }]) => [name, value]));
  return (
    game.units?.(play.start(1, values)).some((unit) => typeof unit === "object" && !("id" in Object(unit))) ?? false
  );
}

/** An agent can be saved only if its units have ids, so those without are known by their place in the game's list. */
export function withIds(game: AnyGame): AnyGame {
  if (game.facts?.unit?.id || !game.units) return game;
  const ids = new WeakMap<object, string>();
  const id = (unit: { id?: unknown }): unknown => (typeof unit === "object" ? (unit.id ?? ids.get(unit)) : unit);
  return {
    ...game,
    facts: { ...game.facts, unit: { ...game.facts?.unit, id } },
    units(state) {
      const units = game.units?.(state) ?? [];
      for (const [place, unit] of units.entries())
        if (id(unit) === undefined) ids.set(unit, `${unit.name ?? "unit"} #${place + 1}`);
      return units;
    },
  };
}
