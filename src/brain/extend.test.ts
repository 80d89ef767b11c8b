import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { parseYaml, upgradeBrain } from "../formats/index.js";
import { adviseOnMerging } from "./advice.js";
import { readBrain } from "./extend.js";
import { formatFault, toSource } from "./fault.js";
import { applyOverlay } from "./model.js";

const BASE = `pick: weighted
params: { caution: { value: 1, min: 0, max: 4 }, haste: 1 }
memory: { phase: 1, grudge: null }
lookahead: { steps: 100, depth: 3 }
rules:
  - { name: hit, do: hit, weight: 2 }
  - { name: rest, do: rest }
difficulty:
  easy:
    pick: first
    rules: [{ name: flee, do: flee, limit: 2 }, { name: hit, do: hit }]
  hard: { params: { haste: 3 }, lookahead: { steps: 900, candidates: 4 } }
personality:
  timid: { params: { caution: 3 } }`;

const FILES = { base: BASE, old: `turnwise: 1\n${BASE}` };
const open = (text, file = "brain") => parseYaml(text, { file, resolve: (name) => open(FILES[name], name) });
const values = (map) => Object.fromEntries([...(map ?? [])].map(([name, { value }]) => [name, value]));

function read(source) {
  const faults = [];
  return { model: readBrain(source, new Map(), faults), faults: faults.map(formatFault) };
}

/** What a brain plays by under a setting, as plain data. */
function play(source, difficulty?, personality?) {
  const { model, faults } = read(typeof source === "string" ? open(source) : source);
  expect(faults).toEqual([]);
  const brain = applyOverlay(
    applyOverlay(model, model.difficulty?.get(difficulty)),
    model.personality?.get(personality),
  );
  const { place, ...lookahead } = brain.lookahead ?? {};
  return {
    overlays: [...(model.difficulty?.keys() ?? []), ...(model.personality?.keys() ?? [])],
    pick: brain.pick,
    params: values(brain.params),
    memory: values(brain.memory),
    lookahead: lookahead.steps === 0 ? { steps: 0 } : lookahead,
    rules: brain.rules.map(
      ({ name, actions, weight }) => `${name ?? actions[0].value}${weight ? ` ${weight.expression.text}` : ""}`,
    ),
  };
}

const advice = (text) => adviseOnMerging(open(text), new Map()).map(formatFault);

describe("a new rule's place", () => {
  it.each([
    [
      "rules: [{ do: a, before: hit }, { do: b }, { do: c, before: 2 }, { do: d, before: 1 }]",
      undefined,
      "a,d,hit 2,c,rest,b",
    ],
    ["personality: { timid: { rules: [{ do: a, before: rest }] } }", undefined, "hit 2,a,rest"],
    ["personality: { timid: { rules: [{ do: a, before: hit }] } }", "easy", "flee,a,hit"],
  ])("%s, under %s, gives %s", (text, difficulty, rules) => {
    expect(play(`extends: base\n${text}`, difficulty, "timid").rules.join()).toBe(rules);
  });

  it.each([
    ["extends: base\nrules: [{ do: a, before: hti }]", 'Did you mean "hit"'],
    ["extends: base\nrules: [{ do: a, before: 3 }]", "from 1 to 2"],
    ["extends: base\nrules: [{ name: rest, before: hit }]", "keeps its place"],
    ["rules: [{ name: a, do: a }, { do: b, before: a }]", "there are none here"],
  ])("%j is a fault", (text, message) => expect(read(open(text)).faults).toEqual([expect.stringContaining(message)]));
});

describe("format 2", () => {
  it.each(["", "turnwise: 2\n"])("changes one number of an overlay, and keeps all else (%j)", (version) => {
    const text = `${version}extends: base\ndifficulty: { hard: { params: { caution: 0.9 } } }`;
    expect(play(text, "hard")).toEqual({ ...play(BASE, "hard"), params: { caution: 0.9, haste: 3 } });
    expect(play(text, "easy", "timid")).toEqual(play(BASE, "easy", "timid"));
    expect(advice(text)).toEqual([]);
  });

  it.each([
    ["memory: { phase: 2, rage: 0 }", [], { memory: { phase: 2, grudge: null, rage: 0 } }],
    ["memory: { rage: 0 }\nreplace: memory", [], { memory: { rage: 0 } }],
    ["personality: { timid: { memory: { phase: 3 } } }", [undefined, "timid"], { memory: { phase: 3, grudge: null } }],
    ["lookahead: 50", [], { lookahead: { steps: 50, depth: 3 } }],
    ["lookahead: { depth: 9 }", ["hard"], { lookahead: { steps: 900, depth: 9, candidates: 4 } }],
    ["lookahead: 0", ["hard"], { lookahead: { steps: 900, depth: 3, candidates: 4 } }],
    ["lookahead: 0\ndifficulty: { deep: { lookahead: { depth: 8 } } }", ["deep"], { lookahead: { depth: 8 } }],
    ["difficulty: { hard: { lookahead: 5 } }", ["hard"], { lookahead: { steps: 5, depth: 3, candidates: 4 } }],
    ["difficulty: { hard: { lookahead: 0 } }", ["hard"], { lookahead: { steps: 0 } }],
    ["difficulty: { hard: { lookahead: 5, replace: lookahead } }", ["hard"], { lookahead: { steps: 5 } }],
    ["difficulty: { hard: { replace: true } }", ["hard"], { params: { caution: 1, haste: 1 } }],
    ["difficulty: { easy: { enabled: false }, new: {} }", [], { overlays: ["hard", "new", "timid"] }],
    ["replace: [difficulty, personality]\ndifficulty: { hard: {} }\npersonality: {}", [], { overlays: ["hard"] }],
    ["replace: rules\nrules: [{ do: flee }]", [], { rules: ["flee"] }],
    [
      "difficulty: { easy: { rules: [{ name: flee, weight: 5 }] } }",
      ["easy"],
      { pick: "first", rules: ["flee 5", "hit"] },
    ],
    ["difficulty: { easy: { rules: [{ do: rest }] } }", ["easy"], { rules: ["flee", "hit", "rest"] }],
    ["difficulty: { easy: { rules: [{ do: rest }], replace: rules } }", ["easy"], { pick: "first", rules: ["rest"] }],
    ["difficulty: { hard: { rules: [{ do: flee }] } }", ["hard"], { rules: ["hit 2", "rest", "flee"] }],
    ["difficulty: { hard: { rules: [{ name: hit, weight: 7 }] } }", ["hard"], { rules: ["hit 7", "rest"] }],
    ["difficulty: { new: { rules: [{ do: flee }] } }", ["new"], { rules: ["flee"] }],
    ["difficulty: { new: { rules: [{ do: flee }], replace: false } }", ["new"], { rules: ["hit 2", "rest", "flee"] }],
    ["personality: { shy: { rules: [{ name: flee, weight: 4 }] } }", ["easy", "shy"], { rules: ["flee 4", "hit"] }],
    ["personality: { shy: { rules: [{ name: flee, weight: 4 }] } }", ["hard", "shy"], { rules: ["hit 2", "rest"] }],
  ])("%j under %j", (text, setting, wanted) => {
    const played = play(`extends: base\n${text}`, ...setting);
    expect(played).toEqual({ ...played, ...wanted });
  });

  it("passes over a personality's change to a rule that is not in force, on a brain of format 1 too", () => {
    const text = "extends: old\npersonality: { shy: { rules: [{ name: flee, weight: 4 }] } }";
    expect(play(text, undefined, "shy").rules).toEqual(["hit 2", "rest"]);
  });

  it("keeps a variable shared when only its starting value is changed", () => {
    const base = { rules: [], memory: { alarm: { value: 0, shared: true } } };
    const { model } = read(toSource({ extends: base, memory: { alarm: 1 } }));
    expect(model.memory.get("alarm")).toMatchObject({ value: 1, shared: true });
  });

  it("carries an overlay's changes to rules through a longer chain", () => {
    const middle = { extends: open(BASE), difficulty: { hard: { rules: [{ name: "hit", weight: 7 }] } } };
    const heir = {
      extends: middle,
      rules: [{ do: "flee" }],
      difficulty: { hard: { rules: [{ name: "rest", weight: 3 }] } },
    };
    expect(play(toSource(heir), "hard").rules).toEqual(["hit 7", "rest 3", "flee"]);
  });

  it.each([
    ["difficulty: { esay: { enabled: false } }", '2:15: unknown difficulty to drop "esay". Did you mean "easy"?'],
    [
      "difficulty: { easy: { rules: [{ name: rest, weight: 2 }] } }",
      'unknown rule to change "rest". Expected one of: flee, hit',
    ],
    ["difficulty: { new: { rules: [{ name: hti, weight: 2 }] } }", 'Did you mean "hit"?'],
    ["replace: [dificulty]", 'Did you mean "difficulty"?'],
    ["rules: [{ doo: hit }]", 'unknown key "doo". Did you mean "do"?'],
    ["rules: [{ each: hit, to: foe }]", 'unknown key "to"'],
    ["rules: [{ do: hit, score: { a: { off: 1 } } }]", 'unknown key "off". Did you mean "of"?'],
    ["turnwise: 1\ndifficulty: { easy: { enabled: false, pick: best } }", '"enabled" needs turnwise: 2'],
    ["turnwise: 1\nreplace: memory", '"replace" needs turnwise: 2'],
  ])("%j is one fault", (text, message) => {
    expect(read(open(`extends: base\n${text}`)).faults).toEqual([expect.stringContaining(message)]);
  });

  it.each([
    ["difficulty: { Hard: { within: 0.1 } }", 'this is a new difficulty. Did you mean "hard"?'],
    ["difficulty: { boss: { rules: [{ do: flee }] } }", "these take the place of all the brain's rules"],
    ["difficulty: { harder: {}, card: { replace: true }, tree: { pick: first, rules: [{ do: flee }] } }"],
  ])("advises on %j", (text, ...messages) => {
    expect(advice(`extends: base\n${text}`)).toEqual(messages.map((message) => expect.stringContaining(message)));
  });
});

describe("format 1", () => {
  it.each([
    [
      "difficulty: { hard: { params: { caution: 0.9 } } }",
      /3:1: .*"difficulty" .* loses easy, hard.params.haste, hard.lookahead\. Write "turnwise: 2".*"replace: \[difficulty\]"/,
    ],
    ["memory: { phase: 2 }", /3:1: .*loses grudge\./],
    [
      "personality: { timid: { params: { caution: 2 }, memory: { phase: 2 } } }",
      /3:49: .*"memory" of timid .* loses grudge\./,
    ],
    ["lookahead: { steps: 5, depth: 1 }", /1:1: .*"lookahead" of hard .* loses depth\./],
  ])("is told what %j loses", (text, message) => {
    expect(advice(`turnwise: 1\nextends: base\n${text}`)).toEqual([expect.stringMatching(message)]);
  });

  it.each([
    "params: { caution: 2 }\nrules: [{ name: hit, weight: 3 }]",
    "memory: { phase: 2, grudge: null, rage: 0 }",
    "personality: { timid: { params: { caution: 2 }, lookahead: 0 }, bold: {} }",
  ])("is told nothing about %j, which loses nothing", (text) => {
    expect(advice(`turnwise: 1\nextends: base\n${text}`)).toEqual([]);
  });

  it("is told of a loss in a file that it extends", () => {
    expect(advice("extends: old")).toEqual([expect.stringMatching(/^old:13:\d+: .*loses depth\./)]);
  });

  const some = (keys) => fc.record(keys, { requiredKeys: [], noNullPrototype: true });
  const number = fc.integer({ min: 1, max: 9 });
  const overlayKeys = {
    pick: fc.constantFrom("best", "first"),
    params: some({ a: number, b: number }),
    memory: some({ x: number, y: number }),
    lookahead: fc.oneof(fc.constantFrom(0, 50), some({ steps: number, depth: number })),
    rules: fc.subarray([{ do: "flee" }, { name: "hit", do: "hit" }, { name: "rest", do: "rest", weight: 2 }]),
  };
  const overlay = some(overlayKeys);
  const file = some({
    ...overlayKeys,
    difficulty: some({ easy: overlay, hard: overlay }),
    personality: some({ timid: overlay }),
  });
  const files = fc.array(file, { minLength: 1, maxLength: 3 });
  const SETTINGS = [undefined, "easy", "hard"].flatMap((difficulty) => [[difficulty], [difficulty, "timid"]]);
  const playAll = (source) => SETTINGS.map((setting) => play(source, ...setting));
  const written = (chain) =>
    chain.map((data, index) => ({ turnwise: 1, ...(index ? { extends: "parent" } : { rules: [] }), ...data }));
  const linked = (texts) => texts.reduce((parent, text) => parseYaml(text, { resolve: () => parent }), undefined);

  /** Format 1 as its manual had it: `params` merge, rules merge under `extends`, and all else is replaced. */
  function byTheOldManual(chain, difficulty, personality) {
    const lay = (base, over = {}) => ({ ...base, ...over, params: { ...base.params, ...over.params } });
    const whole = chain.reduce(
      (base, { rules = [], ...keys }) => {
        const namesake = (rule, others) => rule.name && others.find(({ name }) => name === rule.name);
        const kept = base.rules.map((rule) => namesake(rule, rules) || rule);
        return lay(base, { ...keys, rules: [...kept, ...rules.filter((rule) => !namesake(rule, base.rules))] });
      },
      { rules: [] },
    );
    const {
      difficulty: difficulties,
      personality: personalities,
      ...brain
    } = lay(lay(whole, whole.difficulty?.[difficulty]), whole.personality?.[personality]);
    return { ...play(toSource(brain)), overlays: Object.keys({ ...difficulties, ...personalities }) };
  }

  it("plays as it did, and so does any chain of it in which some files have been upgraded", () => {
    fc.assert(
      fc.property(files, fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }), (chain, upgrades) => {
        const texts = written(chain).map((data) => stringify(data, { aliasDuplicateObjects: false }));
        const wanted = SETTINGS.map((setting) => byTheOldManual(chain, ...setting));
        expect(playAll(linked(texts))).toEqual(wanted);
        for (const index of texts.keys()) {
          if (!upgrades[index]) continue;
          texts[index] = upgradeBrain(texts[index], { resolve: () => linked(texts.slice(0, index)) });
          expect(texts[index]).toContain("turnwise: 2");
        }
        expect(playAll(linked(texts))).toEqual(wanted);
      }),
      { numRuns: 150 },
    );
  });
});
