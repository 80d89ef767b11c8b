/** A folder outside the project, in which tests run the built command as a user would. */

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { MAIN } from "./lab/command.fixture.js";

export function sandbox() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "turnwise test ")));
  writeFileSync(join(folder, "package.json"), "{}");
  afterAll(() => rmSync(folder, { recursive: true }));
  const node = (words: string[], input: string | Buffer = "") =>
    spawnSync(process.execPath, words, {
      cwd: folder,
      input,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1" },
    });
  return {
    folder,
    node,
    turnwise: (command: string, input?: string | Buffer) => node([MAIN, ...command.split(" ")], input),
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    save(name: string, text: string | Buffer) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    },
  };
}
