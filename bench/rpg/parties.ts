/** Random parties for the reference RPG, so that a brain is measured on more than the mirror battle. */
import { Random } from "turnwise";
import type { RpgScenarioData } from "turnwise/games";
import { readSource } from "turnwise/node";

const mirror = readSource("scenarios/rpg.yaml").data as RpgScenarioData;
const EXTRAS = Object.keys(mirror.skills).filter((id) => id !== "strike" && id !== "defend");

/** Two equal parties of 2 to 5 fighters, with the mirror battle's skills and items dealt out at random. */
export function randomScenario(seed: number): RpgScenarioData {
  const random = new Random(seed);
  const between = (low: number, high: number): number => low + random.below(high - low + 1);
  const some = (names: readonly string[], chance: number): string[] => names.filter(() => random.chance(chance));
  const toughness = between(7, 20) / 10;
  const fighters = Array.from({ length: between(2, 5) }, (_, index) => {
    const weak = some(mirror.elements ?? [], 0.25);
    const others = [...(mirror.elements ?? []), "poison", "sleep"].filter((name) => !weak.includes(name));
    const stats = { attack: between(6, 17), defense: between(8, 14), magic: between(7, 17), speed: between(8, 13) };
    const pools = { hp: Math.round(between(60, 140) * toughness), mp: between(16, 50) };
    const skills = ["strike", ...some(EXTRAS, 0.3), "defend"];
    return [`f${index}`, { ...stats, ...pools, weak, immune: some(others, 0.15), skills }] as const;
  });
  const items = Object.fromEntries(some(Object.keys(mirror.items ?? {}), 0.5).map((id) => [id, between(1, 2)]));
  const party = { members: fighters.map(([type]) => type), items };
  return { ...mirror, fighters: Object.fromEntries(fighters), parties: { Blue: party, Red: party } };
}
