/** `import.meta.glob`, as Vite documents it. */
import { existsSync } from "node:fs";
import { dirname, isAbsolute, posix, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { convertPathToPattern, globSync } from "tinyglobby";
import { applyAlias, type Project } from "./project.js";

export interface GlobOptions {
  readonly eager?: boolean;
  readonly import?: string;
  readonly query?: string | Record<string, string>;
  /** The older spelling of `query` with `import: "default"`. */
  readonly as?: string;
  readonly base?: string;
  readonly exhaustive?: boolean;
  readonly caseSensitive?: boolean;
}

const slashed = (path: string): string => path.replaceAll(sep, "/");
const from = (folder: string, file: string): string => slashed(relative(folder, file)).replace(/^(?!\.\.\/)/, "./");

/** The code of a module that lies beside `importer`, and whose default export is what the call gives. */
export async function globModule(
  project: Project,
  importer: string,
  patterns: readonly string[],
  options: GlobOptions = {},
): Promise<string> {
  const { root } = project;
  const { eager, as, base, exhaustive, query = as ?? "", import: name = as && "default" } = options;
  const folder = base?.startsWith("/") ? resolve(root, `.${base}`) : resolve(dirname(importer), base ?? "");
  const under = (start: string, pattern: string): string => posix.join(convertPathToPattern(start), pattern);

  async function toFull(pattern: string): Promise<string> {
    if (pattern.startsWith("**")) return pattern;
    if (pattern.startsWith(".")) return under(folder, pattern);
    const aliased = applyAlias(project, pattern);
    if (aliased !== pattern && isAbsolute(aliased) && existsSync(aliased.replace(/[^/\\]*[*{].*/, "")))
      return slashed(aliased);
    if (aliased.startsWith("/")) return under(root, aliased);
    const mapped = (await import("./tsconfig.js")).mapPath(project.tsconfig ?? importer, pattern);
    if (mapped) return slashed(mapped);
    throw new Error(`The pattern "${pattern}" must start with "./", "../", "/" or an alias.`);
  }

  const wanted = patterns.filter((pattern) => !pattern.startsWith("!"));
  const unwanted = patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1));
  const [included, ignored] = await Promise.all([wanted, unwanted].map((list) => Promise.all(list.map(toFull))));
  const files = globSync(included, {
    cwd: root,
    absolute: true,
    dot: exhaustive,
    expandDirectories: false,
    caseSensitiveMatch: options.caseSensitive ?? true,
    ignore: [...ignored, ...(exhaustive ? [] : ["**/node_modules/**"])],
  }).filter((file) => file !== slashed(importer));

  const isRelative = base !== undefined || wanted.every((pattern) => pattern.startsWith("."));
  const keyOf = (file: string): string =>
    JSON.stringify(isRelative ? from(folder, file) : from(root, file).replace(/^\.\//, "/"));
  const suffix = (typeof query === "string" ? query : `${new URLSearchParams(query)}`).replace(/^(?!\?|$)/, "?");
  const requestOf = (file: string): string => JSON.stringify(from(dirname(importer), file) + suffix);
  const member = name && name !== "*" ? `[${JSON.stringify(name)}]` : "";

  const imports = files.sort().map((file, index) => (eager ? `import * as _${index} from ${requestOf(file)};` : ""));
  const entries = files.map((file, index) =>
    eager
      ? `${keyOf(file)}: _${index}${member}`
      : `${keyOf(file)}: async () => (await import(${requestOf(file)}))${member}`,
  );
  return `${imports.join("")}export default () => ({ ${entries} });`;
}

export function matchesAny(patterns: readonly (string | RegExp)[], file: string): boolean {
  return patterns.some((pattern) =>
    typeof pattern === "string" ? picomatch(pattern, { dot: true })(slashed(file)) : pattern.test(file),
  );
}
