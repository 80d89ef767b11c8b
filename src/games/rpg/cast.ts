/** The brains and personalities that a scenario gives to its fighters. */
import { type Fault, InputError, Place, type Source, throwFaults } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import { type AnyGame, type BrainData, loadBrain } from "../../index.js";
import type { RpgScenarioData } from "./schema.js";

export type OwnBrain = BrainData | Source;

/** The brain of each type of fighter that names one: a stock brain, or a file beside the scenario. */
export function readCast(game: AnyGame, { fighters }: RpgScenarioData, source: Source): Map<string, OwnBrain> {
  const stock = new Map(Object.entries(game.brains ?? {}));
  const cast = new Map<string, OwnBrain>();
  const faults: Fault[] = [];
  const find = (name: string): OwnBrain => {
    const found = stock.get(name) ?? source.resolve?.(name);
    if (!found) throw new Error(unknownName("stock brain", name, stock.keys()));
    return found;
  };
  for (const [type, { brain, personality }] of Object.entries(fighters)) {
    if (brain === undefined && personality === undefined) continue;
    const place = new Place(source, ["fighters", type]);
    try {
      const found = find(brain ?? "rpg");
      const { personalities } = loadBrain(game, found);
      if (brain !== undefined) cast.set(type, found);
      if (personality !== undefined && !personalities.includes(personality))
        faults.push(place.at("personality").fault(unknownName("personality", personality, personalities)));
    } catch (error) {
      faults.push(
        ...(error instanceof InputError ? error.faults : [place.at("brain").fault((error as Error).message)]),
      );
    }
  }
  throwFaults(faults);
  return cast;
}
