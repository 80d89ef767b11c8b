/** Reads an army scenario, laid over the stock one, and sets its battles up. */
import { type Fault, Place, type Source, throwFaults } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import { readShape } from "../../brain/shape.js";
import { readRows, type TileMap } from "../../formats/index.js";
import { STOCK_LEGEND } from "../../formats/maps/rows.js";
import stockData from "../../generated/scenarios/army.js";
import { NO_CELL } from "../../grid/index.js";
import { InputError, Random } from "../../index.js";
import { scatter } from "../landscape.js";
import { type Army, deploy, type Setup } from "./deploy.js";
import { readSite, type Site } from "./field.js";
import { type ArmyScenarioData, scenarioSchema } from "./schema.js";
import { type ArmyGoal, fitsAt, type Kind, recruit, type Soldier } from "./state.js";

export const STOCK = stockData as Required<ArmyScenarioData>;

export type Rules = Required<typeof STOCK.rules>;

export interface Scenario {
  readonly rules: Rules;
  setUp(random: Random): Setup;
}

const MOST_UNITS = 200;
/** The most cells in one patch of a generated map's terrain. */
const PATCH = 4;
/** Generated maps to try before a landscape is found to leave no room for its armies. */
const MOST_TRIES = 100;
const HOLD_ROUNDS = 5;

const PLAIN_KIND: Omit<Kind, "name"> = {
  hp: 20,
  movement: 4,
  armour: 0,
  damage: 0,
  strikes: 1,
  chance: 1,
  range: 1,
  minRange: 0,
  sight: 6,
  healing: 0,
  spell: 0,
  uses: 3,
  leader: false,
  mounted: false,
  push: false,
  size: 1,
};

/** A scenario's entry changes only the keys that it has of the stock entry of its name. */
function overlay<Entry extends object>(
  stock: Record<string, Entry>,
  own: Record<string, Entry> = {},
): Record<string, Entry> {
  return Object.fromEntries(Object.keys({ ...stock, ...own }).map((name) => [name, { ...stock[name], ...own[name] }]));
}

class Reader {
  readonly faults: Fault[] = [];
  readonly place: Place;
  private readonly kinds: Map<string, Kind>;

  constructor(
    source: Source,
    readonly data: ArmyScenarioData,
    private readonly isSquare: boolean,
  ) {
    this.place = new Place(source);
    const kinds = Object.entries(overlay(STOCK.kinds, data.kinds));
    this.kinds = new Map(kinds.map(([name, own]) => [name, { name, ...PLAIN_KIND, ...own }]));
    for (const { name, range, minRange } of this.kinds.values()) {
      if (minRange > range) this.complain(["kinds", name], `its minRange, ${minRange}, is over its range, ${range}`);
    }
  }

  complain(path: readonly (string | number)[], message: string): void {
    this.faults.push(this.place.at(...path).fault(message));
  }

  kind(name: string, path: readonly (string | number)[]): Kind {
    const kind = this.kinds.get(name);
    if (!kind) this.complain(path, unknownName("kind", name, this.kinds.keys()));
    else if (kind.size > 1 && !this.isSquare) this.complain(path, `"${name}" is large, which needs a square board`);
    return kind ?? { name, ...PLAIN_KIND };
  }

  cell({ map, field, cellAt }: Site, [x, y]: readonly number[], path: readonly (string | number)[]): number {
    const cell = cellAt(x, y);
    if (cell === NO_CELL)
      this.complain(path, `${x},${y} is off the board, which runs from 0,0 to ${map.width - 1},${map.height - 1}`);
    else if (field.grid.costAt(cell) === Infinity)
      this.complain(path, `${x},${y} is in ${field.terrain[cell]}, where no unit can stand`);
    else return cell;
    return NO_CELL;
  }

  units(site: Site): Soldier[] {
    const units: Soldier[] = [];
    for (const [index, { name, team, kind, at, hp, personality }] of (this.data.units ?? []).entries()) {
      const complain = (key: string, message: string): void => this.complain(["units", index, key], message);
      const cell = this.cell(site, at, ["units", index, "at"]);
      const unit = recruit(name, team, this.kind(kind, ["units", index, "kind"]), cell, personality);
      if (cell !== NO_CELL && !fitsAt(site.field.grid, units, unit, cell))
        complain("at", `"${name}" has no room at ${at.join()}: another unit, a wall or the edge is in the way`);
      if (units.some(({ id }) => id === name)) complain("name", `another unit is named "${name}"`);
      const twin = units.find((other) => other.team !== team && other.team.toLowerCase() === team.toLowerCase());
      if (twin) complain("team", unknownName("team", team, [twin.team]));
      if (hp !== undefined && hp > unit.hp) complain("hp", `"${name}" has ${hp} HP, but a ${kind} has ${unit.hp}`);
      units.push({ ...unit, hp: hp ?? unit.hp });
    }
    return units;
  }

  armies(): Army[] {
    const armies = Object.entries(this.data.armies ?? STOCK.armies);
    // The stock armies suit any board, so on hexes their large units stay at home.
    const suits = (name: string): boolean => !!this.data.armies || this.isSquare || this.kinds.get(name)?.size === 1;
    return armies.map(([team, names]) => ({
      team,
      kinds: names.filter(suits).map((name, index) => this.kind(name, ["armies", team, index])),
    }));
  }

  /** A goal with no cells is placed with the armies. */
  goals(site: Site | undefined, teams: readonly string[]): ArmyGoal[] {
    return (this.data.goals ?? []).map(({ kind, team, at, rounds }, index) => {
      const complain = (message: string, ...keys: string[]): void => this.complain(["goals", index, ...keys], message);
      if (team !== undefined && !teams.includes(team)) complain(unknownName("team", team, teams), "team");
      if (at && !site) complain('a goal\'s cells need a "map" to lie on', "at");
      if (!at?.length && this.data.units) complain('this goal needs its cells, as in "at: [[3, 0]]"');
      if (kind === "seize" && rounds !== undefined) complain('only a goal of the kind "hold" has rounds', "rounds");
      const cells = site && at?.map((position, place) => this.cell(site, position, ["goals", index, "at", place]));
      return { kind, team, cells: cells ?? [], rounds: rounds ?? HOLD_ROUNDS };
    });
  }
}

/** Throws an `InputError` with every fault. A `map` that is handed in takes the place of the scenario's own. */
export function readScenario(source: Source, map: TileMap | undefined): Scenario {
  const data = readShape(scenarioSchema, source);
  const { shape = STOCK.shape } = data;
  const reader = new Reader(source, data, !(map?.shape ?? shape).startsWith("hex"));
  const { place, faults } = reader;
  const rules = { ...STOCK.rules, ...data.rules } as Rules;
  const terrain = overlay(STOCK.terrain, data.terrain);
  const legend = { ...STOCK.legend, ...data.legend };
  const mapOf = (rows: string | string[]): TileMap => readRows(rows, { legend, shape, place: place.at("map") });
  const tiles = map ?? (data.map === undefined ? undefined : mapOf(data.map));
  const site = tiles && readSite(tiles, shape, terrain);

  const refuse = (key: string, message: string): InputError => new InputError([place.at(key).fault(message, "key")]);
  if (data.units && !site) throw refuse("units", 'units need a "map" to stand on');
  if (data.units && data.armies) throw refuse("armies", 'give "units" or "armies", not both');
  if (data.map !== undefined && data.landscape) throw refuse("landscape", 'give "map" or "landscape", not both');
  const key = data.units ? "units" : "armies";
  if ((data.units ?? Object.values(data.armies ?? {}).flat()).length > MOST_UNITS)
    throw refuse(key, `a scenario may have up to ${MOST_UNITS} units`);

  const units = site && data.units && reader.units(site);
  const armies = units ? [] : reader.armies().filter(({ kinds }) => kinds.length > 0);
  const teams = [...new Set((units ?? armies).map(({ team }) => team))];
  if (units ? teams.length < 2 : teams.length !== 2)
    throw refuse(key, units ? "a battle needs units of at least two teams" : "a battle needs exactly two armies");
  const goals = reader.goals(site, teams);
  const { width, height, shares } = { ...STOCK.landscape, ...data.landscape } as Required<typeof STOCK.landscape>;
  const symbols = Object.keys({ ...STOCK_LEGEND, ...legend }).filter((symbol) => symbol !== ".");
  for (const symbol of Object.keys(shares).filter((it) => !symbols.includes(it)))
    reader.complain(["landscape", "shares", symbol], unknownName("symbol", symbol, symbols));
  if (Object.values(shares).reduce((sum, share) => sum + share, 0) > 0.8)
    reader.complain(["landscape", "shares"], "the shares may add up to 0.8 at most");
  if (height % 2 === 1) reader.complain(["landscape", "height"], "the height must be even");
  throwFaults(faults);

  if (site && units) return { rules, setUp: () => ({ field: site.field, units, goals }) };
  const features = Object.entries(shares).map(([symbol, share]) => ({ symbol, share, patch: PATCH }));
  const landscape = { widths: [width, width + 1], height, features };
  const setUp = (random: Random): Setup => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { field } = site ?? readSite(mapOf(scatter(shape, landscape, random)), shape, terrain);
      const setup = deploy(field, armies, goals, random, !site);
      if (setup) return setup;
    }
    throw refuse(key, "the map has too little joined-up ground for these armies");
  };
  // Armies that cannot be drawn up are reported now, and not in the first battle.
  setUp(new Random(0));
  return { rules, setUp };
}
