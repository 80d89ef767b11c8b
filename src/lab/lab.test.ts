import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { Random } from "../math/random.js";
import { Battle } from "../play/battle.js";
import { RACE_BRAIN, race } from "./games.fixture.js";
import {
  arena,
  calibrate,
  coverage,
  createPlayer,
  findEntrant,
  playJob,
  rewriteBrain,
  roundRobin,
  tune,
} from "./index.js";

const game = {
  ...race,
  brain: parse(RACE_BRAIN),
  players: { idle: () => ({ decide: () => ({ option: undefined }) }) },
};
const file = (text) => ({ name: "file", brain: { text } });
const withPlay = (play) => ({ ...game, play: { ...game.play, ...play } });

/** Many jobs at once, of any size, finishing in any order. */
function unruly(played = game) {
  const random = new Random(3);
  return {
    width: 7,
    async run(job) {
      for (let wait = random.below(20); wait > 0; wait--) await undefined;
      return { ...playJob(played, structuredClone(job)), milliseconds: random.below(100) };
    },
  };
}

const RUNS = {
  arena: (options) => arena(game, "easy", "random", { battles: 301, ...options }),
  sequential: (options) => arena(game, "random", "easy", { sequential: {}, ...options }),
  "round robin": (options) => roundRobin(game, ["stock", "easy", "random"], { battles: 60, ...options }),
  coverage: (options) => coverage(game, "easy", { battles: 60, ablate: "all", ...options }),
  tune: (options) => tune(game, "timid", { battles: 200, opponents: ["stock", "easy"], ...options }),
  calibrate: (options) =>
    calibrate(game, "stock", { battles: 200, targets: { easy: 0.4 }, opponent: "stock", ...options }),
};

describe.each(Object.entries(RUNS))("%s", (_, run) => {
  test("gives the same result however its jobs are played", async () => {
    expect(await run({ runner: unruly() })).toEqual(await run({}));
  });

  test("stops when asked, and resumes to the same result without playing a battle twice", async () => {
    const stop = new AbortController();
    const journal = [];
    const onProgress = ({ battles }) => battles >= 40 && stop.abort();
    expect(await run({ runner: unruly(), journal, signal: stop.signal, onProgress })).toMatchObject({
      interrupted: true,
    });
    const [again, afresh] = [JSON.parse(JSON.stringify(journal)), []].map((journal) => {
      const counter = { battles: 0, journal };
      const count = async (job) => {
        counter.battles += job.count;
        return { ...playJob(game, job), milliseconds: 1000 };
      };
      return Object.assign(counter, { runner: { width: 1, run: count } });
    });
    const resumed = await run({ journal: again.journal, runner: again.runner });
    expect(resumed).toEqual(await run({ runner: afresh.runner }));
    expect(afresh.battles - again.battles).toBe(journal.reduce((sum, { marks }) => sum + marks.length, 0));
  });
});

describe("the arena", () => {
  test("swaps the sides, so a side's advantage cancels", async () => {
    const result = await arena(withPlay({ outcome: () => ({ winner: 0 }) }), "stock", "random", { battles: 20 });
    expect(result).toMatchObject({ wins: 10, losses: 10, pairs: [0, 0, 10, 0, 0] });
  });

  test("rates a field in order of strength", async () => {
    const { ratings } = await roundRobin(game, ["random", "idle", "stock"], { battles: 200, runner: unruly() });
    expect(ratings.map(({ player }) => player)).toEqual(["stock", "random", "idle"]);
  });

  test("stops a sequential test early, either way", async () => {
    const [up, down] = [
      await arena(game, "random", "stock", { sequential: {} }),
      await arena(game, "stock", "random", { sequential: {} }),
    ];
    expect([up.test.verdict, down.test.verdict]).toEqual(["better", "not better"]);
    expect(up.battles).toBeLessThan(400);
  });

  test("names the first battle that throws, by a seed that shows it", async () => {
    const apply = (state, ...rest) => {
      if (state.seed % 9 === 0) throw new Error("tripped");
      game.play.apply(state, ...rest);
    };
    const faulty = withPlay({ apply });
    const result = await arena(faulty, "stock", "random");
    expect(result).toMatchObject({ draws: 0, failure: { message: "tripped", players: ["stock", "random"] } });
    expect(await arena(faulty, "stock", "random", { runner: unruly(faulty) })).toEqual(result);
    const players = result.failure.players.map((name) => createPlayer(faulty, findEntrant(faulty, name)));
    expect(() => new Battle(faulty, players, result.failure.seed).finish()).toThrow("tripped");
  });

  test("counts a battle that does not end as a draw only under the game's own limit, and says so", async () => {
    const endless = await arena(withPlay({ outcome: () => undefined }), "idle", "idle");
    expect(endless).toMatchObject({ battles: 0, failure: { message: expect.stringContaining("had not ended") } });
    const limited = await arena(withPlay({ mostSteps: 3 }), "idle", "idle", { battles: 4 });
    expect(limited).toMatchObject({ draws: 4, stalled: 4, stalledSeed: expect.any(Number) });
  });

  test("refuses a winner that is no side, an unknown player and a faulty brain", async () => {
    expect((await arena(withPlay({ outcome: () => ({}) }), "idle", "idle")).failure.message).toContain(
      "the sides are: 0, 1",
    );
    await expect(arena(game, "esay", "idle")).rejects.toThrow('Did you mean "easy"?');
    await expect(arena(game, file("rules: [{ do: run, when: lenght }]"), "idle")).rejects.toThrow(/1:26: .*"length"/);
    expect(findEntrant(game, "timid+easy")).toMatchObject({ difficulty: "easy", personality: "timid" });
  });
});

describe("coverage", () => {
  test("counts each rule, names the condition that stops a dead one, and changes no battle", async () => {
    const result = await coverage(game, "easy", { battles: 50, opponent: "random" });
    expect(result.rules).toEqual([
      { name: "run", live: 400, chosen: 400, stoppedBy: [] },
      { name: "fly", live: 0, chosen: 0, stoppedBy: [{ reason: "self.distance > 100 was false", count: 400 }] },
    ]);
    expect(result.pairs).toEqual((await arena(game, "easy", "random", { battles: 50 })).pairs);
  });

  test("measures what each rule and factor is worth, named or not, and inside a define", async () => {
    const brain = file(
      "define: { pace: { score: { aim: 1.01 - abs(length - 0.6), idle: 1 } } }\nrules: [{ do: run, score: { pace: pace } }]",
    );
    const { ablations } = await coverage(game, brain, { battles: 100, ablate: "all" });
    expect(ablations.map(({ define, factor, change }) => [define, factor, Math.round(2 * change)])).toEqual([
      [undefined, undefined, -1],
      [undefined, "pace", -1],
      ["pace", "aim", -1],
      ["pace", "idle", 0],
    ]);
  });

  test("goes on past a removal that breaks the game", async () => {
    const strict = withPlay({
      apply: (state, choices, dice) =>
        game.play.apply(
          state,
          choices.map(({ length }) => ({ length })),
          dice,
        ),
    });
    const { ablations, failure } = await coverage(strict, "stock", { battles: 4, ablate: "all" });
    expect([failure, ...ablations.map((row) => row.failure?.players[0])]).toEqual([
      undefined,
      "stock without run",
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe("tuning", () => {
  test.each([[[]], [["stock"]]])("finds the best stride against %j, and confirms it", async (opponents) => {
    const result = await tune(game, file(RACE_BRAIN.replace("value: 0.6", "value: 0.05")), {
      battles: 2000,
      opponents,
      runner: unruly(),
    });
    expect(result.improved).toBe(true);
    expect(Math.abs(result.params[0].to - 0.6)).toBeLessThan(0.1);
  });

  test("finds no gain where there is none", async () => {
    expect(await tune(game, "stock", { battles: 1000, runner: unruly() })).toMatchObject({ improved: false });
  });

  test("needs a range", async () => {
    await expect(tune(game, file("rules: [{ do: run }]"))).rejects.toThrow("no param with a range");
    await expect(tune(game, "stock", { params: ["strid"] })).rejects.toThrow('Did you mean "stride"?');
  });
});

describe("calibration", () => {
  test("lands within 3 points on fresh seeds, as written to the file", async () => {
    const targets = { easy: 0.25, normal: 0.4 };
    const { difficulties } = await calibrate(game, file(RACE_BRAIN), { targets, opponent: "stock", runner: unruly() });
    for (const { difficulty, overlay, status } of difficulties) {
      const text = rewriteBrain(game, { text: RACE_BRAIN }, { difficulty, overlay });
      const { score } = await arena(game, { ...file(text), difficulty }, "stock", { battles: 6000, seed: 99 });
      expect(status).toBe("reached");
      expect(Math.abs(score - targets[difficulty])).toBeLessThan(0.03);
    }
  });

  test("starts afresh from a difficulty that no dial can turn, and keeps the old one", async () => {
    const brain = file(RACE_BRAIN.replace("pick: softmax, intelligence: 2", "pick: first"));
    const [easy] = (
      await calibrate(game, brain, { targets: { easy: 0.3 }, opponent: "stock", battles: 2000, runner: unruly() })
    ).difficulties;
    expect(parse(rewriteBrain(game, brain.brain, easy)).difficulty).toEqual({
      "easy-old": { pick: "first" },
      easy: { pick: "softmax", intelligence: easy.value },
    });
  });

  test("weakens a list of gambits by a param, as its error says to", async () => {
    const text = `pick: first\nparams: { slip: { value: 0, min: 0, max: 1 } }\nrules: [{ do: "*", aim: weighted, chance: params.slip }, { do: run, when: length == 0.6 }]`;
    const options = { targets: { easy: 0.35 }, opponent: "stock", battles: 2000, runner: unruly() };
    await expect(calibrate(game, file(text), options)).rejects.toThrow("chance: params.slip");
    expect((await calibrate(game, file(text), { ...options, by: "slip" })).difficulties[0].status).toBe("reached");
  });

  test("says what the range is when the target is out of reach", async () => {
    const options = { targets: { hard: 0.9 }, opponent: "stock", battles: 2000, runner: unruly() };
    const [{ status, range }] = (await calibrate(game, "stock", options)).difficulties;
    expect(status).toBe("out of reach");
    expect(range[1]).toBeCloseTo(0.5, 1);
  });
});

test.each([
  ["", { overlay: { within: 0.5 } }, "difficulty:\n  easy: { within: 0.5 }\n"],
  ["turnwise: 1\n", { overlay: { within: 0.5 } }, "turnwise: 2\ndifficulty:\n  easy: { within: 0.5 }\n"],
  ["", { overlay: { within: 0.5 }, replaces: true }, "difficulty:\n  easy: { replace: true, within: 0.5 }\n"],
  [
    "difficulty:\n  easy: { within: 0.1 }\n",
    { overlay: { within: 0.5 }, replaces: true },
    "difficulty:\n  easy-old: { within: 0.1, enabled: false }\n  easy: { replace: true, within: 0.5 }\n",
  ],
  [
    "difficulty:\n  easy: { enabled: false }\n",
    { overlay: { within: 0.5 } },
    "difficulty:\n  easy: { replace: true, within: 0.5 }\n",
  ],
  [
    "difficulty:\n  easy: { lookahead: { steps: 90, depth: 2 } }\n",
    { overlay: { lookahead: 30 } },
    "difficulty:\n  easy: { lookahead: { steps: 30, depth: 2 } }\n",
  ],
])("an inherited difficulty in %j gets only the change %j", (own, change, wanted) => {
  const brain = { text: `extends: parent.yaml # mine\n${own}`, parent: { text: RACE_BRAIN } };
  const text = rewriteBrain(game, brain, { difficulty: "easy", ...change });
  expect(parse(text)).toEqual(parse(`extends: parent.yaml\n${wanted}`));
  expect(text).toContain("# mine");
});

test.each([
  ["{ a: &x { value: 1, max: 3 }, b: *x }", "{ a: &x { value: 2, max: 3 }, b: { value: 1, max: 3 } }"],
  ["{ b: &x { value: 1, max: 3 }, a: *x }", "{ b: &x { value: 1, max: 3 }, a: { value: 2, max: 3 } }"],
  ["{ a: { value: &x 1, max: &y 3 }, b: *x, c: *y }", "{ a: { value: &x 2, max: &y 3 }, b: 1, c: *y }"],
  ["{ b: &x 1, a: { value: *x } }", "{ b: &x 1, a: { value: 2 } }"],
  ["{ a: &x { value: 1 }, b: { <<: *x, max: 3 } }", "{ a: &x { value: 2 }, b: { <<: { value: 1 }, max: 3 } }"],
  ["{ b: &x { value: 1 }, a: { <<: *x } }", "{ b: &x { value: 1 }, a: { <<: *x, value: 2 } }"],
  [
    "&x\n  a: 1 # mine\ndifficulty:\n  easy:\n    params: *x # too",
    "&x\n  a: 2 # mine\ndifficulty:\n  easy:\n    params: { a: 1 } # too",
  ],
])("of the params %j, only the tuned one changes its value", (before, after) => {
  const text = rewriteBrain(game, { text: `params: ${before}\n` }, { overlay: { params: { a: 2 } } });
  expect(text).toBe(`params: ${after}\n`);
});

test("moderate is the plain brain where no difficulty has that name", async () => {
  const [moderate, stock] = await Promise.all(
    ["moderate", "stock"].map((name) => arena(game, name, "random", { battles: 21 })),
  );
  expect(moderate).toEqual({ ...stock, players: ["moderate", "random"] });
});

test("calibration by lookahead lowers the steps, and keeps the search's other keys", async () => {
  // The brain alone stands still, so all its strength comes from the search.
  const text = `rules:
  - { do: run, score: { slow: 1.01 - length } }
difficulty:
  keen:
    lookahead: { steps: 400, candidates: 6 } # the budget
`;
  const copied = withPlay({ copy: (state) => ({ ...state, runners: state.runners.map((runner) => ({ ...runner })) }) });
  const options = { targets: { keen: 0 }, opponent: "random", by: "lookahead", battles: 200 };
  const [found] = (await calibrate(copied, file(text), options)).difficulties;
  expect(found).toMatchObject({ dial: "lookahead", status: "reached", replaces: false });
  expect(found.range[1]).toBeGreaterThan(0.2);
  expect(found.value).toBeLessThan(400);
  expect(rewriteBrain(copied, { text }, found)).toBe(text.replace("400", `${found.value}`));
  await expect(calibrate(copied, file(RACE_BRAIN), options)).rejects.toThrow("needs one with a number of steps");
});
