/** Warnings about what a brain's file says, whatever the game. Only `check` asks for them, so a game does not ship them. */
import { BRAIN_FORMAT, OVERLAY_KINDS } from "./brain.js";
import { findParent, readBrain, type StockBrains } from "./extend.js";
import { type Fault, Place, type Source } from "./fault.js";
import type { Formula } from "./model.js";
import { likelyMeant } from "./nearest.js";
import { type BrainFile, readBrainFile } from "./read.js";
import { findReplacements } from "./upgrade.js";

const MOST_NAMED = 8;

const warning = (place: Place, message: string): Fault => ({ ...place.fault(message, "key"), warning: true });

function some(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function lossesInFormatOne(file: BrainFile, stock: StockBrains): Fault[] {
  const { model } = file;
  return findReplacements(file, stock).flatMap(({ path, key, lost }) => {
    if (lost.length === 0) return [];
    const [kind, name] = path;
    const isInherited = kind !== undefined && !model[kind];
    const what = kind
      ? `the "${key}" of ${name} replaces all of the one beneath it`
      : `"${key}" replaces all that it inherits`;
    const hasRules = kind && model[kind]?.get(name as string)?.rules;
    return warning(
      isInherited ? model.place.at("turnwise") : model.place.at(...path, key),
      `in format 1, ${what}, and so loses ${some(lost)}. Write "turnwise: ${BRAIN_FORMAT}" to lose nothing, ` +
        `and add "replace: [${key}${hasRules ? ", rules" : ""}]"${kind ? ` to ${name}` : ""} if you meant to`,
    );
  });
}

/** A new overlay that was probably meant to change something that is there already. */
function doubtfulOverlays({ model, data }: BrainFile, parent: Source | undefined, stock: StockBrains): Fault[] {
  if (data.turnwise === 1 || !(model.difficulty || model.personality)) return [];
  const base = parent && readBrain(parent, stock, []);
  return OVERLAY_KINDS.flatMap((kind) => {
    const inherited = model.replaces?.includes(kind) ? [] : [...(base?.[kind]?.keys() ?? [])];
    return [...(model[kind] ?? [])].flatMap(([name, { place, rules, mergesRules, pick }]) => {
      const { replace, enabled } = data[kind]?.[name] ?? {};
      if (inherited.includes(name) || replace !== undefined || enabled === false) return [];
      // A longer name, such as "harder", is one of its own.
      const meant = likelyMeant(
        name,
        inherited.filter((other) => !name.startsWith(other) && !/\d/.test(other)),
      );
      if (meant) return warning(place, `this is a new ${kind}. Did you mean "${meant}"? If not, add "replace: true"`);
      // An overlay with a pick of its own is another way of deciding, and is expected to have its own rules.
      if (!rules || mergesRules || pick) return [];
      const message = `these take the place of all the brain's rules. Write "replace: false" in ${name} to add them to the others, or "replace: rules" if you meant that`;
      return warning(place.at("rules"), message);
    });
  });
}

/** A rule's key that is indented too far, after `score`, becomes a factor. */
function misplacedKeys({ model }: BrainFile): Fault[] {
  const parts = [model, ...OVERLAY_KINDS.flatMap((kind) => [...(model[kind]?.values() ?? [])])];
  const factors = parts.flatMap(({ rules = [] }) => rules.flatMap(({ score = [] }) => [...score]));
  return factors.flatMap(([name, { place, of }]) => {
    const isSetting = /^(weight|rank|chance|cooldown|limit|enabled)$/.test(name) && of?.expression.kind === "value";
    if (name !== "when" && !isSetting) return [];
    return warning(place, `this is a factor named "${name}". If it is the rule's "${name}", line it up with "score"`);
  });
}

function* formulasIn(value: unknown): Generator<Formula> {
  if (typeof value !== "object" || value === null || value instanceof Place) return;
  if ("expression" in value) yield value as Formula;
  else for (const inner of value instanceof Map ? value.values() : Object.values(value)) yield* formulasIn(inner);
}

/** With a space before the sign, `30 % target.maxHp` is a remainder, and hardly ever meant as one. */
function doubtfulRemainders({ model }: BrainFile): Fault[] {
  return [...formulasIn(model)].flatMap(({ expression, place }) => {
    const [text, percent, whole] = /\b([1-9]\d) +% *([\w.]*\bmax[A-Z_]\w*)/.exec(expression.text) ?? [];
    const message = `${text} is a remainder. For a percentage, write ${Number(percent) / 100} * ${whole}`;
    return text ? warning(place, message) : [];
  });
}

/** For a brain that has no faults, and for each file that it extends. */
export function adviseOnMerging(source: Source, stock: StockBrains): Fault[] {
  const file = readBrainFile(source, []);
  const { data } = file;
  const parent = data.extends === undefined ? undefined : findParent(source, data.extends, stock);
  return [
    ...lossesInFormatOne(file, stock),
    ...doubtfulOverlays(file, parent, stock),
    ...misplacedKeys(file),
    ...doubtfulRemainders(file),
    ...(parent ? adviseOnMerging(parent, stock) : []),
  ];
}
