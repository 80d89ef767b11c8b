/** A game of Wesnoth as our side sees it, kept up to date from the reports. */
import { createGrid, distanceField, type Grid } from "turnwise/grid";
import type { BoardReport, PositionReport, Profile, TerrainType, UnitReport } from "./report.js";

/** Wesnoth's cost for a hex that a unit cannot enter. */
const IMPASSABLE = 99;

export interface Unit extends UnitReport {
  readonly profile: Profile;
  readonly name: string;
  /** Units with the same costs on every terrain share one. */
  readonly movementType: string;
}

export class Battlefield {
  board!: BoardReport;
  position!: PositionReport;
  grid!: Grid;
  /** Without the petrified, which are only in the way. */
  units: readonly Unit[] = [];
  /** Those with leadership. */
  commanders: readonly Unit[] = [];
  /** By cell, the HP that a unit gets there each turn. */
  healing: ReadonlyMap<number, number> = new Map();
  keeps: readonly number[] = [];
  statues: readonly number[] = [];
  private readonly unitsById = new Map<string, Unit>();
  private readonly occupants = new Map<number, Unit>();
  /** By movement type, the cost of each terrain type. */
  private readonly moveCosts = new Map<string, readonly number[]>();
  /** By movement type, the cost of walking from each cell to the nearest keep. */
  private readonly walksToKeep = new Map<string, Float64Array>();
  private isGridStale = true;

  terrainAt(cell: number): TerrainType {
    return this.board.terrainTypes[this.board.terrain[cell]];
  }

  unitAt(cell: number): Unit | undefined {
    return this.occupants.get(cell);
  }

  isOurs(unit: Unit): boolean {
    return unit.side === this.position.side;
  }

  canRecruit(): boolean {
    return this.position.recruitCosts.some((cost) => cost <= this.position.gold);
  }

  walkToKeep({ movementType: movement }: Unit, from: number): number {
    const walks = this.walksToKeep.get(movement) ?? distanceField(this.grid, this.keeps, { movement });
    this.walksToKeep.set(movement, walks);
    return walks[from];
  }

  beginTurn(board: BoardReport): void {
    this.isGridStale ||= board.terrain.some((type, cell) => type !== this.board.terrain[cell]);
    this.board = board;
    const cells = [...board.terrain.keys()].filter((cell) => this.terrainAt(cell).healing > 0);
    this.healing = new Map(cells.map((cell) => [cell, this.terrainAt(cell).healing]));
    this.keeps = [...board.terrain.keys()].filter((cell) => this.terrainAt(cell).isKeep);
  }

  update(position: PositionReport): void {
    this.position = position;
    this.statues = position.units.filter((unit) => unit.isPetrified).map((unit) => unit.cell);
    this.units = position.units.filter((unit) => !unit.isPetrified).map((report) => this.unitFrom(report));
    this.commanders = this.units.filter((unit) => unit.profile.abilities.includes("leadership"));
    this.occupants.clear();
    for (const unit of this.units) this.occupants.set(unit.cell, unit);
    if (this.isGridStale) this.grid = this.buildGrid();
    this.isGridStale = false;
  }

  /** A unit stays the same object until its profile changes. */
  private unitFrom(report: UnitReport): Unit {
    const { id, side, cell, hp, xp, moves, canAttack, isSlowed, isPoisoned, isPetrified, profile } = report;
    const status = { id, side, cell, hp, xp, moves, canAttack, isSlowed, isPoisoned, isPetrified };
    if (!profile) return Object.assign(this.unitsById.get(id) as Unit, status);
    const movementType = profile.moveCosts.join();
    this.isGridStale ||= !this.moveCosts.has(movementType);
    this.moveCosts.set(movementType, profile.moveCosts);
    const unit = { ...status, profile, name: profile.type, movementType };
    this.unitsById.set(id, unit);
    return unit;
  }

  private buildGrid(): Grid {
    const { width, height, terrain } = this.board;
    this.walksToKeep.clear();
    const movements = [...this.moveCosts].map(([name, costs]) => {
      const cost = (x: number, y: number): number => {
        const points = costs[terrain[y * width + x]];
        return points < IMPASSABLE ? points : Infinity;
      };
      return [name, { cost }];
    });
    return createGrid({ shape: "hex-odd-q", width, height, movements: Object.fromEntries(movements) });
  }
}
