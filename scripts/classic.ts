/** Bundles classic scripts, which are whole in themselves and run without modules. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { licencesOf } from "./licences.js";

/** The package says that importing a module does nothing, which is true of all but this one. */
const keepShims: Plugin = {
  name: "keep shims",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/shims\.js$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, path.replace(/js$/, "ts")),
      sideEffects: true,
    })),
};

export async function bundleClassic(file: string, { plugins = [], ...options }: BuildOptions): Promise<void> {
  const { outputFiles, metafile } = await build({
    ...options,
    bundle: true,
    write: false,
    metafile: true,
    format: "iife",
    platform: "browser",
    // RPG Maker searches a plugin for comments that hold annotations, so no others should stand in its way.
    minify: true,
    lineLimit: 200,
    plugins: [keepShims, ...plugins],
  });
  const licences = `Turnwise\n\n${readFileSync("LICENSE", "utf8")}\n${licencesOf(Object.keys(metafile.inputs))}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${outputFiles[0].text}/*\n${licences}\n*/\n`);
}
