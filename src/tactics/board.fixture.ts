/** Small hand-built battles, on classes of a game's own. */

import { createGrid, createSharedLayer } from "../grid/index.js";
import { createAgent, type LoadedBrain, listOptions, loadBrain } from "../index.js";
import { coverBrain, createCover, defineTactics, FULL_COVER, HALF_COVER, hexBrain } from "./index.js";

class Soldier {
  hp = 10;
  movement = 3;
  range = 6;
  idealRange = 4;
  sight = 5;
  grenades = 0;
  medkits = 0;
  readonly team: string;

  constructor(
    readonly id: string,
    public cell: number,
  ) {
    this.team = id < "M" ? "us" : "them";
  }
}

/**
 * `A` decides, `B` to `L` are its allies, and `U` to `Z` its foes. `#` is a wall, `=` half cover, `%` full cover,
 * `t` forest, `~` water, `*` fire and `h` high ground. `stats` changes units by letter; `on` is the ground under one.
 */
export function drawnBattle(rows, { shape = "square-8", stats = {}, rules = {}, brain = coverBrain } = {}) {
  const symbols = rows.join("").replaceAll(" ", "").split("");
  const width = symbols.length / rows.length;
  const ground = symbols.map((symbol) => stats[symbol]?.on ?? symbol);
  const at = (x, y) => ground[y * width + x];
  const grid = createGrid({
    shape,
    width,
    height: rows.length,
    cost: (x, y) => ("#=%~".includes(at(x, y)) ? Infinity : 1),
    opaque: (x, y) => at(x, y) === "#",
    elevation: (x, y) => (at(x, y) === "h" ? 1 : 0),
  });
  const cover = createCover(grid);
  const hazards = createSharedLayer(grid);
  ground.forEach((symbol, cell) => {
    if (symbol === "t") cover.setGround(cell, HALF_COVER);
    if (symbol === "*") hazards.write(cell, [[cell, 2]]);
    if (!shape.startsWith("hex") && "#=%".includes(symbol))
      cover.setObstacle(cell, symbol === "=" ? HALF_COVER : FULL_COVER);
  });
  const units = symbols
    .flatMap((symbol, cell) => (/[A-Z]/.test(symbol) ? Object.assign(new Soldier(symbol, cell), stats[symbol]) : []))
    .sort((a, b) => a.id.localeCompare(b.id));
  const state = { grid, cover, hazards, units, orders: [], sightings: undefined };
  const game = defineTactics({
    grid: (battle) => battle.grid,
    units: (battle) => battle.units,
    cell: (unit) => unit.cell,
    hp: (unit) => unit.hp,
    maxHp: 10,
    movement: (unit) => unit.movement,
    cover: (battle) => battle.cover,
    hazards: (battle) => battle.hazards.map,
    orders: (battle) => battle.orders,
    actions: {
      shoot: {
        range: (unit) => unit.range,
        idealRange: (unit) => unit.idealRange,
        amount: 3,
        chance: (shot) => 1 - 0.25 * shot.cover,
      },
      grenade: { kind: "blast", range: 6, amount: 3, ready: (unit) => unit.grenades > 0 },
      medkit: { kind: "heal", range: 1, amount: 5, ready: (unit) => unit.medkits > 0 },
    },
    ...rules,
  });
  const unit = (id) => units.find((each) => each.id === id);
  let loaded: LoadedBrain | undefined;
  const agent = ({ params, ...options } = {}) => {
    loaded ??= loadBrain(game, brain);
    return createAgent(game, params ? { extends: brain, params } : loaded, options);
  };
  const place = (cell) => `${grid.xOf(cell)},${grid.yOf(cell)}`;
  return {
    game,
    state,
    grid,
    unit,
    agent,
    place,
    options: (id = "A") => listOptions(game, state, unit(id)),
    fact: (name, x, y) => {
      listOptions(game, state, unit("A"));
      const read = game.facts.cell[name];
      const cell = grid.cellAt(x, y);
      return read.values ? read.values(state, unit("A"))[cell] : read(cell, state, unit("A"));
    },
    decide(options = {}, id = "A") {
      const decision = agent(options).decide(state, unit(id), { explain: true });
      const { rule, action, target, cell, say, explanation } = decision;
      return { rule, action, target: target?.id, to: place(cell), cell, say, explanation, decision };
    },
    /** The cells that A stops on, turn after turn, until it can do more than move. */
    march(options = {}, afterMove = () => {}) {
      const marcher = agent(options);
      const stops = [];
      while (stops.length < 60) {
        const { action, cell } = marcher.decide(state, unit("A"));
        if (action !== "move") break;
        unit("A").cell = cell;
        stops.push(place(cell));
        afterMove();
      }
      return stops;
    },
  };
}

export const drawnHexBattle = (rows, options = {}) =>
  drawnBattle(rows, { shape: "hex-odd-r", brain: hexBrain, ...options });
