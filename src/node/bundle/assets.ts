/** What an import of anything but a script gives, as in Vite. Nothing is drawn here, so a picture is only its address. */
import { relative, sep } from "node:path";
import type { OnLoadResult } from "esbuild";
import { readUnnoted } from "../loaded.js";
import { CODE_FILE } from "../names.js";
import type { Project } from "./project.js";

const MEDIA =
  /\.(a?png|bmp|p?jpe?g|jfif|pjp|gif|svg|ico|webp|avif|cur|jxl|mp[34]|webm|ogg|wav|flac|aac|opus|mov|m4a|vtt|woff2?|eot|[to]tf|webmanifest|pdf|txt)$/i;
const STYLE = /\.(p?css|postcss|s[ac]ss|sss|less|styl|stylus)$/i;
const SHADER = /\.(glsl|wgsl|frag|vert|[vf]s)$/i;

const data = (value: unknown): OnLoadResult => ({ contents: JSON.stringify(value) ?? "null", loader: "json" });
const script = (contents: string): OnLoadResult => ({ contents, loader: "js" });
const failure = (message: string): string => `throw new Error(${JSON.stringify(message)});`;

function addressOf({ root, publicFolder }: Project, file: string): string {
  const folder = file.startsWith(publicFolder + sep) ? publicFolder : root;
  return encodeURI(`/${relative(folder, file).replaceAll(sep, "/")}`);
}

/** Each class is its own name. */
function classesOf(styles: string): Record<string, string> {
  return Object.fromEntries((styles.match(/(?<=\.)-?[_a-z][\w-]*/gi) ?? []).map((name) => [name, name]));
}

function webAssembly(file: string, isManual: boolean): string {
  const bytes = readUnnoted(file);
  const start = `(await WebAssembly.instantiate(Uint8Array.from(atob("${bytes.toString("base64")}"), (byte) => byte.charCodeAt(0)), imports)).instance`;
  if (isManual) return `export default async (imports) => ${start};`;
  const compiled = new WebAssembly.Module(bytes);
  const sources = WebAssembly.Module.imports(compiled).map(({ module }) => JSON.stringify(module));
  const names = WebAssembly.Module.exports(compiled).map(({ name }) => JSON.stringify(name));
  return `const imports = { ${sources.map((source) => `${source}: await import(${source})`)} };
const { exports: all } = ${start};
${names.map((name, index) => `const _${index} = all[${name}]; export { _${index} as ${name} };`).join("\n")}`;
}

async function isListedAsset({ assetPatterns }: Project, file: string): Promise<boolean> {
  if (assetPatterns.length === 0) return false;
  return (await import("./glob.js")).matchesAny(assetPatterns, file);
}

/** Undefined for a script or JSON. */
export async function loadAsset(project: Project, file: string, suffix: string): Promise<OnLoadResult | undefined> {
  const query = new URLSearchParams(suffix);
  const name = relative(".", file);
  const text = (): string => readUnnoted(file, "utf8");

  if (query.has("raw")) return data(text());
  if (query.has("base64")) return { contents: readUnnoted(file), loader: "base64" };
  if (query.has("url")) return data(addressOf(project, file));
  if (query.has("worker") || query.has("sharedworker"))
    return script(`export default function () { ${failure("A game's rules cannot start a worker here.")} }`);
  if (CODE_FILE.test(file) || /\.json$/i.test(file)) return undefined;
  if (STYLE.test(file)) {
    if (query.has("inline")) return data(text());
    return /\.module\.\w+$/.test(file) ? data(classesOf(text())) : script("");
  }
  if (query.has("inline")) return { contents: readUnnoted(file), loader: "dataurl" };
  if (MEDIA.test(file) || (await isListedAsset(project, file))) return data(addressOf(project, file));
  if (/\.wasm$/.test(file)) return script(webAssembly(file, query.has("init")));
  // These two need a plugin in Vite, and all the usual plugins agree on what they give.
  if (SHADER.test(file)) return data(text());
  if (/\.ya?ml$/i.test(file)) return data((await import("./yaml.js")).readYaml(name));
  // It may be one of many that a glob offers, and never be asked for.
  const advice = "Import it with ?raw for its text or ?url for its address, or keep it out of the game's rules.";
  return script(
    `module.exports = {}; ${failure(`${name} needs a plugin of Vite's, and those are not run. ${advice}`)}`,
  );
}
