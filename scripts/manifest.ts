/** The package's layout, from package.json. */
import { readFileSync } from "node:fs";
import { dirname, relative, sep } from "node:path";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

export const VERSION: string = manifest.version;

/** Each public entry's path in dist/, less its ending, such as `grid/index`. */
export const ENTRIES: readonly string[] = Object.values<{ default?: string }>(manifest.exports).flatMap(
  (entry) => entry.default?.replace(/^\.\/dist\/|\.js$/g, "") ?? [],
);

/** The packages that users install beside Turnwise. */
export const INSTALLED: readonly string[] = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

/** How the file `from` imports the file `to`. */
export function importPath(from: string, to: string): string {
  return relative(dirname(from), to)
    .replaceAll(sep, "/")
    .replace(/^(?!\.)/, "./");
}
