/** Paths, ranges and fields, against the usual libraries. */
import EasyStar from "easystarjs";
import FlatQueue from "flatqueue";
import createGraph, { type Graph, type Link, type Node } from "ngraph.graph";
import ngraph from "ngraph.path";
import PF from "pathfinding";
import { distanceField, findPath, movementRange, type Path, type Reach } from "turnwise/grid";
import { hold, type Peer } from "./contest.js";
import type { Terrain } from "./terrain.js";

interface Place {
  readonly x: number;
  readonly y: number;
  readonly cost: number;
}
type Pair = readonly [from: number, to: number];
type PathPeers = Record<string, Peer<Pair, Path | null>>;

const isClose = (a: number, b: number): boolean => a === b || Math.abs(a - b) < 1e-6;

/** One link for each pair of neighbours, holding its length: half as many to walk over as with one each way. */
export function graphOf({ grid, costs }: Terrain): Graph<Place, number> {
  const graph = createGraph<Place, number>();
  const open = [...costs.keys()].filter((cell) => costs[cell] < Infinity);
  for (const cell of open) graph.addNode(cell, { x: grid.xOf(cell), y: grid.yOf(cell), cost: costs[cell] });
  for (const cell of open) {
    for (const next of grid.neighbours(cell)) {
      const [right, down] = [grid.xOf(next) - grid.xOf(cell), grid.yOf(next) - grid.yOf(cell)];
      const corners = grid.shape === "square-8" ? costs[cell + right] + costs[next - right] : 0;
      if (next > cell && costs[next] + corners < Infinity)
        graph.addLink(cell, next, grid.shape === "square-8" ? Math.hypot(right, down) : 1);
    }
  }
  return graph;
}

function costsTheSame({ grid, costs }: Terrain, places: { x: number; y: number }[], path: Path | null): boolean {
  const steps = places.slice(1).map(({ x, y }, index) => {
    return Math.hypot(x - places[index].x, y - places[index].y) * costs[grid.cellAt(x, y)];
  });
  return isClose(
    steps.reduce((a, b) => a + b, 0),
    path?.cost ?? Number.NaN,
  );
}

function ngraphPeers(terrain: Terrain, graph: Graph<Place, number>): PathPeers {
  const saving = terrain.grid.shape === "square-8" ? 2 - Math.SQRT2 : 0;
  const options = {
    // Both ends count half, which suits a search from either end and ranks paths between two cells the same.
    distance: (a: Node<Place>, b: Node<Place>, link: Link<number>) => (link.data * (a.data.cost + b.data.cost)) / 2,
    heuristic: ({ data: a }: Node<Place>, { data: b }: Node<Place>) => {
      const across = Math.abs(a.x - b.x);
      const down = Math.abs(a.y - b.y);
      return across + down - saving * Math.min(across, down);
    },
  };
  const peerOf = (finder: ReturnType<typeof ngraph.aStar<Place, number>>): PathPeers[string] => ({
    run: ([from, to]) => finder.find(from, to),
    agrees: (nodes: Node<Place>[], path, [from]) => {
      const places = nodes.map(({ data }) => data);
      return costsTheSame(terrain, nodes[0].id === from ? places : places.reverse(), path);
    },
  });
  return {
    "ngraph.path A*": peerOf(ngraph.aStar(graph, options)),
    "ngraph.path NBA*": peerOf(ngraph.nba(graph, options)),
  };
}

function rowsOf({ grid, costs }: Terrain, tileOf: (cost: number) => number): number[][] {
  const { width, height } = grid;
  return Array.from({ length: height }, (_, y) => Array.from(costs.subarray(y * width, (y + 1) * width), tileOf));
}

function easyStarPeer(terrain: Terrain): PathPeers {
  const { width } = terrain.grid;
  const finder = new EasyStar.js();
  finder.setGrid(rowsOf(terrain, (cost) => (cost === Infinity ? 0 : cost)));
  finder.setAcceptableTiles([1, 2, 3]);
  for (const cost of [2, 3]) finder.setTileCost(cost, cost);
  finder.enableSync();
  const run = ([from, to]: Pair): unknown => {
    let found: unknown;
    finder.findPath(from % width, (from / width) | 0, to % width, (to / width) | 0, (path) => {
      found = path;
    });
    finder.calculate();
    return found;
  };
  return { easystarjs: { run, agrees: (places: Place[], path) => costsTheSame(terrain, places, path) } };
}

/** Its manual says to clone the grid for each search. Resetting just the nodes that a search touched is far quicker. */
function pathfindingPeers(terrain: Terrain): PathPeers {
  const { width, shape } = terrain.grid;
  const board = new PF.Grid(rowsOf(terrain, (cost) => (cost === Infinity ? 1 : 0)));
  const blank = { g: 0, h: 0, f: 0, opened: false, closed: false, parent: null as unknown };
  const nodes = Array.from(terrain.costs, (_, cell) =>
    Object.assign(board.getNodeAt(cell % width, (cell / width) | 0), blank),
  );
  const touched: (PF.Node & typeof blank)[] = [];
  const eight = shape === "square-8";
  const estimate = eight ? PF.Heuristic.octile : PF.Heuristic.manhattan;
  const diagonalMovement = eight ? PF.DiagonalMovement.OnlyWhenNoObstacles : PF.DiagonalMovement.Never;
  const { getNeighbors } = board;
  board.getNodeAt = (x, y) => touched[touched.push(nodes[y * width + x]) - 1];
  board.getNeighbors = (node, diagonals) => {
    const near = getNeighbors.call(board, node, diagonals) as typeof touched;
    for (const next of near) if (!next.opened) touched.push(next);
    return near;
  };
  const peerOf = (finder: PF.Finder): PathPeers[string] => ({
    run: ([from, to]) => {
      const path = finder.findPath(from % width, (from / width) | 0, to % width, (to / width) | 0, board);
      for (let node = touched.pop(); node; node = touched.pop()) {
        node.opened = node.closed = false;
        node.h = 0;
        node.parent = null;
      }
      return path;
    },
    agrees: (pairs: number[][], path) =>
      costsTheSame(
        terrain,
        pairs.map(([x, y]) => ({ x, y })),
        path,
      ),
  });
  const options = { diagonalMovement, heuristic: estimate };
  return {
    "pathfinding A*": peerOf(new PF.AStarFinder(options)),
    "pathfinding jump points": peerOf(PF.JumpPointFinder(options)),
  };
}

export function racePaths(terrain: Terrain, graph: Graph<Place, number>): void {
  const { grid, costs, drawCell, name } = terrain;
  const weighted = costs.includes(2);
  const eight = grid.shape === "square-8";
  const peers = {
    ...ngraphPeers(terrain, graph),
    ...(eight ? {} : easyStarPeer(terrain)),
    ...(weighted ? {} : pathfindingPeers(terrain)),
  };
  const spans = [{ label: "up to 16 apart", within: 16, count: 2000 }];
  if (grid.width > 32) spans.push({ label: "anywhere", within: grid.width, count: grid.width > 128 ? 12 : 150 });
  for (const { label, within, count } of spans) {
    const queries = new Map<string, Pair>();
    while (queries.size < count) {
      const from = drawCell();
      const to = drawCell(from, within);
      if (from !== to) queries.set(`${from} ${to}`, [from, to]);
    }
    hold({
      work: `path, ${eight ? "8-way" : `4-way, ${weighted ? "costs 1 to 3" : "equal costs"}`}, ${name}, ${label}`,
      atLeast: eight ? 2 : 3,
      queries: [...queries.values()],
      ours: ([from, to]) => findPath(grid, from, to),
      peers,
    });
  }
}

/** Dijkstra's algorithm as a careful user would write it, with a Map for a range and a typed array for a field. */
export function raceFloods({ grid, drawCell, name }: Terrain, graph: Graph<Place, number>): void {
  const queue = new FlatQueue<Node<Place>>();
  const rangeOf = ([from, budget]: Pair): Map<number, number> => {
    const costs = new Map([[from, 0]]);
    const previous = new Map<number, number>();
    queue.push(graph.getNode(from) as Node<Place>, 0);
    while (queue.length > 0) {
      const cost = queue.peekValue() as number;
      const cell = queue.pop()?.id as number;
      if (cost > (costs.get(cell) as number)) continue;
      const visit = (next: Node<Place>, link: Link<number>): void => {
        const total = cost + link.data * next.data.cost;
        if (total > budget || total >= (costs.get(next.id as number) ?? Infinity)) return;
        costs.set(next.id as number, total);
        previous.set(next.id as number, cell);
        queue.push(next, total);
      };
      graph.forEachLinkedNode(cell, visit, false);
    }
    return costs;
  };
  const fieldOf = (goals: number[]): Float64Array => {
    const costs = new Float64Array(grid.size).fill(Infinity);
    for (const goal of goals) {
      costs[goal] = 0;
      queue.push(graph.getNode(goal) as Node<Place>, 0);
    }
    while (queue.length > 0) {
      const cost = queue.peekValue() as number;
      const { id, data } = queue.pop() as Node<Place>;
      if (cost > costs[id as number]) continue;
      const visit = (next: Node<Place>, link: Link<number>): void => {
        const total = cost + link.data * data.cost;
        if (total >= costs[next.id as number]) return;
        costs[next.id as number] = total;
        queue.push(next, total);
      };
      graph.forEachLinkedNode(id, visit, false);
    }
    return costs;
  };
  const against = "ngraph.graph with flatqueue";
  const sameRange = (theirs: Map<number, number>, ours: Reach): boolean =>
    theirs.size === ours.cells.length && [...theirs].every(([cell, cost]) => isClose(ours.costAt(cell), cost));
  hold({
    work: `movement range, ${grid.shape}, budget 6 to 12, ${name}`,
    atLeast: 8,
    queries: Array.from({ length: 2000 }, (_, index): Pair => [drawCell(), 6 + (index % 7)]),
    ours: ([from, budget]) => movementRange(grid, from, budget),
    peers: { [against]: { run: rangeOf, agrees: sameRange } },
  });
  const sameField = (theirs: Float64Array, ours: Float64Array): boolean =>
    theirs.every((cost, cell) => isClose(ours[cell], cost));
  hold({
    work: `distance field, ${grid.shape}, 4 goals, ${name}`,
    atLeast: 8,
    queries: Array.from({ length: Math.ceil(2 ** 20 / grid.size) }, () => [0, 1, 2, 3].map(() => drawCell())),
    ours: (goals) => distanceField(grid, goals),
    peers: { [against]: { run: fieldOf, agrees: sameField } },
  });
}
