/** An unequal fight: three heroes against a boss, whose HP is a setting. */
import { defineGame } from "../decide/game.js";

interface Fighter {
  readonly id: string;
  readonly team: string;
  readonly maxHp: number;
  hp: number;
}
interface Lair {
  readonly fighters: Fighter[];
  round: number;
}

export const BOSS_BRAIN = `params:
  focus: { value: 1, min: -1, max: 1 }
rules:
  - { do: strike, score: { weakest: 2 + params.focus * (1 - target.hp / target.maxHp) } }
  - { do: taunt, weight: 0.5 }
`;

const standing = ({ fighters }: Lair): Fighter[] => fighters.filter(({ hp }) => hp > 0);
const fighter = (id: string, team: string, hp: number): Fighter => ({ id, team, hp, maxHp: hp });

export const boss = defineGame({
  name: "lair",
  settings: { bossHp: { value: 150, min: 50, max: 2000 }, level: { value: 5, min: 1, max: 20 } },
  units: (state: Lair) => state.fighters,
  options: (state, self) => [
    ...standing(state).flatMap((target) => (target.team === self.team ? [] : { action: "strike", target })),
    { action: "taunt", target: undefined },
  ],
  facts: {
    unit: { hp: (unit) => unit.hp, maxHp: (unit) => unit.maxHp, alive: (unit) => unit.hp > 0 },
    world: { round: (state) => state.round },
  },
  brain: { rules: [{ do: "strike" }] },
  play: {
    start: (_seed, { bossHp, level }) => ({
      round: 0,
      fighters: [
        ...["ann", "bob", "cy"].map((id) => fighter(id, "heroes", 12 * level)),
        fighter("ogre", "boss", bossHp),
      ],
    }),
    toMove: standing,
    apply(state, choices, dice) {
      for (const choice of choices) {
        if (choice?.target) choice.target.hp -= 1 + dice.below(choice.target.team === "boss" ? 20 : 30);
      }
      state.round++;
    },
    outcome(state) {
      const teams = new Set(standing(state).map(({ team }) => team));
      return teams.size > 1 ? undefined : { winner: [...teams][0] ?? null };
    },
    mostSteps: 200,
  },
});
export default boss;
