/** Jobs that can be made in any size. */
import { type AnyGame, type BrainData, defineGame, Random } from "turnwise";
import { createGrid } from "turnwise/grid";
import { coverBrain, coverFromGrid, defineTactics } from "turnwise/tactics";

export interface Job {
  readonly brain: BrainData;
  /** Makes the game and a state of it afresh, so that loading finds nothing cached. */
  setUp(): { readonly game: AnyGame; readonly state: unknown; readonly self: unknown };
}

interface Fighter {
  readonly id: string;
  readonly team: number;
  readonly hp: number;
  readonly cell: number;
}

/** Every action can be aimed at every foe, and the rules differ, so that they share little work. */
export function melee({ rules = 8, unitsPerSide = 4, actions = 8 }): Job {
  const random = new Random(1);
  const fighters = Array.from(
    { length: 2 * unitsPerSide },
    (_, n): Fighter => ({ id: `unit${n}`, team: n % 2, hp: 1 + random.below(100), cell: n }),
  );
  const skills = Array.from({ length: actions }, (_, n) => ({ id: `skill${n}`, tags: [`tag${n % 8}`], power: 1 + n }));
  const foes = fighters.filter(({ team }) => team === 1);
  const options = skills.flatMap((action) => foes.map((target) => ({ action, target })));
  const brain: BrainData = {
    pick: "softmax",
    rules: Array.from({ length: rules }, (_, n) => ({
      name: `rule ${n}`,
      each: `tag${n % 8}`,
      target: "foe",
      when: `target.hp > ${(20 * n) / rules}`,
      score: { finishing: `damage / (damage + target.hp + ${n})`, odds: `sum(allies, it.hp) / sum(units, it.hp)` },
      say: `Rule ${n} for you, {target.name}!`,
    })),
  };
  const setUp: Job["setUp"] = () => {
    const game = defineGame({
      units: (state: readonly Fighter[]) => state,
      options: () => options,
      actions: skills,
      facts: { unit: { hp: (unit) => unit.hp }, option: { damage: ({ action }) => action.power } },
    });
    return { game, state: fighters, self: fighters[0] };
  };
  return { brain, setUp };
}

/** Two lines of soldiers among pillars, in one corner of a board. `gap` is the distance between them. */
export function skirmish({ side = 128, unitsPerSide = 4, gap = 6 }): Job {
  const isPillar = (x: number, y: number): boolean => x % 4 === 1 && y % 3 === 1;
  const fighters = Array.from({ length: 2 * unitsPerSide }, (_, n): Fighter => {
    const cell = (4 + (n >> 1)) * side + 4 + (n % 2) * gap;
    return { id: `unit${n}`, team: n % 2, hp: 10, cell };
  });
  const setUp: Job["setUp"] = () => {
    const cost = (x: number, y: number): number => (isPillar(x, y) ? Infinity : 1);
    const grid = createGrid({ shape: "square-8", width: side, height: side, cost, opaque: isPillar });
    const cover = coverFromGrid(grid);
    const game = defineTactics({
      grid: (_: readonly Fighter[]) => grid,
      cover: () => cover,
      units: (state) => state,
      cell: (unit: Fighter) => unit.cell,
      hp: (unit) => unit.hp,
      maxHp: 10,
      movement: 4,
      actions: { shoot: { range: 7, amount: 3, chance: ({ cover }) => 0.9 - 0.25 * cover } },
    });
    return { game, state: fighters, self: fighters[0] };
  };
  return { brain: coverBrain, setUp };
}
