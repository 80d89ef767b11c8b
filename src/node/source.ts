/** Brains, situations and scenarios from disk. */
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import type { Source } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { LONGEST_TEXT, parseYaml } from "../formats/yaml.js";
import { readText } from "./text.js";

const STOCK_BRAINS = fileURLToPath(new URL("../../brains", import.meta.url));

export function stockBrainNames(): string[] {
  return existsSync(STOCK_BRAINS) ? readdirSync(STOCK_BRAINS).map((file) => basename(file, ".yaml")) : [];
}

/** What `extends: name` means in a file that lies in `folder`: a stock brain, or a path from that folder. */
export function resolveFrom(folder: string): (name: string) => Source {
  return (name) => {
    const stock = stockBrainNames();
    if (stock.includes(name)) return readSource(join(STOCK_BRAINS, `${name}.yaml`));
    const file = isAbsolute(name) ? name : join(folder, name.replaceAll("\\", "/"));
    if (existsSync(file)) return readSource(file);
    const siblings = readdirSync(folder).filter((sibling) => /\.(ya?ml|json)$/.test(sibling));
    throw new Error(unknownName("stock brain or file", name, [...stock, ...siblings]));
  };
}

/** Reads a YAML or JSON file. Its faults are reported when it is loaded, with their lines. */
export function readSource(path: string | URL): Source {
  const file = typeof path === "string" ? normalize(path) : fileURLToPath(path);
  return parseYaml(readText(file, LONGEST_TEXT), { file, resolve: resolveFrom(dirname(file)) });
}
