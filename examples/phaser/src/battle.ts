/** The state of a battle, and its start on a Tiled map. */
import { gridFromMap, type MapGrid, readMap } from "turnwise/formats";
import { type Cover, coverFromGrid, HALF_COVER } from "turnwise/tactics";
import ford from "../data/ford.tmx?raw";
import tileset from "../data/terrain.tsj?raw";
import { createUnit, type Unit } from "./units.js";

export class Battle {
  constructor(
    readonly field: MapGrid,
    readonly cover: Cover,
    /** In their order of turns. */
    readonly units: readonly Unit[],
    public turn = 0,
  ) {}

  get mover(): Unit {
    return this.units[this.turn];
  }

  get winner(): string | undefined {
    const { team } = this.mover;
    return this.units.some((unit) => unit.hp > 0 && unit.team !== team) ? undefined : team;
  }

  passTurn(): void {
    do this.turn = (this.turn + 1) % this.units.length;
    while (this.mover.hp === 0);
  }

  /** The map never changes, so copies share it. */
  copy(): Battle {
    return new Battle(
      this.field,
      this.cover,
      this.units.map((unit) => unit.clone()),
      this.turn,
    );
  }
}

const field = gridFromMap(readMap(ford, { file: "ford.tmx", read: () => tileset }));
const cover = coverFromGrid(field.grid);
for (let cell = 0; cell < field.grid.size; cell++) if (field.terrainAt(cell).cover) cover.setGround(cell, HALF_COVER);

export function startBattle(): Battle {
  const units = field.spawns.map(({ kind, name, properties, cell }) =>
    createUnit(kind, name, String(properties.team), cell),
  );
  return new Battle(field, cover, units);
}
