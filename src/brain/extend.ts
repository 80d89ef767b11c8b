/** Reads a brain together with the brains that it extends. */
import type { BrainData } from "./brain.js";
import { type Fault, InputError, type Source, toSource } from "./fault.js";
import { applyOverlay, type BrainModel, type RuleModel } from "./model.js";
import { unknownName } from "./nearest.js";
import { readBrainFile } from "./read.js";

const MOST_EXTENDS = 32;

/** A rule with its parent's name takes its place: wholly if it says what to do, else key by key. */
function mergeRules(parents: readonly RuleModel[], rules: readonly RuleModel[], faults: Fault[]): RuleModel[] {
  const merged = [...parents];
  const inherited = new Map(parents.flatMap(({ name }, index) => (name === undefined ? [] : [[name, index]])));
  const names = new Set<string | undefined>();
  for (const rule of rules) {
    const { name, place } = rule;
    const index = inherited.get(name as string);
    if (name !== undefined && names.has(name)) faults.push(place.at("name").fault(`another rule is named "${name}"`));
    else if (index !== undefined) merged[index] = rule.actions ? rule : { ...parents[index], ...rule };
    else if (rule.actions) merged.push(rule);
    else {
      // A misspelt "do" has been reported already.
      const isReported = faults.some(
        (fault) => /^unknown key.*mean "(do|each)"/.test(fault.message) && place.holds(fault),
      );
      const isPatch = name !== undefined && inherited.size > 0;
      const message = isPatch
        ? unknownName("rule to change", name, inherited.keys())
        : 'expected either "do" or "each"';
      if (!isReported) faults.push(place.fault(message));
      merged.push({ ...rule, actions: [] });
    }
    names.add(name);
  }
  return merged;
}

/** Reads `source`, adding what is wrong to `faults`. `stock` holds the brains that it may extend by name. */
export function readBrain(
  source: Source,
  stock: ReadonlyMap<string, BrainData>,
  faults: Fault[],
  children: readonly Source[] = [],
): BrainModel {
  const { model, parent } = readBrainFile(source, faults);
  const stop = (message: string): never => {
    throw new InputError([...faults, model.place.at("extends").fault(message)]);
  };
  const checked = (overlays: BrainModel["difficulty"]): void => {
    for (const overlay of overlays?.values() ?? []) {
      if (overlay.rules) Object.assign(overlay, { rules: mergeRules([], overlay.rules, faults) });
    }
  };
  checked(model.difficulty);
  checked(model.personality);
  if (parent === undefined) {
    if (!model.rules && faults.length === 0) faults.push(model.place.fault('the key "rules" is missing'));
    return { ...model, rules: mergeRules([], model.rules ?? [], faults) };
  }

  const find = (name: string): Source => {
    if (stock.has(name)) return { ...toSource(stock.get(name)), file: name };
    try {
      return source.resolve?.(name) ?? stop(unknownName("stock brain", name, stock.keys()));
    } catch (error) {
      if (error instanceof InputError) throw error;
      return stop((error as Error).message);
    }
  };
  const next = typeof parent === "string" ? find(parent) : toSource(parent);
  const chain = [...children, source];
  if (chain.some(({ file, data }) => data === next.data || (file !== undefined && file === next.file))) {
    stop(`"extends" is circular: ${[...chain, next].map(({ file }) => file ?? "a brain").join(" → ")}`);
  }
  if (chain.length > MOST_EXTENDS) stop(`"extends" may go up to ${MOST_EXTENDS} brains deep`);
  const base = readBrain(next, stock, faults, chain);
  return { ...applyOverlay(base, model), rules: mergeRules(base.rules ?? [], model.rules ?? [], faults) };
}
