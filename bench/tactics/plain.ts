/**
 * The stock hex brain's shooting and advancing, written plainly with honeycomb-grid, rot-js and `Map` layers.
 * It leaves out the foes' worth and all that concerns its friends' moves, which `SIMPLER` switches off in the brain to compare the choices.
 */
import { Direction, defineHex, Grid, type Hex, Orientation, rectangle } from "honeycomb-grid";
import { FOV } from "rot-js";
import type { Field, Skirmish, Trooper } from "turnwise/games";

type Layer = Map<Hex, number>;
/** The hexes in sight within a radius. */
export type View = (from: Hex, radius: number) => Set<Hex>;

export interface PlainChoice {
  readonly hex: Hex;
  readonly target?: Trooper;
  readonly score: number;
}

export const SIMPLER = {
  extends: "hex",
  params: { menace: 0, courtesy: 0, teamwork: 0, cohesion: 0 },
  define: { bite: "effect" },
};

const DIRECTIONS = [Direction.E, Direction.SE, Direction.SW, Direction.W, Direction.NW, Direction.NE];

function mean(factors: readonly (readonly [value: number, weight: number])[]): number {
  const total = factors.reduce((sum, [value, weight]) => sum + Math.max(value, 0) * weight, 0);
  return total / factors.reduce((sum, [, weight]) => sum + weight, 0);
}

export class PlainAi {
  readonly hexes: readonly Hex[];
  private readonly grid: Grid<Hex>;
  private readonly costs: Layer = new Map();
  private readonly forest = new Set<Hex>();
  private readonly rock = new Set<Hex>();
  /** Worked out once for the map, as the kit does. */
  private readonly shelter: Layer;
  private readonly views = new Map<string, Set<Hex>>();
  private readonly fov = new FOV.PreciseShadowcasting(
    (x, y) => {
      const hex = this.hexAtDoubled(x, y);
      return hex !== undefined && !this.rock.has(hex);
    },
    { topology: 6 },
  );

  constructor(
    { grid: board, terrain }: Field,
    private readonly params: Readonly<Record<string, number>>,
  ) {
    const { width, height } = board;
    this.grid = new Grid(defineHex({ orientation: Orientation.POINTY, offset: -1 }), rectangle({ width, height }));
    this.hexes = this.grid.toArray();
    this.hexes.forEach((hex, cell) => {
      this.costs.set(hex, board.costAt(cell));
      if (terrain[cell] === "forest") this.forest.add(hex);
      if (terrain[cell] === "rock") this.rock.add(hex);
    });
    this.shelter = this.flood([...this.forest], { inward: true });
  }

  /** Views are kept for the whole battle, as the kit keeps its lines of sight. */
  readonly view: View = (from, radius) => {
    const key = `${from.col} ${from.row} ${radius}`;
    const known = this.views.get(key);
    if (known) return known;
    const seen = new Set<Hex>();
    this.fov.compute(2 * from.col + (from.row & 1), from.row, radius, (x, y) => {
      const hex = this.hexAtDoubled(x, y);
      if (hex) seen.add(hex);
    });
    this.views.set(key, seen);
    return seen;
  };

  forgetViews(): void {
    this.views.clear();
  }

  decide(state: Skirmish, self: Trooper, view = this.view): PlainChoice | undefined {
    const { grid, params } = this;
    const at = (unit: Trooper): Hex => this.hexes[unit.cell];
    const others = state.units.filter((unit) => unit.hp > 0 && unit !== self);
    const allies = others.filter((unit) => unit.team === self.team);
    const foes = others.filter((unit) => unit.team !== self.team);
    const reach = this.flood([at(self)], { limit: self.movement, blocked: new Set(foes.map(at)) });
    for (const ally of allies) reach.delete(at(ally));

    const seenBy: Layer = new Map();
    const threats: Layer = new Map();
    const nearest: Layer = new Map();
    const shots: { hex: Hex; foe: Trooper; distance: number; pressure: number }[] = [];
    const friends = new Set(allies.map(at));
    for (const foe of foes) {
      const radius = foe.range + foe.movement;
      if (grid.distance(at(foe), at(self)) > radius + self.movement) continue;
      const seen = view(at(foe), radius);
      const walk = [...this.flood([at(foe)], { limit: foe.movement, blocked: friends }).keys()];
      const guns = allies.filter((ally) => seen.has(at(ally)) && grid.distance(at(ally), at(foe)) <= ally.range);
      for (const hex of reach.keys()) {
        const distance = grid.distance(hex, at(foe));
        nearest.set(hex, Math.min(nearest.get(hex) ?? Infinity, distance));
        if (distance <= self.range && seen.has(hex))
          shots.push({ hex, foe, distance, pressure: guns.length / (allies.length || 1) });
        if (distance > radius) continue;
        const inRange = view(hex, foe.range);
        if (!walk.some((from) => from !== hex && inRange.has(from))) continue;
        threats.set(hex, (threats.get(hex) ?? 0) + 1);
        if (seen.has(hex)) seenBy.set(hex, (seenBy.get(hex) ?? 0) + 1);
      }
    }
    const ground = (hex: Hex): [number, number][] => [
      [1 - (this.shelter.get(hex) ?? Infinity) / (2 * self.movement), params.shelter],
      [1 / (1 + (seenBy.get(hex) ?? 0)), params.stealth * (2 - self.hp / self.maxHp)],
      [1 - (threats.get(hex) ?? 0) / (this.forest.has(hex) ? 2 : 1) / 6, 4 * params.caution],
    ];

    const choices: PlainChoice[] = shots.map(({ hex, foe, distance, pressure }) => ({
      hex,
      target: foe,
      score: mean([
        ...ground(hex),
        [Math.min((this.forest.has(at(foe)) ? 1 : 2) / foe.hp, 1), params.aggression],
        [pressure, params.focus],
        [Math.min((nearest.get(hex) as number) / self.range, 1), params.standoff],
        [1 / (1 + distance), 0.001],
      ]),
    }));
    if (choices.length === 0) {
      const walks = this.flood(foes.map(at), { inward: true, until: at(self) });
      for (const hex of reach.keys()) {
        const progress = (walks.get(at(self)) ?? 0) - (walks.get(hex) ?? Infinity);
        if (progress > 0)
          choices.push({ hex, score: mean([[progress / self.movement, params.haste], ...ground(hex)]) });
      }
    }
    return choices.reduce<PlainChoice | undefined>(
      (best, next) => (best && best.score >= next.score ? best : next),
      undefined,
    );
  }

  /** rot-js counts a hex board's columns in half cells. */
  private hexAtDoubled(x: number, y: number): Hex | undefined {
    return this.grid.getHex({ col: x >> 1, row: y });
  }

  /** Dijkstra's search, with a list of hexes for each whole cost. */
  private flood(
    starts: readonly Hex[],
    {
      limit = Infinity,
      inward = false,
      blocked,
      until,
    }: { limit?: number; inward?: boolean; blocked?: Set<Hex>; until?: Hex },
  ): Layer {
    const totals: Layer = new Map(starts.map((hex) => [hex, 0]));
    const waiting: Hex[][] = [[...starts]];
    for (let total = 0; total < Math.min(waiting.length, limit); total++) {
      for (const hex of waiting[total] ?? []) {
        if (totals.get(hex) !== total) continue;
        if (hex === until) return totals;
        for (const direction of DIRECTIONS) {
          const next = this.grid.neighborOf(hex, direction, { allowOutside: false });
          if (!next || blocked?.has(next) || this.costs.get(next) === Infinity) continue;
          const cost = total + (this.costs.get(inward ? hex : next) as number);
          if (cost > limit || cost >= (totals.get(next) ?? Infinity)) continue;
          totals.set(next, cost);
          waiting[cost] ??= [];
          waiting[cost].push(next);
        }
      }
    }
    return totals;
  }
}
