/** The state of a battle, and its start on a Tiled map. */
import { fetchMap, gridFromMap, type MapGrid } from "turnwise/formats";
import { type Cover, coverFromGrid, HALF_COVER } from "turnwise/tactics";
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

export async function loadBattle(url: string): Promise<Battle> {
  const field = gridFromMap(await fetchMap(url));
  const cover = coverFromGrid(field.grid);
  for (let cell = 0; cell < field.grid.size; cell++) if (field.terrainAt(cell).cover) cover.setGround(cell, HALF_COVER);
  const units = field.spawns.map(({ kind, name, properties, cell }) =>
    createUnit(kind, name, String(properties.team), cell),
  );
  return new Battle(field, cover, units);
}
