import { parse } from "dotenv";
import { expand } from "dotenv-expand";
import { readUnnoted } from "../loaded.js";

/** Later files overrule earlier ones, and `$NAME` is filled in. */
export function readEnvFiles(files: readonly string[]): Record<string, string> | undefined {
  const parsed = Object.assign({}, ...files.map((file) => parse(readUnnoted(file))));
  return expand({ parsed, processEnv: { ...process.env } as Record<string, string> }).parsed;
}
