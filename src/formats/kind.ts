/** Tells Turnwise's files apart by content, since all are YAML or JSON, and so is much else in a game's folder. */
import { isMap } from "../brain/shape.js";
import { parseYaml } from "./yaml.js";

export type FileKind = "brain" | "situation" | "replay" | "scenario";

/** Keys that a brain has beside `extends`, which other tools' settings use too. */
const BRAIN_KEYS = /^(turnwise|pick|params|define|strategy|intelligence|difficulty|personality|fallback|lookahead)$/;
const STOCK_NAME_OR_YAML = /^[\w-]+$|\.ya?ml$/;

function kindOfData(data: Record<string, unknown>): FileKind | undefined {
  const has = (key: string): boolean => Object.hasOwn(data, key);
  if (has("self") && has("options")) return "situation";
  if (has("seed") && has("steps") && has("turnwise")) return "replay";
  if (typeof data.game === "string") return "scenario";
  const rules = Array.isArray(data.rules) ? data.rules.filter(isMap) : undefined;
  const keys = Object.keys(data);
  const hasBrainKey = keys.some((key) => BRAIN_KEYS.test(key));
  if (rules?.some((rule) => "do" in rule || "each" in rule) || (hasBrainKey && has("rules"))) return "brain";
  if (typeof data.extends !== "string") return undefined;
  const isBare = keys.every((key) => key === "extends" || key === "name") && STOCK_NAME_OR_YAML.test(data.extends);
  return rules || hasBrainKey || isBare ? "brain" : undefined;
}

/** What a file's text is meant to be, even if it has faults; `undefined` if it is not one of Turnwise's. */
export function kindOfFile(text: string): FileKind | undefined {
  if (!/\b(turnwise|rules|extends|options|game)\b/.test(text)) return undefined;
  const { data } = parseYaml(text);
  if (data !== undefined) return isMap(data) ? kindOfData(data) : undefined;
  // A brain with a slip in its YAML must still open, to be mended.
  const hasRules = /^\s*"?rules"?:/m.test(text) && /[\s{]"?(do|each)"?:/.test(text);
  return hasRules || (/^turnwise:/m.test(text) && /^(rules|extends):/m.test(text)) ? "brain" : undefined;
}
