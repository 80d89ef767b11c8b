/** The released Turnwise, built from the repository's history, to measure this one against. */
import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const RELEASE = "ba0a393";
const FOLDER = resolve("bench/.build", RELEASE);

export function releasedFolder(): string {
  if (!existsSync(`${FOLDER}/dist/editor`)) {
    mkdirSync(FOLDER, { recursive: true });
    execSync(`git archive ${RELEASE} | tar -x -C "${FOLDER}"`);
    // It has dependencies that this one has dropped.
    execSync("npm ci --ignore-scripts && npm run build", { cwd: FOLDER });
  }
  return FOLDER;
}

/** One of its entries, such as "games"; "" for the engine. */
export function importReleased<Entry>(entry: string): Promise<Entry> {
  return import(pathToFileURL(resolve(releasedFolder(), "dist", entry, "index.js")).href);
}
