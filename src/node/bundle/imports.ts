/** The imports that esbuild would not find as Vite does. `turnwise` always means this copy, installed or not. */
import { builtinModules, isBuiltin } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { OnResolveArgs, OnResolveResult, PluginBuild, ResolveResult } from "esbuild";
import { INSTALLED } from "../names.js";
import { PACKAGE } from "../version.js";
import { applyAlias, type Project, servedFile } from "./project.js";

export type Platform = "node" | "browser";

const OWN_ENTRY = /^turnwise(\/|$)/;

/** A module that the bundle holds as this CommonJS code. */
export const written = (code: string): OnResolveResult => ({ path: code, namespace: "written" });

function fromRoot(project: Project, request: string): string {
  const [, address, query] = /^([^?]*)(.*)/.exec(request) ?? [];
  const endings = ["", ".ts", ".js", ".tsx", ".jsx"];
  const file = endings.map((ending) => servedFile(project, address + ending)).find(Boolean);
  return file ? file + query : request;
}

/** Where esbuild, left to itself, finds `path`. */
export function lookUp(
  esbuild: PluginBuild,
  { path, kind, importer, resolveDir }: OnResolveArgs,
): Promise<ResolveResult> {
  return esbuild.resolve(path, { kind, importer, resolveDir, pluginData: lookUp.name });
}

export const isLookUp = ({ pluginData }: OnResolveArgs): boolean => pluginData === lookUp.name;

/** Matches all imports that `createResolver` may take. esbuild finds the rest much faster if it need not ask. */
export function specialImports({ aliases }: Project, platform: Platform): RegExp {
  if (aliases.some(({ find }) => typeof find !== "string")) return /^[^.]/;
  const starts = aliases.map(({ find }) => String(find).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const builtIns = platform === "browser" ? ["node:", ...builtinModules] : [];
  return new RegExp(`^(${["turnwise", "/", "file:", ...starts, ...builtIns].join("|")})`);
}

/** The function gives undefined for an import that is left to esbuild. */
export function createResolver(
  esbuild: PluginBuild,
  project: Project,
  platform: Platform,
): (request: OnResolveArgs) => Promise<OnResolveResult | undefined> {
  /** A look-up is slow, and a large game makes the same ones from thousands of places. */
  const known = new Map<string, Promise<ResolveResult>>();
  const lookUpOnce = (request: OnResolveArgs, path: string): Promise<ResolveResult> => {
    const found = known.get(path) ?? lookUp(esbuild, { ...request, path });
    known.set(path, found);
    return found;
  };

  return async (request) => {
    const { path, kind, importer } = request;
    if (OWN_ENTRY.test(path)) {
      const own = await lookUpOnce({ ...request, resolveDir: PACKAGE, kind: "import-statement" }, path);
      if (platform === "browser" || !own.path.endsWith(".js")) return own;
      return { path: kind.startsWith("require") ? own.path : pathToFileURL(own.path).href, external: true };
    }
    if (platform === "node" && path.startsWith("file:")) return { path, external: true };
    const aliased = applyAlias(project, path);
    if (isAbsolute(aliased)) return lookUpOnce(request, fromRoot(project, aliased));
    if (aliased !== path) return lookUp(esbuild, { ...request, path: aliased });
    // Code for both Node and browsers asks for Node's modules only where it has them.
    const mayBeSpare =
      platform === "browser" && isBuiltin(path) && (INSTALLED.test(importer) || kind === "dynamic-import");
    if (mayBeSpare && (await lookUp(esbuild, request)).errors.length > 0) return written("module.exports = {};");
    return undefined;
  };
}
