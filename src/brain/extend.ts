/** Reads a brain together with the brains that it extends. */
import { type BrainData, OVERLAY_KINDS, type OverlayKind } from "./brain.js";
import { type Fault, InputError, Place, type Source, toSource } from "./fault.js";
import { neverMergedInto } from "./migrate.js";
import { applyOverlay, type BrainModel, indexBefore, type RuleModel } from "./model.js";
import { unknownName } from "./nearest.js";
import { type BrainFile, readBrainFile } from "./read.js";

const MOST_EXTENDS = 32;

/** The brains that may be extended by name. */
export type StockBrains = ReadonlyMap<string, BrainData>;

function checkBefore(rule: RuleModel, beneath: readonly RuleModel[], names: Set<string>, faults: Fault[]): void {
  const { before, name, place } = rule;
  const refuse = (message: string): void => void faults.push(place.at("before").fault(message));
  if (beneath.length === 0)
    refuse('"before" places a rule among inherited ones, and there are none here. Move it in the list');
  else if (names.has(name as string))
    refuse('a rule that changes an inherited one keeps its place, so it takes no "before"');
  else if (indexBefore(rule, beneath) !== undefined) return;
  else if (typeof before === "string") refuse(unknownName("inherited rule", before, names));
  else refuse(`expected the number of an inherited rule, from 1 to ${beneath.length}`);
}

/** Finds rules that share a name, and those that neither say what to do nor change one of the rules `beneath`. */
function checkRules(part: BrainModel, beneath: readonly RuleModel[], faults: Fault[]): BrainModel {
  if (!part.rules) return part;
  const changeable = new Set(beneath.flatMap(({ name }) => name ?? []));
  const names = new Set<string | undefined>();
  const rules = part.rules.flatMap((rule) => {
    const { name, place } = rule;
    if (name !== undefined && names.has(name)) {
      faults.push(place.at("name").fault(`another rule is named "${name}"`));
      return [];
    }
    names.add(name);
    if (rule.before !== undefined) checkBefore(rule, beneath, changeable, faults);
    if (rule.actions || changeable.has(name as string)) return rule;
    const isChange = name !== undefined && changeable.size > 0;
    faults.push(
      place.fault(isChange ? unknownName("rule to change", name, changeable) : 'expected either "do" or "each"'),
    );
    // It stays, so that the faults in its other keys are found too.
    return { ...rule, actions: [] };
  });
  return { ...part, rules };
}

/** Lays a brain on the one that it extends, or an overlay on its namesake there. Rules merge unless `replace` says. */
function inherit(base: BrainModel, own: BrainModel, others: readonly RuleModel[], faults: Fault[]): BrainModel {
  const mergesRules = !own.replaces?.includes("rules");
  const beneath = mergesRules ? [...(base.rules ?? []), ...(base.rules && !base.mergesRules ? [] : others)] : [];
  return applyOverlay(base, checkRules(own.rules ? { ...own, mergesRules } : own, beneath, faults));
}

/** A file's overlays of one kind, merged with those `inherited`. `rules` are those that an overlay may change. */
function inheritOverlays(
  kind: OverlayKind,
  { model, data }: BrainFile,
  inherited: BrainModel[OverlayKind],
  rules: readonly RuleModel[],
  faults: Fault[],
): Map<string, BrainModel> {
  const overlays = new Map(model[kind] && model.replaces?.includes(kind) ? [] : inherited);
  const replaced = neverMergedInto(data);
  for (const [name, overlay] of overlays) {
    overlays.set(name, {
      ...overlay,
      replaces: [...(overlay.replaces ?? []), ...replaced.filter((key) => overlay[key])],
    });
  }
  for (const [name, own] of model[kind] ?? []) {
    const { enabled, replace, ...keys } = data[kind]?.[name] ?? {};
    const namesake = replace === true ? undefined : overlays.get(name);
    if (enabled === false) {
      if (!overlays.delete(name) && Object.keys(keys).length === 0)
        faults.push(own.place.fault(unknownName(`${kind} to drop`, name, inherited?.keys() ?? []), "key"));
    } else if (namesake) overlays.set(name, inherit(namesake, own, rules, faults));
    else overlays.set(name, checkRules(own, own.mergesRules ? rules : [], faults));
  }
  return overlays;
}

/** The source of the brain that `source` extends. Throws an `Error` that says why there is none. */
export function findParent(source: Source, parent: NonNullable<BrainData["extends"]>, stock: StockBrains): Source {
  if (typeof parent !== "string") return toSource(parent);
  const found = stock.has(parent) ? { ...toSource(stock.get(parent)), file: parent } : source.resolve?.(parent);
  if (!found) throw new Error(unknownName("stock brain", parent, stock.keys()));
  return found;
}

/** Reads the brain that the last of `chain` extends. */
function readParent(
  chain: readonly Source[],
  parent: NonNullable<BrainData["extends"]>,
  stock: StockBrains,
  faults: Fault[],
): BrainModel {
  const source = chain[chain.length - 1];
  const stop = (message: string): never => {
    throw new InputError([...faults, new Place(source, ["extends"]).fault(message)]);
  };
  let next: Source;
  try {
    next = findParent(source, parent, stock);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return stop((error as Error).message);
  }
  if (chain.some(({ file, data }) => data === next.data || (file !== undefined && file === next.file))) {
    stop(`"extends" is circular: ${[...chain, next].map(({ file }) => file ?? "a brain").join(" → ")}`);
  }
  if (chain.length > MOST_EXTENDS) stop(`"extends" may go up to ${MOST_EXTENDS} brains deep`);
  return readBrain(next, stock, faults, chain);
}

/** Reads `source`, adding what is wrong to `faults`. `heirs` are the brains that extend it. */
export function readBrain(
  source: Source,
  stock: StockBrains,
  faults: Fault[],
  heirs: readonly Source[] = [],
): BrainModel {
  const file = readBrainFile(source, faults);
  const { model, data } = file;
  if (data.extends === undefined && !model.rules && faults.length === 0)
    faults.push(model.place.fault('the key "rules" is missing'));
  const base = data.extends === undefined ? undefined : readParent([...heirs, source], data.extends, stock, faults);
  const brain = {
    ...(base ? inherit(base, model, [], faults) : checkRules({ rules: [], ...model, mergesRules: false }, [], faults)),
  };
  // A difficulty may change the brain's rules, and a personality those of any difficulty too.
  let rules = brain.rules ?? [];
  for (const kind of OVERLAY_KINDS) {
    if (!brain[kind]) continue;
    const overlays = inheritOverlays(kind, file, base?.[kind], rules, faults);
    brain[kind] = overlays;
    rules = [...rules, ...[...overlays.values()].flatMap((overlay) => overlay.rules ?? [])];
  }
  return brain;
}
