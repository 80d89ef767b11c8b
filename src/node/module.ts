import { resolve } from "node:path";
import { Bundler } from "./bundle/bundler.js";
import { runBundle } from "./bundle/run.js";
import { readProject } from "./bundle/vite-config.js";

/** The exports of a user's TypeScript or JavaScript module. Nothing is written to disk. */
export async function importModule(file: string): Promise<Record<string, unknown>> {
  return runBundle(new Bundler(await readProject(resolve(file)), "node"), file);
}
