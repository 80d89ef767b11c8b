/** A board as plain data. Any game has one on the stage if it has `picture(state)`, as the reference games do. */
import type { AnyGame, Id, SituationData, Team } from "turnwise";
import { canSee, findPath, type Grid, type Shape } from "turnwise/grid";

/** Saved tests hold these by their places, so new ones go last. */
const LOOKS = [
  "open",
  "rough",
  "forest",
  "water",
  "rock",
  "wall",
  "crate",
  "barrier",
  "fire",
  "void",
  "fort",
  "goal",
] as const;
export type Look = (typeof LOOKS)[number];

export interface BoardPicture {
  readonly shape: Shape;
  readonly width: number;
  readonly height: number;
  /** A character for each cell: its place in `LOOKS`, in capitals on high ground. As text, it is quick to compare. */
  readonly looks: string;
  /** `cells` are all that a large unit fills. */
  readonly units: readonly { readonly id: Id; readonly cell: number; readonly cells?: readonly number[] }[];
  /** In fog, the cells that the person's side does not see. */
  readonly unseen?: readonly number[];
}

/** For a cell that the unit may go to: the way there, and whom it would see. */
export interface Way {
  readonly path: readonly number[];
  readonly sees: readonly Id[];
}

interface BoardGame extends AnyGame {
  picture?(state: unknown): {
    readonly grid?: Grid;
    readonly terrain?: readonly string[];
    readonly units?: BoardPicture["units"];
    /** Shown as goals. */
    readonly highlight?: Iterable<number>;
  };
  cellsOf?(state: unknown, unit: unknown): readonly number[];
  sees?(state: unknown, team: Team, cell: number): boolean;
  landmarks?(
    state: unknown,
    teams: readonly Team[],
  ): { readonly goals: readonly number[]; readonly healing: readonly number[] };
  path?(state: unknown, unit: unknown, cell: number): readonly number[];
}

const FIRST_LETTER = "a".charCodeAt(0);

export function lookAt(looks: string, cell: number): { look: Look; isHigh: boolean } {
  const letter = looks[cell].toLowerCase();
  return { look: LOOKS[letter.charCodeAt(0) - FIRST_LETTER], isHigh: letter !== looks[cell] };
}

function lookOf(grid: Grid, cell: number, name = ""): Look {
  const cost = grid.costAt(cell);
  if (name === "fire" || name === "void") return name;
  if (/water|river|sea|lake/i.test(name)) return "water";
  if (cost < Infinity && /^(fort|village|keep)/i.test(name)) return "fort";
  if (cost < Infinity)
    return /forest|wood|tree|bush/i.test(name) || grid.isOpaque(cell) ? "forest" : cost > 1 ? "rough" : "open";
  if (/rock|mountain/i.test(name)) return "rock";
  return grid.isOpaque(cell) ? "wall" : /crate|half/i.test(name) ? "crate" : "barrier";
}

/** `viewer` is the side whose view `state` is. */
export function pictureOf(
  game: BoardGame,
  state: unknown,
  teams: readonly Team[],
  viewer?: Team,
): BoardPicture | undefined {
  const { grid, terrain, units = [], highlight = [] } = game.picture?.(state) ?? {};
  if (!grid) return undefined;
  const marked = game.landmarks?.(state, teams);
  const [goals, healing] = [new Set([...highlight, ...(marked?.goals ?? [])]), new Set(marked?.healing)];
  const letters = Array.from({ length: grid.size }, (_, cell) => {
    const look = goals.has(cell) ? "goal" : healing.has(cell) ? "fort" : lookOf(grid, cell, terrain?.[cell]);
    const letter = String.fromCharCode(FIRST_LETTER + LOOKS.indexOf(look));
    return grid.elevationAt(cell) > 0 ? letter.toUpperCase() : letter;
  });
  const { shape, width, height } = grid;
  // A picture of the user's may list stand-ins, which the game cannot be asked about.
  const own = new Set(game.units?.(state));
  const pieces = units.map((unit) => ({
    id: unit.id,
    cell: unit.cell,
    cells: own.has(unit) ? game.cellsOf?.(state, unit) : unit.cells,
  }));
  const unseen =
    viewer === undefined ? undefined : [...letters.keys()].filter((cell) => game.sees?.(state, viewer, cell) === false);
  return { shape, width, height, looks: letters.join(""), units: pieces, unseen };
}

export function waysOf(game: BoardGame, state: unknown, unit: unknown, situation: SituationData): Map<number, Way> {
  const { grid, units = [] } = game.picture?.(state) ?? {};
  const start = units.find(({ id }) => id === situation.self)?.cell;
  const ways = new Map<number, Way>();
  if (!grid || start === undefined) return ways;
  for (const { cell } of situation.options) {
    if (typeof cell !== "number" || ways.has(cell)) continue;
    ways.set(cell, {
      path: game.path?.(state, unit, cell) ?? findPath(grid, start, cell)?.cells ?? [],
      sees: units.filter((other) => canSee(grid, cell, other.cell)).map(({ id }) => id),
    });
  }
  return ways;
}
