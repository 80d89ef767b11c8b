/** Runs a bundle on Node, from memory. */
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../brain/fault.js";
import { messageOf } from "../../lab/thrown.js";
import { noteRead } from "../loaded.js";
import { registerBundle, thrownAt } from "../trace.js";
import { PACKAGE } from "../version.js";
import type { Bundle, Bundler } from "./bundler.js";
import { createHost } from "./host.js";

const NEEDS_A_PAGE = /^(window|document|navigator|self|localStorage|HTML\w+|Image|location) is not defined/;
const PAGE_HINT = "The commands play with no browser, so keep the game's rules apart from what draws them.";

/** The code less its file's name, the places where its packages are installed, and the line ends that Git changes. */
function portable({ body }: Bundle): string {
  // esbuild names a default export after its file.
  const [, namedForFile = "default"] =
    /([^{,]+_default) as default/.exec(body.slice(body.lastIndexOf("export{"))) ?? [];
  return body
    .replaceAll(namedForFile, "default")
    .replaceAll(pathToFileURL(PACKAGE).href, "turnwise/")
    .replace(/"[^"\n]*node_modules[\\/]+/g, '"')
    .replaceAll("\\r\\n", "\\n");
}

/** The module's exports. What does not compile, or throws, is an `InputError` with file, line and column. */
export async function runBundle(bundler: Bundler, file: string): Promise<Record<string, unknown>> {
  const { root } = bundler.project;
  const host = createHost({
    root: pathToFileURL(join(root, "/")).href,
    require: createRequire(resolve(file)),
    importBundle: async (request, from) => evaluate(await bundler.bundleLate(request, from)),
  });
  const hostName = `turnwise ${randomUUID()}`;
  Object.assign(globalThis, { [Symbol.for(hostName)]: host });
  let parts = 0;

  function evaluate(bundle: Bundle): Promise<never> {
    noteRead(parts++ === 0 ? file : `${file} (part ${parts})`, portable(bundle));
    const scope = `const __host = globalThis[Symbol.for("${hostName}")], { require } = __host;`;
    const code = `${scope}${bundle.code}//# sourceURL=${registerBundle(basename(file), bundle.map, root)}`;
    return import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`) as Promise<never>;
  }

  const bundle = await bundler.bundle(file);
  // Modules outside the bundle ask for the project's files too, as `fetchMap` does.
  globalThis.fetch = host.fetch;
  try {
    return await evaluate(bundle);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const said = messageOf(error).replace(/data:text\/javascript;base64,[\w+/=]*/g, file);
    const message = NEEDS_A_PAGE.test(said) ? `${said}. ${PAGE_HINT}` : said;
    throw new InputError([
      { file, line: 1, column: 1, ...thrownAt(error), message },
      ...(bundler.project.configFaults ?? []),
    ]);
  } finally {
    if (globalThis.fetch === host.fetch) globalThis.fetch = host.outerFetch;
  }
}
