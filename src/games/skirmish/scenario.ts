/** Scenario files: a map, and who stands where. */
import * as v from "valibot";
import { type Fault, Place, type Source, throwFaults, toSource } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import {
  either,
  expected,
  fields,
  flag,
  formatVersion,
  listOf,
  named,
  oneOf,
  readShape,
  text,
  wholeFrom,
} from "../../brain/shape.js";
import { type Legend, readRows, type TileMap } from "../../formats/index.js";
import { NO_CELL, SHAPES } from "../../grid/index.js";
import { readSite, type Site } from "./field.js";
import type { Ruleset } from "./ruleset.js";
import { copyTrooper, NO_STATS, type Stats, type Trooper } from "./state.js";

const DEFAULT_ROUNDS = 200;
const MOST_ROUNDS = 10_000;
const MOST_UNITS = 200;
const MOST_STAT = 1000;

interface ScenarioUnit extends Partial<Stats> {
  readonly name: string;
  readonly team: string;
  /** Column and row, from 0. */
  readonly at: readonly number[];
  readonly kind?: string;
  readonly hp?: number;
  readonly personality?: string;
}

export interface Scenario {
  readonly site: Site | undefined;
  readonly units: readonly Trooper[] | undefined;
  readonly fog: boolean;
  readonly rounds: number;
}

function scenarioSchema({ name, kinds, brain }: Ruleset) {
  const stats = Object.values(kinds).flatMap(Object.keys);
  const position = expected("a column and a row, as in [3, 0]");
  const unit = fields({
    name: text,
    team: text,
    at: v.pipe(v.array(v.pipe(v.number(position), v.integer(position)), position), v.length(2, position)),
    kind: v.optional(oneOf("kind", Object.keys(kinds))),
    personality: v.optional(oneOf("personality", Object.keys(brain.personality ?? {}))),
    hp: v.optional(wholeFrom(1, MOST_STAT)),
    ...Object.fromEntries(stats.map((stat) => [stat, v.optional(wholeFrom(stat === "maxHp" ? 1 : 0, MOST_STAT))])),
  });
  return fields({
    turnwise: v.optional(formatVersion(1)),
    game: v.optional(v.literal(name, expected(`this game's name, "${name}"`))),
    name: v.optional(text),
    fog: v.optional(flag),
    rounds: v.optional(wholeFrom(1, MOST_ROUNDS)),
    shape: v.optional(oneOf("shape", SHAPES)),
    legend: v.optional(named(v.unknown())),
    map: v.optional(either(Array.isArray, listOf(text), text)),
    units: v.optional(listOf(unit)),
  });
}

/** What is wrong with where a unit stands, if anything. */
function troubleAt({ field, map }: Site, cell: number, others: readonly Trooper[]): string | undefined {
  if (cell === NO_CELL) return `off the board, which runs from 0,0 to ${map.width - 1},${map.height - 1}`;
  if (field.grid.costAt(cell) === Infinity) return `in ${field.terrain[cell]}, where no unit can stand`;
  const other = others.find((unit) => unit.cell === cell);
  return other && `where "${other.id}" already stands`;
}

function placeUnits(ruleset: Ruleset, site: Site, entries: readonly ScenarioUnit[], place: Place): Trooper[] {
  if (entries.length > MOST_UNITS) throwFaults([place.fault(`a scenario may have up to ${MOST_UNITS} units`, "key")]);
  const faults: Fault[] = [];
  const units: Trooper[] = [];
  entries.forEach(({ name, at, kind = ruleset.squad[0], personality, hp, team, ...own }, index) => {
    const complain = (key: string, message: string): void => void faults.push(place.at(index, key).fault(message));
    const cell = site.cellAt(at[0], at[1]);
    const trouble = troubleAt(site, cell, units);
    if (trouble) complain("at", `"${name}" is at ${at[0]},${at[1]}, ${trouble}`);
    if (units.some(({ id }) => id === name)) complain("name", `another unit is named "${name}"`);
    const twin = units.find((unit) => unit.team !== team && unit.team.toLowerCase() === team.toLowerCase());
    if (twin) complain("team", unknownName("team", team, [twin.team]));
    const stats = { ...NO_STATS, ...ruleset.kinds[kind], ...own };
    const maxHp = own.maxHp ?? Math.max(stats.maxHp, hp ?? 0);
    if (hp !== undefined && hp > maxHp)
      complain("hp", `"${name}" has ${hp} HP, which is more than its maxHp of ${maxHp}`);
    units.push(copyTrooper({ ...stats, id: name, team, kind, personality, cell, hp: hp ?? maxHp, maxHp }));
  });
  const teams = [...new Set(units.map(({ team }) => team))];
  if (teams.length < 2) faults.push(place.fault("a battle needs units of at least two teams", "key"));
  throwFaults(faults);
  return teams.flatMap((team) => units.filter((unit) => unit.team === team));
}

/** Throws an `InputError` with every fault. A `map` that is handed in takes the place of the scenario's own. */
export function readScenario(ruleset: Ruleset, input: unknown, map: TileMap | undefined): Scenario {
  const source: Source = toSource(input);
  const place = new Place(source);
  const data = readShape(scenarioSchema(ruleset), source);
  const legend = { ...ruleset.legend, ...(data.legend as Legend) };
  const { shape = ruleset.shape, fog = false, rounds = DEFAULT_ROUNDS } = data;
  const tiles =
    map ?? (data.map === undefined ? undefined : readRows(data.map, { legend, shape, place: place.at("map") }));
  const site = tiles && readSite(ruleset, tiles, shape);
  for (const key of ["shape", "legend"] as const) {
    if (data[key] && !site) throwFaults([place.at(key).fault(`a ${key} needs a "map" to apply to`, "key")]);
  }
  if (data.units && !site) throwFaults([place.at("units").fault('units need a "map" to stand on', "key")]);
  return { site, units: site && data.units && placeUnits(ruleset, site, data.units, place.at("units")), fog, rounds };
}
