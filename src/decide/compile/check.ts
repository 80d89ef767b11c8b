/** Lists a brain's faults without throwing, with warnings of what is legal but cannot be meant. */
import { adviseOnMerging } from "../../brain/advice.js";
import { ANY_ACTION, type BrainData } from "../../brain/brain.js";
import { COMPARISONS, type Expression } from "../../brain/expression.js";
import { type Fault, InputError, type Place, type Source, sortFaults, toSource } from "../../brain/fault.js";
import type { RuleModel } from "../../brain/model.js";
import { likelyMeant, unknownName } from "../../brain/nearest.js";
import type { AnyGame } from "../game.js";
import type { Node, ProgramRule } from "../program.js";
import { LoadedBrain, type Preset } from "./load.js";
import { fixedValue } from "./settled.js";

/** The conditions that must all hold, leaving out those that always do. Equal conditions are the same node. */
function requirementsOf({ conditions }: ProgramRule, preset: Preset): Node[] {
  const parts = (node: Node): Node[] =>
    node.kind === "and" ? node.inputs.flatMap(parts) : fixedValue(node, preset) ? [] : [node];
  return conditions.flatMap(({ node }) => parts(node));
}

/** An overlay or an heir may write just a number, and inherit a range that it is outside. */
function paramsOutOfRange(presets: readonly Preset[]): Fault[] {
  const params = new Map(
    presets.flatMap(({ model }) => [...(model.params?.values() ?? [])].map((param) => [param.place, param] as const)),
  );
  return [...params.values()].flatMap(({ value, min = -Infinity, max = Infinity, place }) =>
    value < min || value > max
      ? { ...place.fault(`the value ${value} is outside its range, ${min} to ${max}`), warning: true }
      : [],
  );
}

/** The score that a rule always gives, or NaN. */
function fixedScore({ weight, score }: ProgramRule, preset: Preset): number {
  return (fixedValue(weight, preset) ?? Number.NaN) * (fixedValue(score.value, preset) ?? Number.NaN);
}

/** Whether a rule is taken whenever one of its options passes its conditions. */
function isCertain(rule: ProgramRule, preset: Preset): boolean {
  const hasZeroStrategy = [...(preset.model.strategy?.values() ?? [])].some(({ value }) => value === 0);
  const isAlwaysTaken = !preset.program.isOrdered || (fixedValue(rule.chance, preset) ?? 0) >= 1;
  return isAlwaysTaken && !hasZeroStrategy && !rule.isLimited && fixedScore(rule, preset) > 0;
}

/** Whether `early` is live whenever `late` is. */
function covers(early: ProgramRule, late: ProgramRule, preset: Preset): boolean {
  const { binding } = preset.program;
  const names = early.model.actions?.map(({ value }) => value) ?? [];
  const namesOf = (action: unknown): string[] => [binding.idOfAction(action), ...binding.tagsOf(action)];
  const isClaimed = (name: string): boolean => {
    if (names.includes(name) || names.includes(ANY_ACTION)) return true;
    const meant = (binding.game.actions ?? []).map(namesOf).filter((all) => all.includes(name));
    return meant.length > 0 && meant.every((all) => all.some((one) => names.includes(one)));
  };
  const [wide, narrow] = [early.model.target, late.model.target];
  const isTargetCovered =
    wide === narrow || (wide === undefined ? narrow !== "fallen" : wide === "ally" && narrow === "self");
  const required = requirementsOf(late, preset);
  return (
    isTargetCovered &&
    requirementsOf(early, preset).every((node) => required.includes(node)) &&
    (late.model.actions ?? []).every(({ value }) => isClaimed(value))
  );
}

function isAhead(early: ProgramRule, late: ProgramRule, preset: Preset): boolean {
  const { pick, within, model, lookahead } = preset.program;
  if (early.rank !== late.rank) return early.rank > late.rank;
  if (pick === "first") return early.index < late.index;
  if (pick !== "best" || lookahead || within > 0 || model.strategy?.size) return false;
  const [ours, theirs] = [fixedScore(early, preset), fixedScore(late, preset)];
  return ours > theirs || (ours === theirs && early.index < late.index);
}

/** A rule is dead only if it is under every difficulty and personality. */
function deadRules(presets: readonly Preset[]): Fault[] {
  const warnings = new Map<RuleModel, string | undefined>();
  for (const preset of presets) {
    const certain = preset.program.rules.filter((rule) => isCertain(rule, preset));
    for (const rule of preset.program.rules) {
      if (warnings.has(rule.model) && !warnings.get(rule.model)) continue;
      const winner = certain.find((early) => isAhead(early, rule, preset) && covers(early, rule, preset));
      warnings.set(
        rule.model,
        winner && `the rule "${rule.name}" can never fire, because "${winner.name}" always wins first`,
      );
    }
  }
  return [...warnings].flatMap(([{ place }, message]) => (message ? { ...place.fault(message), warning: true } : []));
}

const ACTION_NAMES = ["action", "action.id", "action.tags", "memory.lastAction", "memory.lastAttackedWith"];

/** The quoted texts that an expression compares with an action's id or tags. */
function actionsQuoted(expression: Expression): Expression[] {
  if (expression.kind !== "call") return [];
  const { name, args } = expression;
  const isAboutAction = ["==", "!=", "has"].includes(name) && args.some(({ text }) => ACTION_NAMES.includes(text));
  return args.flatMap((arg) =>
    isAboutAction && /^["']/.test(arg.text) && arg.kind === "value" ? arg : actionsQuoted(arg),
  );
}

function unknownActions({ program: { binding, contents } }: Preset): Fault[] {
  const known = binding.vocabulary();
  return contents.formulas.flatMap(({ expression, place, offset }) =>
    actionsQuoted(expression).flatMap(({ text, at }) => {
      const name = text.slice(1, -1);
      if (!known || known.has(name)) return [];
      return { ...place.fault(unknownName("action or tag", name, known), offset + at), warning: true };
    }),
  );
}

/** The numbers above 1 that an expression compares with a share, as in `self.hpShare < 50`. */
function percentages(expression: Expression): Expression[] {
  if (expression.kind !== "call") return [];
  const { name, args } = expression;
  const isOfShare = COMPARISONS.includes(name) && args.some(({ text }) => /^\w+\.[hm]pShare$/.test(text));
  return args.flatMap((arg) => (isOfShare && arg.kind === "value" && Number(arg.value) > 1 ? arg : percentages(arg)));
}

function sharesInPercent({ program }: Preset): Fault[] {
  return program.contents.formulas.flatMap(({ expression, place, offset }) =>
    percentages(expression).map(({ text, at }) => ({
      ...place.fault(`a share goes from 0 to 1. For ${text} percent, write ${Number(text) / 100}`, offset + at),
      warning: true,
    })),
  );
}

/** A param or `define` that nothing reads, and whose name is close to one that is read, was meant to replace that. */
function misspeltOverrides(presets: readonly Preset[]): Fault[] {
  const read = {
    params: new Set(presets.flatMap(({ program }) => [...program.contents.paramsRead])),
    define: new Set(presets.flatMap(({ program }) => [...program.contents.definesRead])),
  };
  return presets.flatMap(({ model }) =>
    (["params", "define"] as const).flatMap((key) => {
      const written: [string, { place: Place }][] = [...(model[key] ?? [])];
      return written.flatMap(([name, { place }]) => {
        if (read[key].has(name)) return [];
        const elsewhere = written.filter(
          ([other, its]) =>
            read[key].has(other) && (its.place.source !== place.source || its.place.path.length !== place.path.length),
        );
        const meant = likelyMeant(
          name,
          elsewhere.map(([other]) => other),
        );
        return meant
          ? { ...place.fault(`nothing reads "${name}". Did you mean "${meant}"?`, "key"), warning: true }
          : [];
      });
    }),
  );
}

/** Every fault and warning in a brain. With no game, all is checked but the names of facts and actions. */
export function checkBrain(brain: BrainData<never> | Source, game?: AnyGame): Fault[] {
  const faults: Fault[] = [];
  try {
    const loaded = LoadedBrain.read(game, toSource(brain), faults);
    const presets = loaded.presets();
    return sortFaults(
      faults.length > 0
        ? faults
        : [
            ...deadRules(presets),
            ...presets.flatMap(unknownActions),
            ...presets.flatMap(sharesInPercent),
            ...misspeltOverrides(presets),
            ...paramsOutOfRange(presets),
            ...adviseOnMerging(loaded.source, new Map(Object.entries(game?.brains ?? {}))),
          ],
    );
  } catch (error) {
    if (error instanceof InputError) return sortFaults([...faults, ...error.faults]);
    throw error;
  }
}
