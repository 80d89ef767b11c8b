/** Bundles a user's game for the browser, where the editor plays it. */
import { resolve } from "node:path";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { InputError } from "../../brain/fault.js";
import { PACKAGE, toFault } from "../module.js";

const NODE_HINT = "The editor plays the game in a browser, where Node's own modules are not to be had.";

/** `turnwise` means this copy, whether or not they have installed it. */
const ownPackage: Plugin = {
  name: "own package",
  setup(bundler) {
    bundler.onResolve({ filter: /^turnwise(\/|$)/ }, ({ path, kind, pluginData: isRepeat }) =>
      isRepeat ? undefined : bundler.resolve(path, { kind, resolveDir: PACKAGE, pluginData: true }),
    );
  },
};

/** `code`, if given, is bundled in place of the file. */
export async function bundleGame(file: string, code?: string): Promise<string> {
  const { outputFiles } = await build({
    ...(code === undefined ? { entryPoints: [resolve(file)] } : { stdin: { contents: code, resolveDir: PACKAGE } }),
    bundle: true,
    write: false,
    format: "esm",
    platform: "browser",
    keepNames: true,
    logLevel: "silent",
    plugins: [ownPackage],
  }).catch(({ errors, message }: BuildFailure) => {
    const faults = (errors ?? []).map((error) => {
      const needsNode = error.notes.some(({ text }) => text.includes("built into node"));
      return toFault(file, needsNode ? { ...error, text: `${error.text}. ${NODE_HINT}` } : error);
    });
    throw new InputError(faults.length > 0 ? faults : [{ file, message }]);
  });
  return outputFiles[0].text;
}
