/** What a bundle calls as it runs, on Node or in the editor. It goes into the bundle as text, so it stands alone. */

export interface HostSettings {
  /** The project's root, as a file URL that ends in a slash. */
  readonly root: string;
  /** Node's own, where there is one. */
  readonly require?: NodeJS.Require;
  /** Bundles and imports `request`, as the script at the path `from` would mean it. */
  importBundle(request: string, from: string): Promise<{ default: () => Promise<unknown> }>;
}

type Exports = Record<string, unknown>;
type Host = Record<"fetch" | "outerFetch", typeof fetch> & Record<string, unknown>;

export function createHost({ root, require, importBundle }: HostSettings): Host {
  const outerFetch = globalThis.fetch;
  /** By their paths, the modules of every bundle so far, and those of them that a later bundle has asked for. */
  const loaders: Record<string, () => Promise<Exports>> = {};
  const shared: Record<string, Exports> = {};
  let queue: Promise<unknown> = Promise.resolve();

  /** One at a time, since each bundle leaves out what the ones before it hold. */
  async function importLate(request: unknown, from: string): Promise<unknown> {
    const bundle = queue.then(() => importBundle(String(request), from));
    queue = bundle.catch(() => {});
    return (await bundle).default();
  }

  return {
    require,
    loaders,
    shared,
    importLate,
    outerFetch,

    async share(paths: readonly string[]): Promise<void> {
      for (const path of paths) {
        const exports = Object.getOwnPropertyDescriptors(await loaders[path]());
        shared[path] = Object.defineProperties({}, { ...exports, __esModule: { value: "shared" } });
      }
    },

    metaOf(path: string, env: unknown): object {
      const url = new URL(path.replace(/[%?#]/g, encodeURIComponent), root).href;
      const filename = require?.("node:url").fileURLToPath(url) ?? decodeURIComponent(new URL(url).pathname);
      const resolve = (request: string): string =>
        require && !/^([./]|\w+:)/.test(request)
          ? require("node:url").pathToFileURL(require("node:module").createRequire(url).resolve(request)).href
          : new URL(request, url).href;
      return { url, filename, dirname: filename.replace(/[/\\][^/\\]*$/, ""), resolve, env };
    },

    /** The project's own files come as Vite would serve them. */
    async fetch(address: RequestInfo | URL, options?: RequestInit): Promise<Response> {
      const name = address instanceof Request ? address.url : String(address);
      if (/^(?!file:)(\w+:|\/\/)/.test(name)) return outerFetch(address, options);
      const { pathname, href } = new URL(name.replace(/[?#].*/, ""), "file:///");
      const request = `${name.startsWith("file:") ? href : decodeURIComponent(pathname)}?base64`;
      const file = (await importLate(request, "index.html").catch(() => undefined)) as Exports | undefined;
      if (!file) return new Response(null, { status: 404, statusText: "Not Found" });
      return new Response(Uint8Array.from(atob(file.default as string), (byte) => byte.charCodeAt(0)));
    },

    /**
     * Whether a CommonJS module's default import is its `default`, as in most bundlers, or all of its exports, as on
     * Node. Games are written for either, so the first is given the rest of the exports too.
     */
    hasDefault(exports: Exports | undefined): boolean {
      if (!exports?.__esModule || !("default" in exports)) return false;
      const main = exports.default;
      if (exports.__esModule === true && main instanceof Object) {
        for (const key of Object.keys(exports).filter((other) => !(other in main)))
          Reflect.defineProperty(main, key, { get: () => exports[key] });
      }
      return true;
    },
  };
}
