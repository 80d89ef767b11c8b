import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { start } from "./lab/command.fixture.js";
import { sandbox } from "./sandbox.fixture.js";

const { folder, turnwise, save, read } = sandbox();
const DUEL = `import { defineGame } from "turnwise";
type Unit = { id: string; team: string; hp: number };
export default defineGame({
  units: (state: { units: Unit[]; turn: number }) => state.units,
  options: ({ units }, self) => [
    ...units.flatMap((target) => [1, 2].map((power) => ({ action: "hit", target, power }))),
    { action: "rest", target: self, power: -1 },
  ],
  facts: { unit: { hp: (unit) => unit.hp }, option: { power: ({ option }) => option.power } },
  brain: { rules: [{ name: "strike", do: "hit", target: "foe", score: { power: "power" }, say: "Ha!" }] },
  draw: ({ units }) => units.map(({ id, hp }) => id + "=" + hp).join(" "),
  play: {
    start: () => ({ turn: 0, units: ["ann", "bob"].map((id) => ({ id, team: id + "s", hp: 4 })) }),
    toMove: ({ units, turn }) => [units[turn % 2]],
    apply(state, [{ target, power }]) {
      target.hp -= power;
      state.turn++;
    },
    outcome: ({ units: [a, b] }) => (a.hp <= 0 ? { winner: b.team } : b.hp <= 0 ? { winner: a.team } : undefined),
  },
});
`;
save("duel.ts", DUEL);

describe("play and replay on a user's module", () => {
  test("a battle is told, recorded and replayed", () => {
    const { stdout } = turnwise("play duel.ts --seed 1 --replay out/duel.json --record out/seen");
    expect(stdout).toMatch(/1\. ann: hit → bob\n +"Ha!"\n +why: strike.*\n\nann=4 bob=2\n/);
    expect(stdout).toContain("a win for anns, after 3 steps");
    expect(readdirSync(join(folder, "out/seen"))).toEqual(["1-0001-ann.json", "1-0002-bob.json", "1-0003-ann.json"]);
    expect(turnwise("replay out/duel.json --game duel.ts --watch").stdout).toMatch(
      /ann=2 bob=0\n\nThe same as recorded/,
    );
  });

  test("a replay runs no module by itself, and names the step at which a changed one differs", () => {
    expect(turnwise("replay out/duel.json")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--game duel.ts"),
    });
    save("changed.ts", DUEL.replace("-= power", "-= power + state.turn"));
    expect(turnwise("replay out/duel.json --game changed.ts")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^out.duel.json:10:5: step 2 differs, because the game .* ann.hp is 1, not 2/),
    });
  });

  test("a person chooses by number or name, goes back, and may stop", () => {
    const { stdout, status } = turnwise(
      "play duel.ts human --replay mine.json",
      "hti\n9\nhit\nback\nre\n1\nbo\n1\nauto\n",
    );
    expect(stdout).toMatch(
      /Did you mean "hit".*from 1 to 2.*which target.*which action.*1\. ann: rest.*which option.*ann=3 bob=3/s,
    );
    expect(stdout).toMatch(/5\. ann: hit → bob\n +"Ha!"/);
    expect(status).toBe(0);
    expect(turnwise("replay mine.json --game duel.ts").status).toBe(0);
  });

  test("a person is not asked to choose between two copies of one option", () => {
    save("twins.ts", DUEL.replace("[1, 2]", "[2, 2]"));
    expect(turnwise("play twins.ts human", "hit\nbob\n").stdout).toContain("1. ann: hit → bob");
  });

  test("Ctrl-C stops a game that hangs, and the replay is kept", async () => {
    const hang = 'if (++state.turn === 2) { require("node:fs").writeSync(2, "stuck"); for (;;); }';
    save("stuck.ts", DUEL.replace("state.turn++;", hang));
    const { child, said, done } = start(folder, "play stuck.ts --seed 1 --replay stuck.json");
    await said("stuck");
    child.kill("SIGINT");
    expect(await done).toMatchObject({ status: 130, stdout: expect.stringContaining("Stopped, after 1 step.") });
    expect(JSON.parse(read("stuck.json")).steps).toHaveLength(1);
  });

  test("the replay is whole although no one reads to the end", async () => {
    const { child, done } = start(folder, "play duel.ts --seed 1 --replay unread.json");
    child.stdout.destroy();
    expect(await done).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(read("unread.json")).outcome.winner).toBe("anns");
  });

  test.each([
    ["play", "throw { code: 3 }", "the game threw { code: 3 }\n"],
    ["play", 'Promise.reject(new Error("late"))', "spoilt.ts:17:22: late\n"],
    ["check --game", "process.exit(0)", "the game called process.exit(0)\n"],
    ["arena --threads 1 --", "state.none.hp", "\nspoilt.ts:17:18: Cannot read properties of undefined"],
  ])("%s fails with a short message when a game does %s", (command, code, message) => {
    save("spoilt.ts", DUEL.replace("state.turn++", code));
    const { status, stderr } = turnwise(`${command} spoilt.ts${command.startsWith("arena") ? " random random" : ""}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr.length).toBeLessThan(400);
  });

  test.each([
    ["play duel", /^duel:1:1: there is no such file. Did you mean "duel.ts"/],
    ["play ./out", /this is a folder/],
    ["play duel.ts out/duel.json", /^out.duel.json:1:1: expected a brain, but this is a replay\n$/],
    ["play duel.ts --record duel.ts", /duel.ts is not a folder/],
    ["play rpg --replay duel.ts", /would write over duel.ts/],
    ["play rpg --seed 1 --record out/seen", /already holds situations from seed 1/],
    ["play duel.ts --layer score", /need a board/],
    ["play hex --layer exposur", /Did you mean "exposure"/],
    ["play rgp", /Did you mean "rpg"/],
  ])("%s is refused", (command, message) => {
    expect(turnwise(command)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(read("duel.ts")).toBe(DUEL);
  });
});

describe("check --game", () => {
  test("an option that throws is reported at its line, with the brain's faults", () => {
    save("throws.ts", DUEL.replace("target.hp -= power;", 'if (power < 0) throw new Error("no rest");'));
    save("brain.yaml", "rules: [{ do: hit, when: powr > 1 }]");
    const { status, stderr } = turnwise("check brain.yaml --game throws.ts");
    expect(stderr).toMatch(
      /^brain.yaml:1:26: .*"power".*\nthrows.ts:16:28: the option "rest → bob" of bob cannot be applied \(seed 1, step 2\): no rest\n$/,
    );
    expect(status).toBe(1);
  });

  test("an endless loop is broken into", () => {
    save("hangs.ts", DUEL.replace("state.turn++;", "for (;;);"));
    expect(turnwise("check --game hangs.ts --timeout 1").stderr).toMatch(/^hangs.ts:1:1: .*seed 1, step 1.*hangs/);
  });

  test("a lookahead needs a copy", () => {
    save("deep.yaml", "rules: [{ do: hit }]\nlookahead: 50");
    expect(turnwise("check deep.yaml --game duel.ts").stderr).toMatch(/^deep.yaml:2:1: .*no "copy"/);
  });
});

test("a battle with a search replays, and its recordings open with the stock brain", () => {
  turnwise("play hex hard easy --seed 1 --step 3 --replay hex.json --record board");
  expect(turnwise("replay hex.json").stdout).toContain("The same as recorded: 3 steps");
  const [file] = readdirSync(join(folder, "board"));
  const answer = turnwise(`decide hex board/${file} --json`).stdout;
  expect(JSON.parse(answer).choice.cellName).toMatch(/^\d+,\d+$/);
  expect(turnwise("decide hex", JSON.stringify(JSON.parse(read(`board/${file}`)))).stdout).toBe(answer);
});

test("a person picks a cell from the numbers on the board", () => {
  const { stdout } = turnwise("play hex human --seed 1", "move\n2\n");
  expect(stdout).toMatch(/which cell for move\?.* 1 +2 .*\n1\. \w+: move at .*Stopped/s);
});
