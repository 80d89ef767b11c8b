/** Puts the plugin into a project, and turns it on in the Plugin Manager's list. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { OWN_PLUGIN, type PluginEntry, pluginFile } from "../../rpg-maker/headless/boot.js";
import { isFile, readText, refusal } from "../text.js";
import { checkWritable, rewriteText, writeText } from "../write.js";

export const BUILT_PLUGIN = fileURLToPath(new URL("../../../dist/rpg-maker/Turnwise.js", import.meta.url));

const MOST_BYTES = 50_000_000;
const DESCRIPTION = /^ \* @plugindesc (.*)/m;
const PARAMETER = /@param (\w+)[\s\S]*?@default ?(.*)/g;

export interface Installation {
  readonly file: string;
  /** What the Plugin Manager had for it before. */
  readonly was: "on" | "off" | "absent";
}

/** The list is JavaScript, but RPG Maker only ever writes JSON after `var $plugins =`. */
function readList(file: string, text: string): { entries: PluginEntry[]; end: number } {
  const start = /\$plugins\s*=\s*\[/.exec(text);
  const end = text.lastIndexOf("]");
  try {
    const list = text.slice(start ? start.index + start[0].length - 1 : end, end).replace(/,\s*$/, "");
    return { entries: JSON.parse(`${list}]`), end };
  } catch {
    throw refusal(
      file,
      "this is not a list as RPG Maker writes it, so nothing was changed. Save the project in RPG Maker, and try again",
    );
  }
}

/** An older copy is replaced, and keeps its parameters and its place. Every other line of the list stays as it is. */
export function installPlugin(root: string): Installation {
  const [listFile, file] = [join(root, "js/plugins.js"), join(root, pluginFile(OWN_PLUGIN))];
  const [code, list] = [readFileSync(BUILT_PLUGIN, "utf8"), readText(listFile, MOST_BYTES)];
  const { entries, end } = readList(listFile, list);
  if (isFile(file) && !readFileSync(file, "utf8").includes(`@author ${OWN_PLUGIN}`))
    throw refusal(file, "this is some other plugin, so nothing was changed. Rename it, and try again");
  checkWritable(listFile);
  writeText(file, code);
  const known = entries.find(({ name }) => name === OWN_PLUGIN);
  if (known) return { file, was: known.status ? "on" : "off" };

  const annotations = code.slice(0, code.indexOf("@help"));
  const parameters = Object.fromEntries([...annotations.matchAll(PARAMETER)].map(([, name, value]) => [name, value]));
  const entry = JSON.stringify({
    name: OWN_PLUGIN,
    status: true,
    description: DESCRIPTION.exec(code)?.[1],
    parameters,
  });
  const lineEnd = list.includes("\r\n") ? "\r\n" : "\n";
  const before = list.slice(0, end).replace(/,?\s*$/, entries.length > 0 ? "," : "");
  rewriteText(listFile, [before, entry, list.slice(end)].join(lineEnd));
  return { file, was: "absent" };
}
