/** Makes every number in a scenario file a setting of its game. */
import { type Path, type Source, toSource } from "../brain/fault.js";
import { isContainer, valueAt, withValue } from "../formats/data.js";
import type { AnyGame, SettingValues } from "../index.js";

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

/**
 * The game that `create` makes of a scenario, with the scenario's numbers as its settings. Other values go through
 * `create` again, so they are checked as if they had been written in the file.
 */
export function fromScenario<G extends AnyGame>(scenario: unknown, create: (scenario: Source) => G): G {
  const source = toSource(scenario);
  const game = create(source);
  const numbers = scenarioNumbers(source.data);
  const changed = (values: SettingValues): unknown =>
    Object.entries(values).reduce(
      (data, [name, value]) => withValue(data, numbers.get(name) as Path, value),
      source.data,
    );
  return Object.assign(game, {
    settings: Object.fromEntries([...numbers].map(([name, path]) => [name, { value: valueAt(source.data, path) }])),
    rebuild: (values: SettingValues) => fromScenario({ ...source, data: changed(values) }, create),
  });
}
