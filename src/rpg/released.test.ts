/** What users made with the first release: a recording, which has no forecast, and a copy of its stock brain. */
import { expect, test } from "vitest";
import { explainSituation } from "../index.js";
import { readSource } from "../node/index.js";
import { rpgBrain } from "./index.js";
import { battle, chances } from "./party.fixture.js";

const recording = readSource("src/rpg/released-recording.fixture.json");
const copy = readSource("src/rpg/released-brain.fixture.yaml");

test("today's brain finds the same moves useful in an old recording as the old brain does", () => {
  const useful = (brain) => explainSituation(brain, recording).options.map(({ rule, option }) => `${rule} ${option}`);
  expect(useful(rpgBrain)).toEqual(useful(copy));
  expect(useful(copy).length).toBeGreaterThan(5);
});

test("a copy of the old brain gives the chances that it gave", () => {
  const [hit, fire] = [0.2, 0.4].map((share) => Math.exp(6 * (0.3 + 2.7 * share)));
  const odds = chances(battle(["hit", "fire"], [{}], [{ fire: 2 }]), { brain: copy });
  expect(odds.fire).toBeCloseTo(fire / (hit + fire), 12);
});
