/** Tells Turnwise's files apart by content, since all are YAML or JSON, and so is much else in a game's folder. */
import { InputError, Place, type Source } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import { parseYaml } from "./yaml.js";

export type FileKind = "brain" | "situation" | "replay" | "scenario";

type Data = Record<string, unknown>;

interface Traits {
  /** Keys of this kind. The kind with the most of them wins, so that one misspelt key does not mislead. */
  readonly marks: string;
  /** Whether it could be no other program's file. */
  isSure(data: Data): boolean;
}

const STOCK_NAME_OR_YAML = /^[\w-]+$|\.ya?ml$/;
/** Keys that a brain has beside `rules` and `extends`, which other tools' settings use too. */
const BRAIN_KEYS = "pick params define strategy intelligence combine difficulty personality fallback lookahead";

const countKeys = (data: Data, keys: string): number => keys.split(" ").filter((key) => key in data).length;

function isSurelyBrain(data: Data): boolean {
  const { rules, extends: parent, name: _, ...rest } = data;
  const hasBrainKey = countKeys(data, `turnwise ${BRAIN_KEYS}`) > 0;
  if (Array.isArray(rules) && rules.some((rule) => isMap(rule) && countKeys(rule, "do each") > 0)) return true;
  if (typeof parent !== "string") return hasBrainKey && rules !== undefined;
  const isBare = rules === undefined && Object.keys(rest).length === 0 && STOCK_NAME_OR_YAML.test(parent);
  return Array.isArray(rules) || hasBrainKey || isBare;
}

/** In a tie, the first wins. */
const KINDS: Record<FileKind, Traits> = {
  brain: { marks: `rules extends ${BRAIN_KEYS}`, isSure: isSurelyBrain },
  situation: {
    marks: "self options units actions cells world memory params difficulty personality expect vocabulary",
    isSure: (data) => countKeys(data, "self options expect vocabulary") > 1,
  },
  scenario: {
    marks: "game map units skills",
    isSure: ({ game, turnwise }) => turnwise !== undefined || /^(rpg|hex|cover|army)$/.test(String(game)),
  },
  replay: { marks: "game map players seed start steps outcome", isSure: (data) => "turnwise" in data },
};

/** The likeliest kind of a file that is meant for Turnwise, even if it has faults. */
export function kindOf(data: unknown): FileKind | undefined {
  if (!isMap(data)) return undefined;
  const kinds = Object.keys(KINDS) as FileKind[];
  // A scenario's `rules` are its game's, and unlike a brain's they are a map.
  const { rules, ...others } = data;
  const marked = "game" in data && isMap(rules) ? others : data;
  const counts = kinds.map((kind) => countKeys(marked, KINDS[kind].marks));
  const most = Math.max(...counts);
  return most > 0 ? kinds[counts.indexOf(most)] : undefined;
}

/** The kind of a file that might as well be another program's, such as tsconfig.json. */
export function sureKindOf(data: unknown): FileKind | undefined {
  const kind = kindOf(data);
  return kind && KINDS[kind].isSure(data as Data) ? kind : undefined;
}

/** A file of another kind gets one fault, and not one for each of its keys. */
export function requireKind(kind: FileKind, source: Source): Source {
  const found = sureKindOf(source.data) ?? kind;
  if (found === kind) return source;
  throw new InputError([new Place(source).fault(`expected a ${kind}, but this is a ${found}`)]);
}

/** What a file's text is meant to be, even if it has faults; `undefined` if it is not one of Turnwise's. */
export function kindOfFile(text: string): FileKind | undefined {
  if (!/\b(turnwise|rules|extends|options|game)\b/.test(text)) return undefined;
  const { data } = parseYaml(text);
  if (data !== undefined) return sureKindOf(data);
  // A brain with a slip in its YAML must still open, to be mended.
  const hasRules = /^\s*"?rules"?:/m.test(text) && /[\s{]"?(do|each)"?:/.test(text);
  return hasRules || (/^turnwise:/m.test(text) && /^(rules|extends):/m.test(text)) ? "brain" : undefined;
}
