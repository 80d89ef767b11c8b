import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { RACE_BRAIN } from "../../lab/games.fixture.js";
import { makeFolder, raceWith, start } from "./command.fixture.js";

const POOR = `\ufeff${RACE_BRAIN.replace("value: 0.6", "value: 0.05").replaceAll("\n", "\r\n")}`;
const folder = makeFolder({
  "hangs.ts": raceWith("while (state.seed % 9 === 0);"),
  "slows.ts": raceWith(
    'if (process.env.SLOW && steps > 400) { require("node:fs").writeSync(2, "slow"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1); }',
  ),
  "loud.ts": `console.log("loading"); setInterval(() => {}, 1000);\n${raceWith('if (steps < 3) process.stdout.write("x".repeat(70000))')}`,
  "edits.ts": raceWith('if (steps === 40) require("node:fs").appendFileSync("base.yaml", "# An edit.\\n")'),
  "base.yaml": POOR,
  "heir.yaml": "extends: base.yaml\n",
  "index.html": "<h1>My game</h1>",
  "poor.yaml": POOR,
  "child.yaml": "extends: race.yaml\n",
  "odd.yaml": RACE_BRAIN.replace("name: fly", 'name: "<script>\\e[2J"'),
});
const run = (line) => start(folder, line).done;
const read = (file) => readFileSync(join(folder, file), "utf8");
afterAll(() => rmSync(folder, { recursive: true }));

test("arena prints the same JSON on any number of threads", async () => {
  const [one, three] = await Promise.all(
    [1, 3].map((threads) => run(`arena race.ts child.yaml:easy random --battles 501 --json --threads ${threads}`)),
  );
  expect(three).toEqual(one);
  const { battles, wins, draws, losses, score, interval } = JSON.parse(one.stdout);
  expect([battles, wins + draws + losses, score]).toEqual([501, 501, wins / 501]);
  expect(interval[0]).toBeGreaterThan(0.5);
});

test("a hang is reported with its seed, after the battles before it", async () => {
  const { status, stdout, stderr } = await run("arena hangs.ts race.yaml random --timeout 1 --threads 2 --json");
  const { failure, draws } = JSON.parse(stdout);
  expect([status, draws, failure.seed % 9]).toEqual([1, 0, 0]);
  expect(stderr).toContain(
    `the game hangs: one step took over 1 s\nTo see it: turnwise play hangs.ts race.yaml random --seed ${failure.seed}`,
  );
});

test("Ctrl-C keeps the results, and the run resumes to the result that it would have had", async () => {
  const line = "arena slows.ts race.yaml random --battles 4000 --threads 1 --json";
  const running = start(folder, line, { SLOW: "1" });
  await running.said("slow");
  running.child.kill("SIGINT");
  const { status, stdout, stderr } = await running.done;
  expect([status, JSON.parse(stdout).interrupted, JSON.parse(stdout).battles > 0]).toEqual([130, true, true]);
  expect(stderr).toContain("--resume turnwise-run.json");
  const resume = `${line} --resume turnwise-run.json`;
  const [other, resumed, whole] = await Promise.all([`${resume} --seed 2`, resume, line].map(run));
  expect(other.stderr).toContain("was saved with other players or options");
  expect(resumed).toEqual(whole);
});

test("tune changes the value and nothing else in the file", async () => {
  const { stdout } = await run("tune race.ts poor.yaml --against race.yaml --battles 2000 --json");
  expect(read("poor.yaml")).toBe(POOR.replace("0.05", JSON.parse(stdout).params[0].to));
});

test("calibrate writes what it reached, and fails for what is out of reach", async () => {
  const { status, stdout } = await run(
    "calibrate race.ts child.yaml normal=35% hard=0.95 --against race.yaml --battles 2000",
  );
  expect(status).toBe(1);
  expect(stdout).toContain("hard: 95.0% is out of reach");
  expect(read("child.yaml")).toMatch(
    /^extends: race.yaml\ndifficulty:\n {2}normal: { pick: softmax, intelligence: [\d.]+ }\n$/,
  );
});

test("names stay text in the terminal and in the report, which has plots and loads nothing", async () => {
  const { stdout } = await run("coverage race.ts odd.yaml --ablate --battles 20 --report page.html");
  expect(stdout).toContain("Never live: <script>\\u001b[2J. What stopped it: self.distance > 100 was false");
  expect(read("page.html").match(/<figure>/g)).toHaveLength(2);
  expect(read("page.html")).toContain("&lt;script&gt;");
  expect(read("page.html")).not.toMatch(/<script|src=|href=/);
});

test("a brain is never taken for a saved run", async () => {
  const { status, stderr } = await run("arena race.ts random random --resume race.yaml");
  expect([status, read("race.yaml")]).toEqual([1, RACE_BRAIN]);
  expect(stderr).toContain("race.yaml is not a saved run");
});

test("--json prints nothing else and the command ends, whatever the game logs or leaves running", async () => {
  const [arena, check] = await Promise.all(
    ["arena loud.ts random random --battles 3 --threads 1 --json", "check --game loud.ts --battles 1 --json"].map(run),
  );
  expect([JSON.parse(arena.stdout).battles, JSON.parse(check.stdout).ok]).toEqual([3, true]);
  expect(arena.stderr).toContain("loading");
});

test("a report replaces an earlier report, and no other page", async () => {
  const report = (file) => run(`arena race.ts random random --battles 2 --threads 1 --report ${file}`);
  const [refused] = await Promise.all([report("index.html"), report("new/report.html")]);
  expect([refused.status, read("index.html")]).toEqual([1, "<h1>My game</h1>"]);
  expect((await report("new/report.html")).status).toBe(0);
});

test("a brain is left alone if the file that it extends is edited during the run, and the report is kept", async () => {
  const { status, stderr } = await run(
    "tune edits.ts heir.yaml --against race.yaml --battles 600 --threads 1 --report tuned.html",
  );
  expect([status, read("heir.yaml")]).toEqual([1, "extends: base.yaml\n"]);
  expect(stderr).toContain("base.yaml was edited during the run");
  expect(read("tuned.html")).toContain("Tuning gained");
});
