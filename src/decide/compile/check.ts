/** Lists a brain's faults without throwing, with warnings of what is legal but cannot be meant. */
import { adviseOnMerging } from "../../brain/advice.js";
import { ANY_ACTION, type BrainData } from "../../brain/brain.js";
import type { Expression } from "../../brain/expression.js";
import { type Fault, InputError, type Place, type Source, sortFaults, toSource } from "../../brain/fault.js";
import type { RuleModel } from "../../brain/model.js";
import { likelyMeant, unknownName } from "../../brain/nearest.js";
import type { Column } from "../columns/column.js";
import { and, perOption } from "../columns/operators.js";
import type { AnyGame } from "../game.js";
import { LoadedBrain } from "./load.js";
import type { CompiledRule, Program } from "./program.js";

const isPositive = ({ isConstant, values }: Column): boolean => isConstant && values[0] > 0;

/** The conditions that must all hold, leaving out those that always do. Equal conditions are the same column. */
function requirements(column: Column): Column[] {
  if (column.kernel === and || column.kernel === perOption) return column.inputs.flatMap(requirements);
  return column.isConstant && column.holds(0) ? [] : [column];
}

function requirementsOf({ conditions }: CompiledRule): Column[] {
  return conditions.flatMap(({ column }) => requirements(column));
}

/** Whether a rule is taken whenever one of its options passes its conditions. */
function isCertain(rule: CompiledRule, { brain, isOrdered }: Program): boolean {
  const hasZeroStrategy = [...(brain.strategy?.values() ?? [])].some(({ value }) => value === 0);
  const isAlwaysTaken = !isOrdered || (rule.chance.isConstant && rule.chance.values[0] >= 1);
  return (
    isAlwaysTaken && !hasZeroStrategy && !rule.isRationed && isPositive(rule.weight) && isPositive(rule.score.value)
  );
}

/** Whether `early` is live whenever `late` is. */
function covers(early: CompiledRule, late: CompiledRule, { frame }: Program): boolean {
  const { binding } = frame;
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
  const required = requirementsOf(late);
  return (
    isTargetCovered &&
    requirementsOf(early).every((column) => required.includes(column)) &&
    (late.model.actions ?? []).every(({ value }) => isClaimed(value))
  );
}

function isAhead(early: CompiledRule, late: CompiledRule, { pick, within, brain, lookahead }: Program): boolean {
  if (early.rank !== late.rank) return early.rank > late.rank;
  if (pick === "first") return early.index < late.index;
  if (
    pick !== "best" ||
    lookahead ||
    within > 0 ||
    brain.strategy?.size ||
    !late.weight.isConstant ||
    !late.score.value.isConstant
  )
    return false;
  const [ours, theirs] = [early, late].map(({ weight, score }) => weight.values[0] * score.value.values[0]);
  return ours > theirs || (ours === theirs && early.index < late.index);
}

/** A rule is dead only if it is under every difficulty and personality. */
function deadRules(programs: readonly Program[]): Fault[] {
  const warnings = new Map<RuleModel, string | undefined>();
  for (const program of programs) {
    const certain = program.rules.filter((rule) => isCertain(rule, program));
    for (const rule of program.rules) {
      if (warnings.has(rule.model) && !warnings.get(rule.model)) continue;
      const winner = certain.find((early) => isAhead(early, rule, program) && covers(early, rule, program));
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

function unknownActions({ frame, factors }: Program): Fault[] {
  const known = frame.binding.vocabulary();
  return factors.expressions.formulas.flatMap(({ expression, place, offset }) =>
    actionsQuoted(expression).flatMap(({ text, at }) => {
      const name = text.slice(1, -1);
      if (!known || known.has(name)) return [];
      return { ...place.fault(unknownName("action or tag", name, known), offset + at), warning: true };
    }),
  );
}

/** A param or `define` that nothing reads, and whose name is close to one that is read, was meant to replace that. */
function misspeltOverrides(programs: readonly Program[]): Fault[] {
  const read = {
    params: new Set(programs.flatMap(({ names }) => [...names.paramsRead])),
    define: new Set(programs.flatMap(({ factors }) => [...factors.definesRead])),
  };
  return programs.flatMap(({ brain }) =>
    (["params", "define"] as const).flatMap((key) => {
      const written: [string, { place: Place }][] = [...(brain[key] ?? [])];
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
    const programs = loaded.programs();
    return sortFaults(
      faults.length > 0
        ? faults
        : [
            ...deadRules(programs),
            ...programs.flatMap(unknownActions),
            ...misspeltOverrides(programs),
            ...adviseOnMerging(loaded.source, new Map(Object.entries(game?.brains ?? {}))),
          ],
    );
  } catch (error) {
    if (error instanceof InputError) return sortFaults([...faults, ...error.faults]);
    throw error;
  }
}
