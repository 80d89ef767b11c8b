/**
 * The tree under each candidate: PUCT, with the brain's ranking as the prior. It grows only along lines that hang on
 * neither dice nor hidden things, so a node is one exact position, and a won or lost one can be proved. Every other
 * side is taken to play against the searching one. Elsewhere a playout goes on by the brain alone.
 */
import type { AgentDecision } from "../decide/decision.js";
import type { Playout } from "./playout.js";

/** At about 300 bytes each. Past this the search goes on without growing. */
const MOST_NODES = 100_000;
/** Asking the brain for its proposals costs more than a playout, so a position must first earn it. */
const VISITS_TO_GROW = 8;
/** In standard deviations of the playouts' values, so that it suits wins and losses as well as shares of health. */
const EXPLORATION = 3;

export class Node {
  visits = 0;
  total = 0;
  /** Its exact value for the searching side, or NaN. */
  proven = Number.NaN;
  children: Node[] | undefined = undefined;
  /** 1 where the searching side chooses among the children, and −1 where another does. */
  sign = 1;
  hasEveryMove = false;

  constructor(
    readonly move: AgentDecision,
    readonly prior: number,
  ) {}

  get isProven(): boolean {
    return !Number.isNaN(this.proven);
  }

  get value(): number {
    return this.isProven ? this.proven : this.total / this.visits;
  }
}

export class Tree {
  nodes = 0;
  playouts = 0;
  private total = 0;
  private totalOfSquares = 0;
  private readonly path: Node[] = [];

  constructor(private readonly playout: Playout) {}

  /** Plays one future through a candidate. Returns false, and counts nothing, if the budget cuts it short. */
  visit(candidate: Node, seed: number, deadline: number): boolean {
    const { playout, path } = this;
    let node = candidate;
    let depth = 0;
    path[0] = node;
    playout.start(seed, node.move);
    while (playout.isCertain && playout.movers.length > 0 && !node.isProven && (node.children || this.grow(node))) {
      node = this.select(node);
      path[++depth] = node;
      playout.follow(node.move);
    }
    const isEnd = playout.isCertain && playout.outcome !== undefined;
    const value = node.isProven ? node.proven : playout.finish(deadline);
    if (value === undefined) return false;
    if (isEnd) node.proven = value;
    for (let mayProve = node.isProven; depth >= 0; depth--) {
      node = path[depth];
      node.visits++;
      node.total += value;
      if (mayProve && !node.isProven) mayProve = this.prove(node);
    }
    this.playouts++;
    this.total += value;
    this.totalOfSquares += value * value;
    return true;
  }

  private grow(node: Node): boolean {
    if (node.visits < VISITS_TO_GROW || this.nodes >= MOST_NODES) return false;
    const [moves, areAll] = this.playout.proposals();
    node.hasEveryMove = areAll;
    // A move's prior falls with the number that the brain scores higher, so that equal scores share alike.
    const weights = moves.map(({ score }) => {
      let rank = 1;
      for (const other of moves) if (other.score > score) rank++;
      return 1 / (rank * rank);
    });
    const sum = weights.reduce((a, b) => a + b);
    node.children = moves.map((move, index) => new Node(move, weights[index] / sum));
    node.sign = this.playout.isFriend(this.playout.movers[0]) ? 1 : -1;
    this.nodes += moves.length;
    return true;
  }

  private select(node: Node): Node {
    const { sign, visits } = node;
    const children = node.children as Node[];
    const mean = this.total / this.playouts;
    const reach = EXPLORATION * Math.sqrt(Math.max(this.totalOfSquares / this.playouts - mean * mean, 1e-6) * visits);
    const untried = node.total / visits;
    let best = children[0];
    let highest = -Infinity;
    for (const child of children) {
      // With a win in hand, the untried moves still get one look, in case one wins at once.
      if (isWin(child.proven, sign)) return children.find(({ visits }) => visits === 0) ?? child;
      const value = sign * (child.visits > 0 ? child.value : untried);
      // There is nothing more to learn from a proven move, and no point in one that loses.
      const promise = child.isProven
        ? isWin(child.proven, -sign)
          ? -2
          : value
        : value + (reach * child.prior) / (1 + child.visits);
      if (promise > highest) {
        highest = promise;
        best = child;
      }
    }
    return best;
  }

  /** A position is settled once its mover has a winning move, or all its moves are settled. */
  private prove(node: Node): boolean {
    const { sign, children = [] } = node;
    const settled = children.filter(({ isProven }) => isProven);
    const best = sign * Math.max(...settled.map(({ proven }) => sign * proven));
    const hasWin = isWin(best, sign) && children.every(({ visits }) => visits > 0);
    if (!hasWin && (settled.length < children.length || !node.hasEveryMove)) return false;
    node.proven = best;
    return true;
  }
}

/** Whether a proven value is a win for the side with this sign. */
export function isWin(value: number, sign: number): boolean {
  return sign * (value - 0.5) > 0.39;
}
