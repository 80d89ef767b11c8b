/**
 * What a foe may be carrying. The format deals each species from a short published list of sets, which players know
 * as they know base stats. Dealing it a few dozen times, from a seed unrelated to any battle, gives the odds.
 */
import { TeamGenerators } from "@pkmn/randoms";
import { type PokemonSet, toID } from "@pkmn/sim";
import { FORMAT, type Species } from "./dex.js";
import type { Fighter } from "./fighter.js";
import { highest } from "./highest.js";
import { remembered } from "./remembered.js";

const DEALS = 32;
const SEED = "gen5,0001000200030004";

/** Parts of the format's generator that its type leaves out. */
const generator = TeamGenerators.getTeamGenerator(FORMAT, SEED) as ReturnType<
  typeof TeamGenerators.getTeamGenerator
> & {
  randomSets: Record<string, unknown>;
  randomSet(species: string): PokemonSet;
};

interface Loadout {
  readonly moves: readonly string[];
  readonly ability: string;
  readonly item: string;
}

const dealt = new Map<string, readonly Loadout[]>();

function loadoutsOf(species: Species): readonly Loadout[] {
  return remembered(dealt, species.id, () => {
    const formes = [species.id, species.battleOnly ?? [], species.baseSpecies].flat().map(toID);
    const listed = formes.find((id) => id in generator.randomSets);
    if (!listed) return [];
    generator.setSeed(SEED);
    return Array.from({ length: DEALS }, () => {
      const { moves, ability, item } = generator.randomSet(listed);
      return { moves: moves.map(toID), ability: toID(ability), item: toID(item) };
    });
  });
}

/** Equally likely loadouts: those of the foe's species that best fit what it has shown, with the shown parts kept. */
export function possibleLoadouts(foe: Fighter): Loadout[] {
  const overlap = ({ moves, ability, item }: Loadout): number =>
    foe.moves.filter((move) => moves.includes(move)).length +
    Number(ability === foe.ability) +
    Number(item === foe.item);
  const all = loadoutsOf(foe.species);
  const most = Math.max(...all.map(overlap));
  const fitting = all.filter((loadout) => overlap(loadout) === most);
  const blank = { moves: [], ability: toID(foe.species.abilities[0]), item: "" };
  return (fitting.length > 0 ? fitting : [blank]).map(({ moves, ability, item }) => ({
    moves: foe.moves.length >= 4 ? foe.moves : [...new Set([...foe.moves, ...moves])],
    ability: foe.ability ?? ability,
    item: foe.item ?? item,
  }));
}

export function commonest(ids: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return highest([...counts], ([, count]) => count)?.[0] ?? "";
}
