/** Brains, situations and scenarios from disk. */

import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import type { Source } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { LONGEST_TEXT, parseYaml } from "../formats/yaml.js";
import { CODE_FILE, DATA_FILE } from "./names.js";
import { readText, refusal } from "./text.js";

const STOCK_BRAINS = fileURLToPath(new URL("../../brains", import.meta.url));

export function stockBrainNames(): string[] {
  return existsSync(STOCK_BRAINS) ? readdirSync(STOCK_BRAINS).map((file) => basename(file, ".yaml")) : [];
}

/** The file that `extends: name` means in a file that lies in `folder`: a stock brain, or a path from that folder. */
export function brainPath(folder: string, name: string): string {
  const stock = stockBrainNames();
  if (stock.includes(name)) return join(STOCK_BRAINS, `${name}.yaml`);
  const file = isAbsolute(name) ? name : join(folder, name.replaceAll("\\", "/"));
  if (existsSync(file)) return file;
  const siblings = readdirSync(folder).filter((sibling) => DATA_FILE.test(sibling));
  throw new Error(unknownName("stock brain or file", name, [...stock, ...siblings]));
}

/** Reads a YAML or JSON file. Its faults are reported when it is loaded, with their lines. */
export function readSource(path: string | URL): Source {
  const file = typeof path === "string" ? normalize(path) : fileURLToPath(path);
  if (CODE_FILE.test(file)) throw refusal(file, "expected YAML or JSON, but this is code");
  return parseYaml(readText(file, LONGEST_TEXT), {
    file,
    resolve: (name) => readSource(brainPath(dirname(file), name)),
  });
}
