/** The project around a game's module, as Vite sees it: its root, its settings and its `.env` files. */
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Fault } from "../../brain/fault.js";
import { readUnnoted } from "../loaded.js";

export interface Alias {
  readonly find: string | RegExp;
  readonly replacement: string;
}

/** The keys of Vite's configuration that decide what a module means. */
export interface ViteSettings {
  readonly root?: string;
  readonly base?: string;
  readonly publicDir?: string | false;
  readonly envDir?: string | false;
  readonly envPrefix?: string | readonly string[];
  readonly assetsInclude?: string | RegExp | readonly (string | RegExp)[];
  readonly define?: Readonly<Record<string, unknown>>;
  readonly resolve?: { readonly alias?: Readonly<Record<string, string>> | readonly Alias[] };
}

export interface Project {
  readonly root: string;
  readonly publicFolder: string;
  readonly aliases: readonly Alias[];
  readonly assetPatterns: readonly (string | RegExp)[];
  /** By each global name, the code that stands for it. */
  readonly constants: Readonly<Record<string, string>>;
  readonly env: Readonly<Record<string, unknown>>;
  /** Left out where it is simply the nearest one to each file. */
  readonly tsconfig?: string;
  /** Why the Vite config was passed over. */
  readonly configFaults?: readonly Fault[];
}

/** The tools measure the game that players get, unless they are asked for the other. */
export const MODE = process.env.NODE_ENV === "development" ? "development" : "production";

const VITE_CONFIGS = ["js", "mjs", "ts", "cjs", "mts", "cts"].map((ending) => `vite.config.${ending}`);

export function viteConfigIn(folder: string): string | undefined {
  return VITE_CONFIGS.map((name) => join(folder, name)).find(existsSync);
}

/** The nearest folder with a package.json or a Vite config, or else the file's own. */
export function projectFolder(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json")) || viteConfigIn(folder)) return folder;
  }
  return dirname(file);
}

/** The variables with one of these prefixes, from the environment and then from the folder's `.env` files. */
async function readEnv(folder: string | false, prefixes: readonly string[]): Promise<Record<string, unknown>> {
  const files = [".env", ".env.local", `.env.${MODE}`, `.env.${MODE}.local`]
    .flatMap((name) => (folder ? join(folder, name) : []))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  const fromFiles = files.length > 0 ? (await import("./env-files.js")).readEnvFiles(files) : {};
  const variables = Object.entries({ ...fromFiles, ...process.env });
  return Object.fromEntries(variables.filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix))).sort());
}

/** Vite's templates have a tsconfig.json that only refers to others, which esbuild does not follow. */
async function referredTsconfig(folder: string, file: string): Promise<string | undefined> {
  const tsconfig = join(folder, "tsconfig.json");
  if (!existsSync(tsconfig) || !readUnnoted(tsconfig, "utf8").includes('"references"')) return undefined;
  return (await import("./tsconfig.js")).referenceFor(tsconfig, file);
}

/** On one line. `global: "window"` is a common setting, and there is no window here. */
function toCode(value: unknown): string {
  if (value === "window") return "globalThis";
  return typeof value === "string" ? value.replaceAll("\n", " ") : String(JSON.stringify(value));
}

export async function describeProject(file: string, settings: ViteSettings = {}): Promise<Project> {
  const folder = projectFolder(file);
  const { publicDir, envDir = "", envPrefix = "VITE_", define = {}, resolve: { alias = [] } = {} } = settings;
  const root = resolve(folder, settings.root ?? "");
  const builtIn = { MODE, DEV: MODE === "development", PROD: MODE === "production", SSR: false };
  const variables = await readEnv(envDir !== false && resolve(root, envDir), [envPrefix].flat());
  const named = Object.entries(define).filter(([name]) => /^[\w$]+(\.[\w$]+)*$/.test(name));
  return {
    root,
    publicFolder: resolve(root, publicDir || "public"),
    aliases: Array.isArray(alias) ? alias : Object.entries(alias).map(([find, replacement]) => ({ find, replacement })),
    assetPatterns: [settings.assetsInclude ?? []].flat(),
    constants: Object.fromEntries(named.map(([name, value]) => [name, toCode(value)])),
    env: { ...variables, ...builtIn, BASE_URL: settings.base || "/" },
    tsconfig: await referredTsconfig(folder, file),
  };
}

export function applyAlias({ aliases }: Project, request: string): string {
  const alias = aliases.find(({ find }) =>
    typeof find === "string" ? `${request}/`.startsWith(find.replace(/\/?$/, "/")) : find.test(request),
  );
  return alias ? request.replace(alias.find, alias.replacement) : request;
}

/** The file that Vite serves at an address such as `/maps/ford.tmx`. */
export function servedFile({ root, publicFolder }: Project, address: string): string | undefined {
  return [publicFolder, root].map((folder) => join(folder, address)).find(existsSync);
}
