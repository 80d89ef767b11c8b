/** `npm run test:examples -- FOLDER`: every worked example in the folder gives its expected scores and chances. */
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { explainSituation, loadSituation, situationAgent } from "turnwise";
import { readSource } from "turnwise/node";

const folder = process.argv[2];
assert.ok(folder, "Give the folder of worked examples as the argument.");
const examples = readdirSync(folder);
assert.ok(examples.length > 0, `${folder} holds no examples.`);

const DRAWS = 40_000;
const label = ({ rule, option, action, target, cell }) => ({ rule, option, action, target, cell });

for (const example of examples) {
  const [brain, situation, expected] = ["brain", "situation", "expected"].map((name) =>
    readSource(join(folder, example, `${name}.yaml`)),
  );
  for (const [overlay, rows] of Object.entries(expected.data)) {
    const [kind, name] = overlay.split(" ");
    const setting = name ? { [kind]: name } : {};

    test(`${example}, ${overlay}: scores and chances`, () => {
      const { options } = explainSituation(brain, situation, setting);
      assert.deepEqual(options.map(label), rows.map(label));
      rows.forEach((row, index) => {
        for (const key of ["score", "probability"].filter((key) => key in row)) {
          assert.ok(
            Math.abs(options[index][key] - row[key]) <= 1e-9,
            `row ${index}: ${key} is ${options[index][key]}, not ${row[key]}`,
          );
        }
      });
    });

    test(`${example}, ${overlay}: sampled choices`, () => {
      const loaded = loadSituation(situation);
      const { brain: shared } = situationAgent(loaded, brain, setting);
      const counts = rows.map(() => 0);
      for (let seed = 0; seed < DRAWS; seed++) {
        const { rule, index } = situationAgent(loaded, shared, { ...setting, seed }).decide(
          loaded.data,
          loaded.data.self,
        );
        counts[rows.findIndex((row) => row.rule === rule && row.option === index)]++;
      }
      assert.equal(counts[-1], undefined, "it chose an option that is not live");
      rows.forEach(({ probability }, index) => {
        const spread = Math.sqrt(DRAWS * probability * (1 - probability));
        assert.ok(
          Math.abs(counts[index] - DRAWS * probability) <= 4 * spread,
          `row ${index} was chosen ${counts[index]} times`,
        );
      });
    });
  }
}
