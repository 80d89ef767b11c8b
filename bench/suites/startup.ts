/** How long a command takes to load a user's game, against the release. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { race, report } from "../measure.js";
import { releasedFolder } from "../released.js";

const MODULES = 1000;
const folder = mkdtempSync(join(tmpdir(), "turnwise-bench-"));
const write = (file: string, text: string): void => writeFileSync(join(folder, file), text);

/** Each skill imports two others, by a path of the tsconfig, as large games do. */
function writeLargeGame(): void {
  mkdirSync(join(folder, "skills"));
  write("tsconfig.json", '{ "compilerOptions": { "paths": { "#skills/*": ["./skills/*"] } } }');
  for (let index = 0; index < MODULES; index++) {
    const parts = [2 * index + 1, 2 * index + 2].filter((part) => part < MODULES);
    const methods = Array.from(
      { length: 20 },
      (_, level) =>
        `  /** At level ${level}. */\n  power${level}(hp: number): number {\n    return Math.max(1, hp * ${level} + ${index});\n  }`,
    );
    const imports = parts.map((part) => `import { Skill${part} } from "#skills/${part}";`);
    write(
      `skills/${index}.ts`,
      `${imports.join("\n")}\nexport class Skill${index} {\n  parts = [${parts.map((part) => `Skill${part}`)}];\n${methods.join("\n")}\n}\n`,
    );
  }
  write("large.ts", 'export { brawl as default } from "./brawl.js";\nexport { Skill0 } from "#skills/0";');
}

try {
  cpSync("test/stored/brawl.ts", join(folder, "brawl.ts"));
  write("small.ts", 'export { brawl as default } from "./brawl.js";');
  writeLargeGame();
  for (const [game, name] of [
    ["small.ts", "a game of 2 modules"],
    ["large.ts", `a game of ${MODULES} modules`],
  ]) {
    const words = ["arena", game, "random", "random", "--battles", "2", "--threads", "1"];
    const arena = (root: string) => () =>
      execFileSync(process.execPath, [resolve(root, "dist/cli/main.js"), ...words], { cwd: folder });
    const { now, released } = race({ now: arena("."), released: arena(releasedFolder()) }, { rounds: 7 });
    report({ work: `turnwise arena starts ${name}, time`, against: "0.1.0", value: now / released, unit: "×" });
    report({ work: `turnwise arena starts ${name}`, value: now, unit: "ms" });
  }
} finally {
  rmSync(folder, { recursive: true });
}
