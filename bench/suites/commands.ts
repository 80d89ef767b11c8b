/** The commands as whole processes, the way that users and programs in other languages call them. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { race, report } from "../measure.js";

const folder = mkdtempSync(join(tmpdir(), "turnwise-bench-"));
const node = (words: string[], input?: string): Buffer =>
  execFileSync(process.execPath, words, { cwd: folder, input, maxBuffer: 2 ** 28 });
const turnwise = (words: string, input?: string): Buffer =>
  node([resolve("dist/cli/main.js"), ...words.split(" ")], input);
const recorded = (game: string): string[] => {
  turnwise(`play ${game} --seed 1 --record ${game}-situations`);
  return readdirSync(join(folder, `${game}-situations`)).map((name) => `${game}-situations/${name}`);
};

try {
  turnwise("init");
  const [rpg, cover] = [recorded("rpg"), recorded("cover")];
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const largest = cover.reduce((a, b) => (read(a).length > read(b).length ? a : b));
  const starts = race({
    bare: () => node(["-e", "0"]),
    starter: () => turnwise("decide brain.yaml situation.yaml"),
    board: () => turnwise(`decide cover ${largest} --json`),
  });
  const against = "node -e 0";
  report({
    work: "turnwise decide, starter files",
    against,
    value: starts.starter / starts.bare,
    unit: "×",
    atMost: 4,
  });
  report({
    work: "turnwise decide, the largest decision of a cover battle",
    against,
    value: starts.board / starts.bare,
    unit: "×",
  });

  for (const [copies, name] of [
    [1, "few"],
    [10, "many"],
  ] as const) {
    for (let copy = 0; copy < copies; copy++)
      cpSync(join(folder, "rpg-situations"), join(folder, name, `${copy}`), { recursive: true });
  }
  const checks = race({ few: () => turnwise("check rpg few"), many: () => turnwise("check rpg many") }, { rounds: 3 });
  report({
    work: "turnwise check, ten battles' recordings",
    against: "one battle's",
    value: checks.many / checks.few,
    unit: "×",
    atMost: 10,
  });

  const battle = rpg.map((file) => `${JSON.stringify(JSON.parse(read(file)))}\n`).join("");
  const repeats = 50;
  const streams = race(
    {
      "with explanations": () => turnwise("decide rpg", battle.repeat(repeats)),
      "with --brief": () => turnwise("decide rpg --brief", battle.repeat(repeats)),
    },
    { rounds: 3 },
  );
  for (const [manner, milliseconds] of Object.entries(streams)) {
    report({
      work: `JSON Lines, 4 against 4, ${manner}`,
      value: (1000 * repeats * rpg.length) / milliseconds,
      unit: "lines/s",
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}
