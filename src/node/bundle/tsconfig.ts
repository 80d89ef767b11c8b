import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { createFilesMatcher, createPathsMatcher, getTsconfig, parseTsconfig } from "get-tsconfig";

/** Among the configurations that `tsconfig` refers to, the first that includes `file`, unless it does so itself. */
export function referenceFor(tsconfig: string, file: string): string | undefined {
  const includes = (path: string): boolean => Boolean(createFilesMatcher({ path, config: parseTsconfig(path) })(file));
  if (includes(tsconfig)) return undefined;
  return parseTsconfig(tsconfig)
    .references?.map(({ path }) => resolve(dirname(tsconfig), path, path.endsWith(".json") ? "" : "tsconfig.json"))
    .filter(existsSync)
    .find(includes);
}

/** Where `paths` sends a request, by this tsconfig or by the nearest one to this script. */
export function mapPath(file: string, request: string): string | undefined {
  const tsconfig = file.endsWith(".json") ? { path: file, config: parseTsconfig(file) } : getTsconfig(file);
  return (tsconfig && createPathsMatcher(tsconfig))?.(request)[0];
}
