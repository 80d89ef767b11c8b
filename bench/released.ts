/** The released Turnwise, built from the repository's history, to measure this one against. */
import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const RELEASE = "ba0a393";
const FOLDER = resolve("bench/.build", RELEASE);

/** One of its entries, such as "games"; "" for the engine. */
export async function importReleased<Entry>(entry: string): Promise<Entry> {
  if (!existsSync(`${FOLDER}/dist/editor`)) {
    mkdirSync(FOLDER, { recursive: true });
    execSync(`git archive ${RELEASE} | tar -x -C "${FOLDER}"`);
    execSync("npm run build", { cwd: FOLDER });
  }
  return import(pathToFileURL(resolve(FOLDER, "dist", entry, "index.js")).href);
}
