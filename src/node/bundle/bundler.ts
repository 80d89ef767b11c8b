/** The one build of a user's game, in memory, for the commands, the editor and the fingerprint. It reads a project as Vite does. */
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildFailure, type BuildOptions, build, type Message, type Plugin } from "esbuild";
import { type Fault, InputError } from "../../brain/fault.js";
import { digest, readUnnoted } from "../loaded.js";
import { CODE_FILE } from "../names.js";
import { loadAsset } from "./assets.js";
import { createResolver, isLookUp, lookUp, type Platform, specialImports, written } from "./imports.js";
import { leaveToNode } from "./packages.js";
import { MODE, type Project } from "./project.js";
import { PREFIX, rewriteScript } from "./script.js";

export interface Bundle {
  /** It needs a variable `__host`, and its first line has room for that. */
  readonly code: string;
  /** The same, less its first line, where the settings of this machine are. */
  readonly body: string;
  /** Its paths start from the project's root. */
  readonly map: string;
}

type FileTest = (file: string) => boolean;

/** One bundle in the making, and what has been met so far. */
interface Progress {
  /** For a later bundle, whether it may start from this file. */
  readonly isAllowed?: FileTest;
  /** By their paths from the root. */
  readonly modules: Set<string>;
  /** Those that an earlier bundle holds. */
  readonly shared: Set<string>;
  hasComputedImport: boolean;
}

const NODE_HINT = "The editor plays the game in a browser, where Node's own modules are not to be had.";

/**
 * These wrap two of esbuild's helpers, which are renamed in its output. The first decides what a default import of CommonJS
 * gives. The second spares closures that have the right name already from being named again, which is slow.
 */
const HELPERS = `var __toESM = (exports) => __toEsm(exports, !__host.hasDefault(exports)),
  __name = (target, name) => target.name === name ? target : __Name(target, name);`.replace("\n", "");

/**
 * A script may import by a name that it works out as it runs. That becomes a later bundle, which takes the modules that
 * it has in common with earlier ones from them, so that each module runs once.
 */
export class Bundler {
  private readonly offered = new Set<string>();

  constructor(
    readonly project: Project,
    private readonly platform: Platform,
    private readonly plugins: readonly Plugin[] = [],
  ) {}

  /** `code`, if given, is bundled in place of the file. */
  async bundle(file: string, code?: string): Promise<Bundle> {
    const stdin = { contents: code ?? "", resolveDir: dirname(resolve(file)) };
    return this.build(file, code === undefined ? { entryPoints: [resolve(file)] } : { stdin });
  }

  /** Its default export imports `request`, if that file `isAllowed`. `from` is the importer's path from the root. */
  bundleLate(request: string, from: string, isAllowed: FileTest = () => true): Promise<Bundle> {
    const importer = resolve(this.project.root, from);
    const name = request.startsWith("file:") ? fileURLToPath(request) + new URL(request).search : request;
    const contents = `export default async () => (await __host.share(__shared), import(${JSON.stringify(name)}));`;
    return this.build(relative(".", importer), { stdin: { contents, resolveDir: dirname(importer) } }, isAllowed);
  }

  private async build(file: string, entry: BuildOptions, isAllowed?: FileTest): Promise<Bundle> {
    const progress: Progress = { isAllowed, modules: new Set(), shared: new Set(), hasComputedImport: false };
    const first = await this.runEsbuild(file, entry, progress);
    if (!progress.hasComputedImport && this.offered.size === 0) return first;
    const loaders = [...progress.modules].sort().map((path) => JSON.stringify(path));
    const offer = `Object.assign(__host.loaders, { ${loaders.map((path) => `${path}: () => import(${path})`)} });`;
    const bundle = await this.runEsbuild(file, entry, progress, offer);
    for (const path of progress.modules) this.offered.add(path);
    return bundle;
  }

  /** `preface` is the code of a module that runs before all others. */
  private async runEsbuild(file: string, entry: BuildOptions, progress: Progress, preface?: string): Promise<Bundle> {
    const { root, constants, env, tsconfig, configFaults = [] } = this.project;
    const isNode = this.platform === "node";
    const names = Object.keys(constants);
    const modules = new Map(preface ? [["turnwise:preface", { contents: preface, resolveDir: root }]] : []);
    const options: BuildOptions = {
      ...entry,
      absWorkingDir: root,
      tsconfig,
      bundle: true,
      format: "esm",
      platform: this.platform,
      // Not the running version, or two machines could differ in their fingerprints.
      target: isNode ? "node20.1" : "es2022",
      mainFields: [...(isNode ? [] : ["browser"]), "module", "jsnext:main", "main"],
      conditions: ["module", MODE],
      resolveExtensions: [".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", ".json"],
      inject: [...modules.keys()],
      keepNames: true,
      // So that comments and layout do not count in the fingerprint.
      minifyWhitespace: isNode,
      legalComments: "none",
      define: {
        "import.meta": "__meta",
        "import.meta.env": JSON.stringify(env),
        __dirname: "__meta.dirname",
        __filename: "__meta.filename",
        fetch: "__host.fetch",
        ...(!isNode && { "process.env.NODE_ENV": JSON.stringify(MODE) }),
        ...Object.fromEntries(names.map((name, index) => [name, `__constant${index}_`])),
      },
      banner: { js: ";" },
      sourcemap: "external",
      sourcesContent: false,
      outfile: "game.js",
      logLevel: "silent",
      plugins: [...this.plugins, this.plugin(progress, modules)],
    };
    const { outputFiles } = await build({ ...options, write: false }).catch((error: BuildFailure) => {
      if (!error.errors) throw error;
      const faults = error.errors.flatMap((message) => this.toFaults(file, message));
      throw new InputError([...faults, ...configFaults]);
    });
    const [map, output] = [".map", ".js"].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text ?? "");
    const body = output.replace(/var __toESM\b/, "var __toEsm").replace(/var __name\b/, "var __Name");
    // Constants stay out of the body, since one such as the time of the build differs from load to load.
    const values = names.flatMap((name, index) =>
      body.includes(`__constant${index}_`) ? `var __constant${index}_ = (${constants[name]});` : [],
    );
    return {
      code: `${HELPERS}${values.join("")}var __shared = ${JSON.stringify([...progress.shared])};${body}`,
      body,
      map,
    };
  }

  private pathOf(file: string, suffix = ""): string {
    return `./${relative(this.project.root, file).replaceAll(sep, "/")}${suffix}`;
  }

  /** `modules` are those that are not on disk, by name. */
  private plugin(progress: Progress, modules: Map<string, { contents: string; resolveDir: string }>): Plugin {
    const { project, platform, offered } = this;
    const { isAllowed } = progress;
    const addModule = (contents: string, resolveDir: string): string => {
      const name = `turnwise:${digest([contents, this.pathOf(resolveDir)])}`;
      modules.set(name, { contents, resolveDir });
      return name;
    };
    return {
      name: "turnwise",
      setup: (esbuild) => {
        esbuild.onResolve({ filter: /^turnwise:/ }, ({ path }) => ({ path, namespace: "added" }));
        esbuild.onLoad({ filter: /./, namespace: "added" }, ({ path }) => modules.get(path));
        esbuild.onLoad({ filter: /./, namespace: "written" }, ({ path }) => ({ contents: path }));

        const resolveImport = createResolver(esbuild, project, platform);
        // A later bundle must see where every import leads.
        esbuild.onResolve({ filter: isAllowed ? /./ : specialImports(project, platform) }, async (request) => {
          if (isLookUp(request) || request.kind === "entry-point") return undefined;
          const result = await resolveImport(request);
          if (!isAllowed) return result;
          const { path: file = "", suffix, namespace } = result ?? (await lookUp(esbuild, request));
          if (namespace !== "file") return result;
          if (request.importer === "<stdin>" && !isAllowed(file))
            return { errors: [{ text: `"${request.path}" is hidden, or outside the project` }] };
          const path = this.pathOf(file, suffix);
          if (!offered.has(path)) return result;
          progress.shared.add(path);
          return written(`module.exports = __host.shared[${JSON.stringify(path)}];`);
        });

        esbuild.onLoad({ filter: /./, namespace: "file" }, async ({ path, suffix, with: attributes }) => {
          if (attributes.type === "text" || attributes.type === "bytes") return undefined;
          const standIn = platform === "node" && !suffix && (await leaveToNode(path));
          if (standIn) return { contents: standIn };
          const asset = await loadAsset(project, path, suffix);
          if (asset) return asset;
          progress.modules.add(this.pathOf(path, suffix));
          const script =
            CODE_FILE.test(path) && (await rewriteScript(project, path, readUnnoted(path, "utf8"), addModule));
          if (!script) return undefined;
          const { hasComputedImport, ...loaded } = script;
          progress.hasComputedImport ||= hasComputedImport;
          return loaded;
        });
      },
    };
  }

  private toFaults(entry: string, { text, location, notes, detail }: Message): readonly Fault[] {
    if (detail instanceof InputError) return detail.faults;
    const message = notes.some((note) => note.text.includes("built into node")) ? `${text}. ${NODE_HINT}` : text;
    if (!location || /^(<stdin>|\w{2,}:)/.test(location.file)) return [{ file: entry, line: 1, column: 1, message }];
    // esbuild counts bytes, and counts what was put before the first line.
    const before = Buffer.from(location.lineText).subarray(0, location.column).toString();
    const path = resolve(this.project.root, location.file);
    const file = path === resolve(entry) ? entry : relative(".", path);
    return [{ file, line: location.line, column: before.replace(PREFIX, "").length + 1, message }];
  }
}
