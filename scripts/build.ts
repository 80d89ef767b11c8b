/** Builds dist/: stock YAML files become modules, TypeScript compiles, and the bundles are made from that. */
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "yaml";
import { bundleClassic } from "./classic.js";
import { bundleCommonJs } from "./commonjs.js";
import { VERSION } from "./manifest.js";
import { publishTypes } from "./types.js";
import { vendorLibraries } from "./vendor.js";

/** The core reads no YAML, so what designers copy from `folder` is compiled to data. */
function generateModules(folder: string, output: string): void {
  if (!existsSync(folder)) return;
  mkdirSync(output, { recursive: true });
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".yaml"))) {
    const data = JSON.stringify(parse(readFileSync(`${folder}/${file}`, "utf8")));
    const module = `const data: unknown = ${data};\nexport default data;\n`;
    writeFileSync(`${output}/${basename(file, ".yaml")}.ts`, module);
  }
}

for (const folder of ["dist", "src/generated"]) rmSync(folder, { recursive: true, force: true });
generateModules("brains", "src/generated/brains");
generateModules("scenarios", "src/generated/scenarios");
generateModules("examples/showdown", "examples/showdown/generated");
execSync("tsc", { stdio: "inherit" });
await vendorLibraries();
await bundleCommonJs();
publishTypes();
await bundleClassic("dist/turnwise.js", {
  entryPoints: ["src/script/main.ts"],
  target: "es2020",
  inject: ["src/script/clock.ts"],
  banner: { js: `/* Turnwise ${VERSION}. It defines the global Turnwise. The licences are at the end. */` },
});
execSync("tsx scripts/schema.ts", { stdio: "inherit" });
execSync("tsx scripts/rpg-maker.ts", { stdio: "inherit" });
// The editor is bundled from dist/, as any other user of the package would be.
execSync("vite build editor", { stdio: "inherit" });
