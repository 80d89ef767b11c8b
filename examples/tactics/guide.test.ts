/** Runs the code in docs/tactics.md and docs/tactics-games.md. `npx vitest run examples/tactics -u` redraws their pictures. */
import { readFileSync } from "node:fs";
import { format } from "node:util";
import { Battle, brainPlayer, createAgent } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { createCoverGame, createHexGame } from "turnwise/games";
import { renderSvg } from "turnwise/grid/draw";
import { defineTactics } from "turnwise/tactics";
import { expect, test, vi } from "vitest";

const [guide, games] = ["tactics", "tactics-games"].map((page) => readFileSync(`docs/${page}.md`, "utf8"));
const shown = (page, language) =>
  page
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split("```")[0]);

test("the pages show the examples, and what they print", async () => {
  const names = ["enemy", "fights", "actions", "areas", "paths", "squad", "waypoints", "battle"];
  expect(shown(guide + games, "ts")).toEqual(
    ["my-game", ...names].map((name) => readFileSync(`examples/tactics/${name}.ts`, "utf8")),
  );
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const printed = [];
  for (const name of names) {
    await import(/* @vite-ignore */ `./${name}.ts`);
    printed.push(log.mock.calls.map((line) => `${format(...line)}\n`).join(""));
    log.mockClear();
  }
  log.mockRestore();
  expect(shown(guide + games, "text")).toEqual(printed);
});

test("the guide's brain reweights, drops and replaces layers", async () => {
  const { grid, level, rules } = await import("./enemy.js");
  const smoky = grid.cellAt(5, 2);
  const game = defineTactics({ ...rules, facts: { cell: { smoke: (cell) => cell === smoky } } });
  const agent = createAgent(game, parseYaml(shown(guide, "yaml")[0]));
  expect(agent.decide(level, level.troopers[0])).toMatchObject({ cell: smoky, say: "Try and hit me here!" });
});

test("the guide lists every fact", async () => {
  const game = defineTactics((await import("./enemy.js")).rules);
  const facts = Object.values(game.facts).flatMap(Object.keys);
  expect(facts.filter((name) => !new RegExp(`[\`.]${name}\``).test(guide))).toEqual([]);
});

test("the sample scenario plays", () => {
  const game = createCoverGame({ scenario: parseYaml(shown(games, "yaml")[0]) });
  expect(new Battle(game, [brainPlayer(game, game.brain)], 1).finish().winner).not.toBeNull();
});

test.each([
  ["cover-depot", createCoverGame, 16, "cover"],
  ["hex-ford", createHexGame, 10, "shelter"],
])("the picture of %s", async (name, create, steps, layer) => {
  const game = create({ scenario: parseYaml(readFileSync(`scenarios/${name}.yaml`, "utf8")) });
  const battle = new Battle(game, [brainPlayer(game, game.brain)], 1);
  while (battle.steps < steps) battle.step();
  const { state } = battle;
  const [unit] = battle.toMove();
  const { cell, say } = createAgent(game, game.brain).decide(state, unit);
  const layered = { extends: game.name, rules: [{ name: "layer", do: "move", rank: 9, score: { layer } }] };
  const { options, rejected } = createAgent(game, layered).explain(state, unit);
  const heat = new Map(
    [...rejected, ...options].filter((row) => row.rule === "layer").map((row) => [row.cell, row.score ?? 0]),
  );
  const picture = game.picture(state);
  const title = `${unit.id}'s ${layer} layer. "${say}"`;
  const svg = renderSvg(picture.grid, { ...picture, title, heat, paths: [game.path(state, unit, cell)] });
  await expect(svg).toMatchFileSnapshot(`../../docs/images/tactics-${game.name}.svg`);
});
