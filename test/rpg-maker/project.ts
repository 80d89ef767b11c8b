/** A small project for the stand-in engine, as texts by path. */
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export type Files = Record<string, string>;
type Row = Record<string, unknown>;

const [FIRE, POISON] = [2, 2];

function skill(name: string, formula: string, more: Row = {}): Row {
  const { type = formula ? 1 : 0, elementId = 0, ...rest } = more;
  const damage = { type, formula: formula || "0", elementId, variance: 10 };
  return { name, note: "", scope: 1, stypeId: 1, hitType: 1, mpCost: 0, effects: [], damage, ...rest };
}

const SKILLS = [
  skill("Attack", "a.atk * 2 - b.def"),
  skill("Fire", "a.mat * 3 - b.mdf", { mpCost: 4, hitType: 2, elementId: FIRE }),
  skill("Heal", "60 + a.mat", { mpCost: 5, type: 3, scope: 7 }),
  skill("Venom", "", { effects: [{ code: 21, dataId: POISON, value1: 1 }] }),
  skill("Roar", "", { scope: 0, effects: [{ code: 44, dataId: 1 }] }),
  skill("Tally", "v[1] = (v[1] || 0) + 1; b.addState(3); 30"),
  skill("Gamble", "stake = Math.random() * 40; stake + a.atk"),
  skill("Breath", "a.mat * 2 - b.mdf", { scope: 2, mpCost: 10, elementId: FIRE }),
  skill("Doom", "9999"),
];

export const skillId = (name: string): number => SKILLS.findIndex((row) => row.name === name) + 1;

/** A row of Action Patterns. With `needsSwitch`, it waits for that switch. */
export function pattern(name: string, rating = 5, needsSwitch = 0): Row {
  return { skillId: skillId(name), rating, conditionType: needsSwitch ? 6 : 0, conditionParam1: needsSwitch };
}

const state = (name: string, more: Row): Row => ({
  ...{ name, restriction: 0, autoRemovalTiming: 2, minTurns: 3, maxTurns: 3, traits: [] },
  ...more,
});
const battler = (name: string, params: number[], more: Row): Row => ({
  name,
  params,
  initialLevel: 5,
  note: "",
  traits: [],
  ...more,
});
const troop = (name: string, enemies: number[]): Row => ({
  name,
  members: enemies.map((enemyId) => ({ enemyId })),
  pages: [],
});

const TABLES = {
  Skills: SKILLS,
  States: [
    state("Knockout", { restriction: 4 }),
    state("Poison", { traits: [{ code: 22, dataId: 7, value: -0.1 }] }),
    state("Sleep", { restriction: 4 }),
  ],
  Classes: [[], ["Fire"], ["Heal"]].map((names) => ({ learnings: names.map((name) => ({ skillId: skillId(name) })) })),
  Actors: [
    battler("Knight", [220, 0, 30, 20, 5, 10, 21, 5], { classId: 1 }),
    battler("Mage", [120, 60, 12, 10, 26, 20, 23, 5], { classId: 2, traits: [{ code: 11, dataId: FIRE, value: 2 }] }),
    battler("Priest", [140, 30, 18, 12, 20, 20, 19, 5], { classId: 3, traits: [{ code: 11, dataId: FIRE, value: 0 }] }),
  ],
  Enemies: [
    battler("Wolf", [190, 0, 29, 10, 5, 10, 30, 5], { actions: [pattern("Attack")] }),
    battler("Shaman", [150, 30, 15, 10, 20, 15, 25, 5], {
      actions: ["Attack", "Fire", "Heal", "Venom"].map((name) => pattern(name)),
    }),
    battler("Dragon", [820, 60, 36, 14, 26, 14, 27, 5], {
      traits: [{ code: 61, dataId: 0, value: 1 }],
      actions: [pattern("Attack"), pattern("Fire"), pattern("Breath", 4), pattern("Roar", 4), pattern("Doom", 9, 1)],
    }),
  ],
  Troops: [troop("Pack", [1, 1, 2]), troop("Dragon", [3])],
  CommonEvents: [{ name: "Roar", list: [{ code: 356, parameters: ["Shake"] }] }],
};

export interface Changes {
  /** Turnwise's. With `null`, it is not installed. */
  readonly parameters?: Record<string, string> | null;
  /** New fields for the rows with these names, as in `{ Wolf: { note: "…" } }`. A troop is named `troop Pack`. */
  readonly rows?: Record<string, Row>;
  /** Other plugins' code by name. They come before Turnwise, unless the name starts with "Later". */
  readonly plugins?: Files;
  readonly files?: Files;
}

export function projectFiles({ parameters = {}, rows = {}, plugins = {}, files = {} }: Changes = {}): Files {
  const codes = { ...plugins, ...(parameters && { Turnwise: readFileSync("dist/rpg-maker/Turnwise.js", "utf8") }) };
  const names = Object.keys(codes).sort((a, b) => Number(a.startsWith("Later")) - Number(b.startsWith("Later")));
  const list = names.map((name) =>
    JSON.stringify({ name, status: true, parameters: name === "Turnwise" ? parameters : {} }),
  );
  const tables = Object.entries(TABLES).map(([table, entries]) => {
    const changed = entries.map((row: Row, index) => ({
      ...row,
      id: index + 1,
      ...(table !== "CommonEvents" && rows[table === "Troops" ? `troop ${row.name}` : String(row.name)]),
    }));
    return [`data/${table}.json`, JSON.stringify([null, ...changed])];
  });
  return {
    ...Object.fromEntries(["core", "managers", "scenes", "sprites", "windows"].map((it) => [`js/rpg_${it}.js`, ""])),
    "js/rpg_objects.js": readFileSync(new URL("stand-in.cjs", import.meta.url), "utf8"),
    "js/plugins.js": `// Written by the editor.\nvar $plugins =\n[\n${list.map((line) => `${line}\n`).join(",")}];\n`,
    "data/System.json": JSON.stringify({ partyMembers: [1, 2, 3], testTroopId: 1 }),
    ...Object.fromEntries(tables),
    ...Object.fromEntries(Object.entries(codes).map(([name, code]) => [`js/plugins/${name}.js`, code])),
    ...files,
  };
}

export function writeProject(changes?: Changes): string {
  const folder = join(mkdtempSync(join(tmpdir(), "turnwise-")), "MyGame");
  for (const [path, text] of Object.entries(projectFiles(changes))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Uses every part of the plugin: a brain file, a faulty one, lines, a formula with dice, and auto battle. */
export const EVERYTHING: Changes = {
  parameters: { difficulty: "hard", speech: "true", autoBattle: "true" },
  rows: {
    Dragon: { note: "<Turnwise brain: dragon>" },
    Shaman: { note: "<Turnwise personality: healer>" },
    Wolf: { actions: [pattern("Attack"), pattern("Gamble")] },
    Knight: { note: "<Turnwise brain: broken>" },
  },
  files: {
    "data/brains/dragon.yaml": `turnwise: 2
extends: rpg
rules:
  - { name: opening, do: Roar, rank: 1, limit: { battle: 1 }, when: world.round == 1, say: "Who dares?" }
`,
    "data/brains/broken.yaml": "turnwise: 2\nrules:\n  - { do: Atack, when: target.hp < }\n",
  },
};

export function guideBlocks(language: string): string[] {
  const guide = readFileSync("docs/rpg-maker.md", "utf8");
  return [...guide.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
}

/** With the dragon as the guide leaves it. */
export function guideProject(): string {
  return writeProject({
    rows: { Dragon: { note: `${guideBlocks("text")[1]}<Turnwise brain: dragon>` } },
    files: { "data/brains/dragon.yaml": guideBlocks("yaml")[0] },
  });
}
