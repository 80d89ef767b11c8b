/** Makes every number in a scenario file a setting of its game. */
import { type Path, type Source, toSource } from "../brain/fault.js";
import { isContainer, valueAt, withValue } from "../formats/data.js";
import type { AnyGame, SettingValues } from "../index.js";
import { withRulesOf } from "../play/settings.js";

/** An item of a list goes by its `name` where that tells it from the others, and otherwise by its place. */
function labelOf(container: object, key: string): string {
  if (!Array.isArray(container)) return key;
  const names = container.map((item) => valueAt(item, ["name"]));
  const name = names[Number(key)];
  return typeof name === "string" && names.indexOf(name) === names.lastIndexOf(name) ? name : key;
}

function* numbersIn(data: unknown, labels: readonly string[], path: Path): Generator<[name: string, path: Path]> {
  if (typeof data === "number") yield [labels.join("."), path];
  if (!isContainer(data)) return;
  for (const [key, inner] of Object.entries(data))
    yield* numbersIn(inner, [...labels, labelOf(data, key)], [...path, Array.isArray(data) ? Number(key) : key]);
}

/** Where each number of a scenario lies, by its name as a setting: `fighters.dragon.hp`, `units.Scout.range`. */
export function scenarioNumbers(data: unknown): Map<string, Path> {
  const numbers = new Map(numbersIn(data, [], []));
  numbers.delete("turnwise");
  return numbers;
}

/** The part of a scenario that sets up a battle's first state, and has no bearing on the rules. */
export interface Opening {
  /** Its keys in the file. */
  readonly keys: readonly string[];
  /** Checks the scenario, and returns its `play.start`. */
  starterOf(scenario: Source): (seed: number) => unknown;
}

/**
 * The game that `create` makes of a scenario, with the scenario's numbers as its settings. Other values go through
 * `create` again, so they are checked as if they had been written in the file. Those of an `opening` need less work.
 */
export function fromScenario<G extends AnyGame>(
  scenario: unknown,
  create: (scenario: Source) => G,
  opening?: Opening,
): G {
  const written = toSource(scenario);
  // Faults in the file come first.
  const first = create(written);
  const numbers = scenarioNumbers(written.data);
  const pathOf = (name: string): Path => numbers.get(name) as Path;

  function withNumbers(game: G, source: Source): G {
    function rebuild(values: SettingValues): G {
      const entries = Object.entries(values);
      const data = entries.reduce((now, [name, value]) => withValue(now, pathOf(name), value), source.data);
      const changed = { ...source, data };
      if (!opening || entries.some(([name]) => !opening.keys.includes(`${pathOf(name)[0]}`)))
        return withNumbers(create(changed), changed);
      const play = { ...game.play, start: opening.starterOf(changed) };
      return withNumbers(withRulesOf(game, { ...game, play }), changed);
    }
    const settings = [...numbers].map(([name, path]) => [name, { value: valueAt(source.data, path) }]);
    return Object.assign(game, { settings: Object.fromEntries(settings), rebuild });
  }
  return withNumbers(first, written);
}
