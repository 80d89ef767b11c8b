import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { explainSituation } from "../index.js";
import { MAIN } from "./lab/command.fixture.js";
import { sandbox } from "./sandbox.fixture.js";

const { folder, turnwise, save, read } = sandbox();
const BRAIN = {
  pick: "first",
  fallback: "wait",
  difficulty: { easy: { pick: "weighted" }, hard: { lookahead: 100 } },
  rules: [
    { name: "blast", do: "blast", cooldown: 1 },
    { name: "avenge", do: "hit", when: "target == memory.lastAttacker", say: "You, {target.name}!" },
    { name: "hit", do: "hit", score: { weakness: "1 / target.hp" } },
  ],
};
const SITUATION = {
  self: "orc",
  units: [
    { id: "orc", team: 1, hp: 5 },
    { id: "elf", team: 2, hp: 2 },
    { id: "imp", team: 2, hp: 4 },
  ],
  options: [
    { action: "blast" },
    { action: "hit", target: "elf" },
    { action: "hit", target: "imp" },
    { action: "wait" },
  ],
};
save("orc.json", JSON.stringify(BRAIN));
save("turn.json", JSON.stringify(SITUATION));

const line = (extra = {}) => `${JSON.stringify({ ...SITUATION, ...extra })}\n`;
const answers = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((text) => JSON.parse(text));
const choices = (run) => answers(run).map(({ choice, error }) => (error ? "error" : (choice.target ?? choice.action)));

describe("decide", () => {
  test("--json prints the engine's explanation, for the seed and difficulty", () => {
    const expected = explainSituation(BRAIN, SITUATION, { seed: 5, difficulty: "easy" });
    const [answer] = answers(turnwise("decide orc.json turn.json --seed 5 --difficulty easy --json"));
    expect(answer).toEqual(JSON.parse(JSON.stringify(expected)));
    expect(answer.options.map(({ probability }) => probability * 9)).toEqual([6, 2, 1].map((it) => expect.closeTo(it)));
  });

  test("faults in the brain and in the situation come out together", () => {
    save("bad.yaml", "pik: best\nrules:\n  - do: hit\n    when: target.hpp < 3\n");
    save("worse.yaml", "self: ork\nunits: [{ id: orc, hp: 1 }]\noptions: [{ action: hit }]\n");
    const { status, stderr } = turnwise("decide bad.yaml worse.yaml");
    expect(status).toBe(1);
    expect(stderr).toMatch(/^bad.yaml:1:1: .*"pick".*\nbad.yaml:4:\d+: .*"hp".*\nworse.yaml:1:7: .*"orc".*\n$/);
  });

  test("a misspelt list is one fault, and not one for each name that it held", () => {
    save(
      "lost.yaml",
      "self: orc\nunit: [{ id: orc, hp: 1 }]\noptions: [{ action: hit }, { action: blast }, { action: wait }]",
    );
    expect(turnwise("decide orc.json lost.yaml").stderr).toMatch(/^lost.yaml:2:1: .*"units"\?\n$/);
  });

  test("a score that is no number fails, even in a rule that is outranked", () => {
    save("nan.yaml", "rules:\n  - { do: blast, rank: 1 }\n  - { do: hit, score: { odds: 0 / (self.hp - 5) } }");
    const stderr = expect.stringMatching(/^nan.yaml:3:\d+: .*"odds".*\(in turn.json\)\n$/);
    expect(turnwise("decide nan.yaml turn.json")).toMatchObject({ status: 1, stderr });
  });

  test("a brain that must look ahead is refused, unless told not to", () => {
    const command = "decide orc.json turn.json --difficulty hard";
    expect(turnwise(command)).toMatchObject({ status: 1, stderr: expect.stringContaining("--no-lookahead") });
    expect(turnwise(`${command} --no-lookahead`).stdout).toContain("orc chooses blast");
  });

  test.each([
    ["orc turn.json", /^orc:1:1: there is no such file. Did you mean "orc.json"\?\n$/],
    ["orc.json trun.json", /^trun.json:1:1: .*Did you mean "turn.json"/],
    ["rpgg turn.json", /Did you mean "rpg"/],
    ["orc.json:easy turn.json", /--difficulty/],
    ["turn.json orc.json", /^turn.json:1:1: expected a brain, but this is a situation\n$/],
    ["game.ts turn.json", /this is code/],
  ])("decide %s says what was probably meant", (words, message) => {
    expect(turnwise(`decide ${words}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test("--why-not takes a word as a rule or an action, and answers once for each option", () => {
    const whyNot = (words) => answers(turnwise(`decide orc.json turn.json --json --why-not ${words}`))[0].whyNot;
    expect(whyNot("hit imp")).toEqual(["hit", "avenge"].map((rule) => expect.stringContaining(`hit → imp (${rule})`)));
    expect(whyNot("avenge")).toHaveLength(2);
    expect(whyNot("elf imp")).toEqual(["the game did not offer it"]);
  });

  test("a name cannot drive the terminal", () => {
    save("loud.json", JSON.stringify(SITUATION).replaceAll('"elf"', '"\\u001b[2J"'));
    const { stdout } = turnwise("decide orc.json loud.json");
    expect(stdout).toContain("hit → \\u001b[2J");
    expect(stdout).not.toContain("\u001b");
  });
});

describe("decide on JSON Lines", () => {
  test("a bad line gets an error, and the stream goes on", () => {
    const run = turnwise(
      "decide orc.json",
      `\ufeff${line()}{oops\r\n\n${line({ id: 7, self: "ork" })}[]\n${line().trim()}`,
    );
    expect(choices(run)).toEqual(["blast", "error", "error", "error", "blast"]);
    expect(answers(run)[2]).toMatchObject({
      id: 7,
      lineNumber: 4,
      error: expect.stringMatching(/^stdin:4:1: .*"orc"/),
    });
    expect(run.status).toBe(1);
  });

  test("a line in another encoding is refused, and not answered with a spoilt name", () => {
    const run = turnwise("decide orc.json", Buffer.from(line().replaceAll("elf", "élf"), "latin1"));
    expect(answers(run)[0].error).toBe("stdin:1:1: this line is not UTF-8 text");
  });

  test("each line is answered from its own facts, with a roll of its own", () => {
    const units = SITUATION.units.map((unit) => ({ ...unit, hp: unit.id === "imp" ? 1 : 3 }));
    const cooldowns = { blast: 1 };
    const run = turnwise(
      "decide orc.json - --seed 5",
      line({ cooldowns }) + line({ cooldowns, units }) + line({ seed: 5 }),
    );
    const [first, second, third] = answers(run).map(({ roll }) => roll);
    expect(choices(run)).toEqual(["elf", "imp", "blast"]);
    expect([first, third]).toEqual(Array(2).fill(explainSituation(BRAIN, SITUATION, { seed: 5 }).roll));
    expect(second).not.toBe(first);
  });

  test("--remember carries cooldowns and events on, and a save resumes in another process", () => {
    const events = [{ type: "attack", attacker: "imp", target: "orc" }];
    const lines = [line(), line(), line({ events }), line(), line(), line({ saved: null })];
    const run = turnwise("decide orc.json --remember --brief", lines.join(""));
    expect(choices(run)).toEqual(["blast", "elf", "blast", "imp", "blast", "blast"]);
    expect(answers(run)[3].say).toBe("You, imp!");
    expect(choices(turnwise("decide orc.json", line({ saved: answers(run)[5].saved })))).toEqual(["elf"]);
  });

  test("--remember keeps each unit's memory through the lines of others", () => {
    const [orc, elf] = [
      line(),
      line({ self: "elf", options: [{ action: "blast" }, { action: "wait" }, SITUATION.options[2]] }),
    ];
    const hit = line({ self: "imp", events: [{ type: "attack", attacker: "imp", target: "orc" }] });
    const run = turnwise("decide orc.json --remember --brief", [orc, elf, hit, elf, orc].join(""));
    expect(choices(run)).toEqual(["blast", "blast", "blast", "imp", "imp"]);
  });

  test("an answer comes before the next line is sent", async () => {
    const child = spawn(process.execPath, [MAIN, "decide", "orc.json", "--brief"], { cwd: folder });
    child.stdin.write(line());
    const [answer] = await once(child.stdout, "data");
    child.stdin.end();
    expect(JSON.parse(answer).choice.action).toBe("blast");
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("it ends when no one reads its answers", async () => {
    const child = spawn(process.execPath, [MAIN, "decide", "orc.json"], { cwd: folder });
    child.stdout.destroy();
    child.stdin.write(line());
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});

describe("init, check, test and diff", () => {
  test("pass over other tools' settings in a folder", () => {
    save("project/tsconfig.json", '{ "extends": "@tsconfig/node20/tsconfig.json", "compilerOptions": {} }');
    save("project/turnwise-run.json", '{ "turnwiseRun": 1, "game": "0f3a", "request": "9c", "journal": [] }');
    save("project/level.json", '{ "units": [], "world": 3, "options": { "music": true } }');
    save("project/wolf.json", '{ "rules": [{ "do": "bite" }] }');
    expect(turnwise("check project").stdout).toBe("No faults in 1 file.\n");
  });

  test("init never overwrites", () => {
    save("mine/situation.yaml", "precious");
    expect(turnwise("init mine")).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing was written") });
    expect(read("mine/situation.yaml")).toBe("precious");
    expect(() => read("mine/brain.yaml")).toThrow();
  });

  test("check tells the kinds apart, and lists every file's faults", () => {
    save("all/a.yaml", "rules: [{ do: hit, when: damag > 0 }]");
    save("all/b.yaml", "self: orc\noptions: [{ action: hit, damage: 1 }]\nexpect: [{ never: hti }]\nunit: []");
    save("all/c.yaml", "game: hexx");
    save("all/d.json", '{ "turnwise": 2, "game": "rpg", "steps": [] }');
    save("all/package.json", '{ "name": "not ours" }');
    const { status, stderr } = turnwise("check all gone.yaml");
    const expected = [
      /a.yaml:1:26: .*"damage"/,
      /b.yaml:4:1: .*"units"/,
      /c.yaml:1:7: .*"hex"/,
      /d.json:1:15: .*version 2/,
      /gone.yaml:1:1: /,
    ];
    expect(stderr.trim().split("\n").sort()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    expect(status).toBe(1);
  });

  test("a warning fails only --strict", () => {
    save("dead.yaml", "pick: first\nrules:\n  - do: hit\n  - { do: hit, when: self.hp < 3 }");
    expect(turnwise("check dead.yaml")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^dead.yaml:4:5: warning: /),
    });
    expect(turnwise("check dead.yaml --strict").status).toBe(1);
  });

  test("test passes, fails with a reason, and refuses to test nothing", () => {
    save("tests/blast.json", line({ brain: "../orc.json", expect: [{ always: "blast" }] }));
    expect(turnwise("test tests")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 passed, 0 failed") });
    save("calm.json", JSON.stringify({ rules: [{ do: "blast", when: "self.hp < 3" }] }));
    expect(turnwise("test calm.json tests")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("self.hp is 5"),
    });
    expect(turnwise("test turn.json")).toMatchObject({ status: 1, stderr: expect.stringContaining("nothing to test") });
  });

  test("a brain's fault is given once, however many situations show it", () => {
    save("many/a.json", line());
    save("many/b.json", line({ options: SITUATION.options.toReversed() }));
    save("flies.yaml", "rules: [{ do: soar }]");
    for (const command of ["check flies.yaml many", "diff orc.json flies.yaml many"])
      expect(turnwise(command).stderr).toMatch(/^flies.yaml:1:15: unknown action.*\n$/);
  });

  test("diff lists only the decisions that change", () => {
    save("seen/ready.json", line());
    save("seen/cooling.json", line({ cooldowns: { blast: 1 } }));
    save("new.json", JSON.stringify(BRAIN).replace("1 / target.hp", "target.hp"));
    const { status, stdout } = turnwise("diff orc.json new.json seen --exit-code");
    expect(stdout).toMatch(/cooling.json: differs 100%.*\n.*0% to +100% +hit → imp\n.*\n\n1 of 2 decisions changed/);
    expect(status).toBe(1);
  });
});
