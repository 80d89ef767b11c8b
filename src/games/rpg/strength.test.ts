import { expect, test } from "vitest";
import { Battle, brainPlayer, randomPlayer } from "../../index.js";
import { readSource } from "../../node/index.js";
import { expectRising } from "../../rpg/party.fixture.js";
import { createRpgGame } from "./index.js";

const BATTLES = 800;
const game = createRpgGame();
const at = (difficulty) => brainPlayer(game, game.brain, { difficulty, speak: false });

/** Each seed is played from both sides. */
function match(player, rival) {
  let score = 0;
  let stalled = 0;
  for (let index = 0; index < BATTLES; index++) {
    const side = index % 2;
    const battle = new Battle(game, side === 0 ? [player, rival] : [rival, player], 50_000 + (index >> 1));
    const outcome = battle.finish();
    score += outcome.winner === null ? 0.5 : Number(outcome.winner === battle.teams[side]);
    if (outcome.stalled) stalled++;
  }
  return { score: score / BATTLES, stalled: stalled / BATTLES };
}

test("the score against random play rises at each step of intelligence", () => {
  const player = (intelligence) => brainPlayer(game, { extends: "rpg", intelligence }, { speak: false });
  expectRising([0, 0.25, 0.5, 1, 2].map((step) => match(player(step), randomPlayer(game)).score));
});

test("moderate beats easy, and battles end, in self-play too", () => {
  const { score, stalled } = match(at("moderate"), at("easy"));
  expect(score).toBeGreaterThanOrEqual(0.7);
  expect(stalled).toBeLessThan(0.02);
  expect(match(at("moderate"), at("moderate")).stalled).toBeLessThan(0.02);
});

test("a party that has to learn weaknesses starts out wrong, and wastes a spell only once", () => {
  const { data } = readSource("scenarios/rpg.yaml");
  const Blue = { members: ["mage"], learns: true };
  const mage = { ...data.fighters.mage, hp: 400, immune: ["fire", "thunder"], skills: ["fire", "frost"] };
  const learning = createRpgGame({
    scenario: { ...data, fighters: { mage }, parties: { Blue, Red: { members: ["mage"] } } },
  });
  const wasted = { Blue: [], Red: [] };
  for (let seed = 0; seed < 20; seed++) {
    const hits = { Blue: 0, Red: 0 };
    for (const battle = new Battle(learning, [brainPlayer(learning, learning.brain)], seed); !battle.outcome; ) {
      const [{ team }] = battle.toMove();
      battle.step();
      if (battle.state.events.some(({ type }) => type === "unaffected")) hits[team]++;
    }
    for (const team in hits) wasted[team].push(hits[team]);
  }
  expect([Math.max(...wasted.Blue), Math.max(...wasted.Red)]).toEqual([1, 0]);
});

test("moderate beats the first release's brain at the same wits", () => {
  const released = brainPlayer(game, readSource("src/rpg/released-brain.fixture.yaml"), { speak: false });
  expect(match(at("moderate"), released).score).toBeGreaterThanOrEqual(0.6);
});
