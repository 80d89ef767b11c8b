/** The stock RPG brain against the same formulas written by hand, and whole battles a second. */
import assert from "node:assert/strict";
import { Battle, brainPlayer, createAgent, listOptions, loadBrain, Random } from "turnwise";
import { createRpgGame, type RpgFighter, type RpgState } from "turnwise/games";
import { race, report } from "../measure.js";
import { decideByHand } from "../rpg/by-hand.js";

const SITUATIONS = 256;
const ROLLS = 4000;

const game = createRpgGame();
const brain = loadBrain(game, game.brain);
const player = brainPlayer(game, brain, { speak: false });
const dice = new Random(1);

/** Turns from real battles, at which `accepts` holds. */
function situationsWhere(accepts: (state: RpgState) => boolean): [RpgState, RpgFighter][] {
  const found: [RpgState, RpgFighter][] = [];
  for (let seed = 0; found.length < SITUATIONS; seed++) {
    for (const battle = new Battle(game, [player], seed); !battle.outcome; battle.step()) {
      const state = game.play.copy?.(battle.state, "", dice) as RpgState;
      if (accepts(state)) found.push([state, game.play.toMove(state)[0]]);
    }
  }
  return found.slice(0, SITUATIONS);
}

/** An option has one stretch of the roll, so evenly spread rolls give its chance to within one roll. */
function checkChances(state: RpgState, self: RpgFighter): void {
  const options = listOptions(game, state, self);
  const counts = options.map(() => 0);
  for (let step = 0; step < ROLLS; step++) {
    const choice = decideByHand(state, self, (step + 0.5) / ROLLS);
    counts[options.findIndex(({ action, target }) => action === choice?.action && target === choice.target)]++;
  }
  for (const row of createAgent(game, brain).explain(state, self).options) {
    counts[row.option] -= row.probability * ROLLS;
  }
  assert.ok(!((-1) in counts) && counts.every((gap) => Math.abs(gap) <= 1.001), "the two sides' chances differ");
}

function compare(work: string, situations: readonly [RpgState, RpgFighter][], atMost?: number): void {
  for (const [state, self] of situations) checkChances(state, self);
  const [silent, speaking] = [false, true].map((speak) => createAgent(game, brain, { speak }));
  const everywhere = (decide: (state: RpgState, self: RpgFighter) => unknown) => (): unknown => {
    let last: unknown;
    for (const [state, self] of situations) last = decide(state, self);
    return last;
  };
  const times = race({
    hand: everywhere((state, self) => decideByHand(state, self, dice.next())),
    silent: everywhere((state, self) => silent.decide(state, self)),
    speaking: everywhere((state, self) => speaking.decide(state, self)),
  });
  const against = "the same formulas by hand";
  report({ work: `${work}: time`, against, value: times.silent / times.hand, unit: "×", atMost });
  report({ work: `${work}, with a spoken line: time`, against, value: times.speaking / times.hand, unit: "×" });
  report({ work, value: (1000 * times.silent) / situations.length, unit: "µs" });
}

const isFull = ({ fighters }: RpgState): boolean => fighters.every(({ hp }) => hp > 0);
compare("RPG decision, 4 against 4", situationsWhere(isFull), 2);
compare(
  "RPG decision, with some fallen",
  situationsWhere((state) => !isFull(state)),
);

const BATTLES = 20;
const { battles } = race({
  battles: () => Array.from({ length: BATTLES }, (_, seed) => new Battle(game, [player], seed).finish()),
});
report({ work: "RPG battles, 4 against 4, one thread", value: (1000 * BATTLES) / battles, unit: "a second" });
