/** A small sound game, with parts that a test can replace to spoil it. */
export function duel(play = {}, parts = {}) {
  return {
    units: (state) => state.units,
    options: ({ units }, self) => [{ action: "hit", target: units.find((unit) => unit !== self) }, { action: "rest" }],
    facts: { unit: { hp: (unit) => unit.hp } },
    play: {
      start: () => ({ turn: 0, luck: { drawn: 0 }, units: ["ann", "bob"].map((id, team) => ({ id, team, hp: 20 })) }),
      toMove: ({ units, turn }) => [units[turn % 2]],
      apply(state, [{ target }], dice) {
        if (target) target.hp -= 1 + dice.below(3) + (state.luck.drawn++ % 5);
        state.turn++;
      },
      outcome: ({ units }) => (units.some(({ hp }) => hp <= 0) ? { winner: units[0].hp > 0 ? 0 : 1 } : undefined),
      copy: (state) => structuredClone(state),
      ...play,
    },
    ...parts,
  };
}
