/** The game that the stored replay and agent save were made in. Its rules must never change. */
import { defineGame } from "turnwise";

export interface Brawler {
  readonly id: string;
  readonly team: string;
  readonly maxHp: number;
  readonly traits: readonly string[];
  hp: number;
  row: Row;
}

export interface Brawl {
  readonly brawlers: readonly Brawler[];
  turn: number;
}

const ROWS = ["front", "back"] as const;
type Row = (typeof ROWS)[number];

const ACTIONS = [
  { id: "jab", tags: ["attack"], power: 4 },
  { id: "smash", tags: ["attack"], power: 8 },
  { id: "bandage", tags: [], power: -5 },
  { id: "rest", tags: [], power: 0 },
];

interface Blow {
  readonly action: (typeof ACTIONS)[number];
  readonly target?: Brawler;
  readonly cell: Row;
}

const living = ({ brawlers }: Brawl): Brawler[] => brawlers.filter(({ hp }) => hp > 0);
const mover = (brawl: Brawl): Brawler => living(brawl)[brawl.turn % living(brawl).length];
const damageOf = ({ action, target, cell }: Blow): number =>
  Math.max(action.power - Number(cell === "back") - Number(target?.row === "back"), 0);

export const brawl = defineGame({
  units: (state: Brawl) => state.brawlers,
  actions: ACTIONS,
  options: (state: Brawl, self: Brawler): Blow[] =>
    ACTIONS.flatMap((action) => {
      const targets = living(state).filter(({ team }) => (team !== self.team) === action.power > 0);
      return (action.power === 0 ? [undefined] : targets).flatMap((target) =>
        ROWS.map((cell) => ({ action, target, cell })),
      );
    }),
  facts: {
    unit: {
      hp: (unit) => unit.hp,
      maxHp: (unit) => unit.maxHp,
      traits: (unit) => unit.traits,
      alive: (unit) => unit.hp > 0,
    },
    action: { power: (action) => action.power },
    cell: { cover: (row) => Number(row === "back") },
    world: { turn: (state) => state.turn },
    option: { damage: ({ option }) => damageOf(option) },
  },
  play: {
    start: (seed) => ({
      turn: 0,
      brawlers: ["Zoë", "Grub", "小夜", "Snag"].map((id, index) => {
        const maxHp = 18 + ((seed + index) % 5);
        const traits = index === 2 ? ["frail"] : [];
        return { id, team: index % 2 ? "goblins" : "heroes", hp: maxHp, maxHp, traits, row: "front" as const };
      }),
    }),
    toMove: (state) => [mover(state)],
    apply(state, [blow], dice, report) {
      const attacker = mover(state);
      state.turn++;
      if (!blow) return;
      const { action, target, cell } = blow;
      attacker.row = cell;
      if (!target) return;
      if (action.power < 0) target.hp = Math.min(target.hp - action.power, target.maxHp);
      else {
        target.hp = Math.max(target.hp - damageOf(blow) - dice.below(3), 0);
        report({ type: "attack", attacker, target, action });
      }
    },
    copy: (state) => ({ ...state, brawlers: state.brawlers.map((brawler) => ({ ...brawler })) }),
    outcome(state) {
      const [{ team }, ...others] = living(state);
      return others.every((other) => other.team === team) ? { winner: team } : undefined;
    },
  },
});
