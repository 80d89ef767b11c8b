/** Reads a project's Vite config without starting Vite or its plugins, which would take longer than most commands do. */
import { dirname } from "node:path";
import type { Plugin } from "esbuild";
import { InputError } from "../../brain/fault.js";
import { messageOf } from "../../lab/thrown.js";
import { Bundler } from "./bundler.js";
import { describeProject, MODE, type Project, projectFolder, type ViteSettings, viteConfigIn } from "./project.js";
import { runBundle } from "./run.js";

/** Whatever is imported from it, called or read gives the same again. Only what shapes the settings is real. */
const STAND_IN = `const merge = (one, other) =>
  Array.isArray(one) ? one.concat(other ?? []) : one?.constructor === Object && other?.constructor === Object
    ? { ...one, ...Object.fromEntries(Object.entries(other).map(([key, value]) => [key, merge(one[key], value)])) }
    : other ?? one;
const real = {
  defineConfig: (config) => config,
  mergeConfig: merge,
  loadEnv: () => ({ ...process.env, ...__env }),
  normalizePath: (path) => path,
  then: undefined,
  __esModule: undefined,
  [Symbol.iterator]: function* () {},
  [Symbol.toPrimitive]: () => "",
};
const anything = new Proxy(function () {}, {
  get: (_, key) => (Object.hasOwn(real, key) ? real[key] : anything),
  apply: () => anything,
  construct: () => anything,
  getPrototypeOf: () => anything,
});
module.exports = anything;`;

const withoutVite: Plugin = {
  name: "without Vite",
  setup(build) {
    const filter =
      /^(@[^/]+\/)?[^./]*(vite|plugin|rollup|rolldown|postcss|tailwind|prefixer)|^@(vitejs|preact|rollup)\//;
    build.onResolve({ filter }, () => ({ path: "vite", namespace: "stand-in" }));
    build.onLoad({ filter: /./, namespace: "stand-in" }, () => ({ contents: STAND_IN }));
  },
};

async function readSettings(file: string): Promise<ViteSettings> {
  // A config's paths start from its own folder, where Vite is run, wherever the command is.
  const bare = await describeProject(file);
  const project = {
    ...bare,
    constants: { "process.cwd": `() => ${JSON.stringify(dirname(file))}`, __env: JSON.stringify(bare.env) },
  };
  const { default: config } = await runBundle(new Bundler(project, "node", [withoutVite]), file);
  const command = MODE === "production" ? "build" : "serve";
  return typeof config === "function" ? config({ command, mode: MODE }) : (config as ViteSettings);
}

/** `file` is a full path. */
export async function readProject(file: string): Promise<Project> {
  const config = viteConfigIn(projectFolder(file));
  if (!config) return describeProject(file);
  try {
    return await describeProject(file, await readSettings(config));
  } catch (error) {
    // Most games need nothing from their config, so this matters only if the game then fails.
    const configFaults = error instanceof InputError ? error.faults : [{ file: config, message: messageOf(error) }];
    return { ...(await describeProject(file)), configFaults };
  }
}
