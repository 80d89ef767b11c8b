/** Small games whose right answers are known. */
import { defineGame } from "../decide/game.js";
import { Random } from "../math/random.js";

interface Runner {
  readonly id: number;
  readonly team: number;
  distance: number;
}
interface Race {
  readonly runners: Runner[];
  readonly seed: number;
  round: number;
}

const ROUNDS = 8;
const STRIDES = [0, 0.2, 0.4, 0.6, 0.8, 1];

export const RACE_BRAIN = `# Strides of 0.6 go furthest.
params:
  stride: { value: 0.6, min: 0, max: 1 } # the stride to aim for
rules:
  - name: run
    do: run
    score:
      aim: 1.01 - abs(length - params.stride)
      idle: 1
  - name: fly
    do: run
    when: [length >= 0, self.distance > 100]
difficulty:
  easy: { pick: softmax, intelligence: 2 }
personality:
  timid: { params: { stride: 0.2 } }
`;

/** Two runners choose strides at once. A long stride may trip, so 0.6 is best. The first side has a seeded head start. */
export const race = defineGame({
  units: (state: Race) => state.runners,
  options: () => STRIDES.map((length) => ({ action: "run", length })),
  facts: {
    unit: { team: (unit) => unit.team, distance: (unit) => unit.distance },
    option: { length: ({ option }) => option.length },
  },
  play: {
    start: (seed) => ({
      seed,
      round: 0,
      runners: [0, 1].map((id) => ({ id, team: id, distance: id ? 0 : new Random(seed).next() })),
    }),
    toMove: (state) => state.runners,
    apply(state, choices, dice) {
      for (const [index, runner] of state.runners.entries()) {
        const length = choices[index]?.length ?? 0;
        if (!dice.chance(length * length * length)) runner.distance += length;
      }
      state.round++;
    },
    outcome: ({ round, runners: [a, b] }) => (round < ROUNDS ? undefined : { winner: a.distance > b.distance ? 0 : 1 }),
  },
});
export default race;
