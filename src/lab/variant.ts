/** A brain with one thing changed, made from its model so that nothing is read or checked again. */
import type { Overlay } from "../brain/brain.js";
import { type Fault, throwFaults, toSource } from "../brain/fault.js";
import { applyOverlay, type BrainModel, type FactorModel } from "../brain/model.js";
import { readBrainFile } from "../brain/read.js";
import type { LoadedBrain, Setting } from "../decide/compile/load.js";

export interface Variant extends Setting {
  /** Keys written over those of the personality, or else of the difficulty (which may be new), or else of the brain. */
  readonly overlay?: Overlay;
  /** The part to leave out, by its place in `partsOf`. */
  readonly without?: number;
}

/** Something that a brain can do without: a rule, or a factor of a rule or of a `define`. */
export interface Part {
  readonly rule?: string;
  readonly define?: string;
  /** A factor inside a group is named `group.factor`. */
  readonly factor?: string;
}

type Factors = ReadonlyMap<string, FactorModel>;

/** Where a variant's `overlay` goes: `[]` for the brain itself. */
export function overlayPath({ difficulty, personality }: Setting): [] | ["difficulty" | "personality", string] {
  if (personality !== undefined) return ["personality", personality];
  return difficulty === undefined ? [] : ["difficulty", difficulty];
}

function factorsIn(score: Factors | undefined, owner: Part): [Part, object][] {
  return [...(score ?? [])].flatMap(([name, model]) => {
    const part = { ...owner, factor: owner.factor === undefined ? name : `${owner.factor}.${name}` };
    return [[part, model], ...factorsIn(model.score, part)];
  });
}

/** Each part with its model. */
export function partsOf(brain: LoadedBrain, { difficulty, personality }: Setting): [Part, object][] {
  const { program, model } = brain.at(difficulty, personality);
  return [
    ...program.rules.flatMap(({ name: rule, model: own }): [Part, object][] => [
      [{ rule }, own],
      ...factorsIn(own.score, { rule }),
    ]),
    ...[...(model.define ?? [])].flatMap(([define, { score }]) => factorsIn(score, { define })),
  ];
}

function pruned(model: BrainModel, removed: object): BrainModel {
  const factors = (score: Factors): Factors =>
    new Map([...score].filter(([, factor]) => factor !== removed).map(([name, factor]) => [name, scored(factor)]));
  const scored = <Scored extends { score?: Factors }>(owner: Scored): Scored =>
    owner.score ? { ...owner, score: factors(owner.score) } : owner;
  const overlays = (named: ReadonlyMap<string, BrainModel>): ReadonlyMap<string, BrainModel> =>
    new Map([...named].map(([name, overlay]) => [name, pruned(overlay, removed)]));
  const { rules, define, difficulty, personality } = model;
  return {
    ...model,
    ...(rules && { rules: rules.filter((rule) => rule !== removed).map(scored) }),
    ...(define && { define: factors(define) }),
    ...(difficulty && { difficulty: overlays(difficulty) }),
    ...(personality && { personality: overlays(personality) }),
  };
}

function overlaid(model: BrainModel, variant: Variant): BrainModel {
  const faults: Fault[] = [];
  const change = readBrainFile(toSource(variant.overlay), faults).model;
  throwFaults(faults);
  const [kind, name = ""] = overlayPath(variant);
  if (!kind) return { ...applyOverlay(model, change), place: model.place };
  const old = model[kind]?.get(name);
  return { ...model, [kind]: new Map(model[kind]).set(name, old ? applyOverlay(old, change) : change) };
}

export function variantOf(brain: LoadedBrain, variant: Variant): LoadedBrain {
  let { model } = brain;
  if (variant.without !== undefined) model = pruned(model, partsOf(brain, variant)[variant.without][1]);
  if (variant.overlay) model = overlaid(model, variant);
  return model === brain.model ? brain : brain.withModel(model);
}
