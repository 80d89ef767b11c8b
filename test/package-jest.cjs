// Run by Jest, in a project that has installed the package.
const { createAgent, InputError } = require("turnwise");
const { parseYaml } = require("turnwise/formats");
const { loadGame, readSource, threadRunner } = require("turnwise/node");

test("the entries share one engine, and find the package's own files", async () => {
  const game = await loadGame("rpg");
  expect(() => createAgent(game, parseYaml("rules: 3"))).toThrow(InputError);
  expect(readSource("brain.yaml").resolve("rpg").data.rules.length).toBeGreaterThan(0);
});

test("threads play", async () => {
  const runner = threadRunner("rpg", { threads: 1 });
  expect(await runner.fingerprint().finally(runner.close)).toMatch(/^\w{16}$/);
});
