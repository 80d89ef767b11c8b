/** Designers' expectations of a situation, checked on exact chances, so that no seed can make one pass or fail. */

import { type Fault, type Path, Place, type Position, type Source, throwFaults } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { showPercent } from "../brain/wording.js";
import type { Setting } from "../decide/compile/load.js";
import { describeOption, type Explanation, type RuleOption, why, whyNot } from "../decide/explain/explanation.js";
import type { Id } from "../decide/game.js";
import { listOptions } from "../decide/listing.js";
import { situationAgent } from "../situation/agent.js";
import type { Situation } from "../situation/situation.js";
import { checkSetting, explainOpened, type OpenSituation, openSituation } from "./open-situation.js";
import { SharedBrain } from "./shared-brain.js";
import { type ChoicePattern, type Expectation, type SituationFile, toChance } from "./situation-file.js";
import { type Variant, variantOf } from "./variant.js";

/** Only a failure has a line and a column, since finding them in JSON takes longer than the test. */
export interface ExpectationResult extends Partial<Position> {
  readonly file?: string;
  /** The expectation's own name, or what it asks in words. */
  readonly name: string;
  readonly passed: boolean;
  /** The exact chance of a matching choice, and the range that it had to lie in. */
  readonly chance: number;
  readonly atLeast: number;
  readonly atMost: number;
  /** For a failure, what the brain does instead and why. */
  readonly reasons: readonly string[];
}

const VERBS = ["always", "never", "chooses"] as const;
/** Chances that should add up to 1 can miss it by rounding. */
const ROUNDING = 1e-12;
const MOST_REASONS = 4;

/** The range in which a chance must lie. */
export type Bounds = Pick<ExpectationResult, "atLeast" | "atMost">;

interface Claim extends Bounds {
  readonly verb: (typeof VERBS)[number];
  readonly pattern: ChoicePattern;
}

/** An expectation that has been checked, and can be put to a brain again and again. */
export interface Lesson {
  readonly name: string;
  readonly path: Path;
  readonly situation: Situation;
  readonly setting: Setting;
  readonly bounds: Bounds;
  /** Whether taking this option by this rule, or with `null` by the fallback, is what it is about. */
  matches(rule: string | null, option: number): boolean;
}

function readClaim(expectation: Expectation, place: Place, faults: Fault[]): Claim | undefined {
  const refuse = (message: string): undefined => void faults.push(place.fault(message));
  const [verb, ...others] = VERBS.filter((key) => expectation[key] !== undefined);
  if (!verb || others.length > 0) return refuse('expected one of "always", "never" and "chooses"');
  const written = expectation[verb] as string | ChoicePattern;
  const pattern = typeof written === "string" ? { action: written } : written;
  const hasBounds = (expectation.atLeast ?? expectation.atMost) !== undefined;
  if (verb === "chooses" && !hasBounds) return refuse('"chooses" needs "atLeast" or "atMost", such as atLeast: 80%');
  if (verb !== "chooses" && hasBounds) return refuse(`"${verb}" takes no chance. To give one, write "chooses"`);
  const atLeast = toChance(expectation.atLeast ?? Number(verb === "always"));
  const atMost = toChance(expectation.atMost ?? Number(verb !== "never"));
  return atLeast > atMost ? refuse('"atLeast" is above "atMost"') : { verb, pattern, atLeast, atMost };
}

/** A misspelt name matches nothing, which would let every "never" pass. */
function checkNames({ pattern }: Claim, { data, game }: OpenSituation, rules: string[], place: Place): Fault[] {
  const known: Record<keyof ChoicePattern, readonly unknown[]> = {
    rule: rules,
    action: [...(game.actions ?? []).flatMap(({ id, tags = [] }) => [id, ...tags]), ...(game.tags ?? [])],
    target: game.units?.(data) ?? [],
    cell: data.cells?.flatMap(({ id, name }) => [id, name ?? id]) ?? data.options.flatMap(({ cell }) => cell ?? []),
  };
  return Object.entries(pattern).flatMap(([key, name]) => {
    const names = known[key as keyof ChoicePattern].map(String);
    return names.includes(String(name)) ? [] : place.at(key).fault(unknownName(key, String(name), names));
  });
}

function describe({ verb, pattern, atLeast, atMost }: Claim, { difficulty, personality }: Setting): string {
  const bounds = [atLeast > 0 && `at least ${showPercent(atLeast)}`, atMost < 1 && `at most ${showPercent(atMost)}`];
  const setting = [difficulty, personality].filter(Boolean).join(", ");
  return [
    verb === "chooses" ? verb : `${verb} chooses`,
    describeOption({ ...pattern, action: pattern.action ?? "anything" }),
    pattern.rule !== undefined && `by the rule "${pattern.rule}"`,
    verb === "chooses" && `${bounds.filter(Boolean).join(" and ") || "any"} of the time`,
    setting && `(${setting})`,
  ]
    .filter(Boolean)
    .join(" ");
}

function matcher({ rule, action, target, cell }: ChoicePattern, { data, game }: OpenSituation): Lesson["matches"] {
  const agrees = (wanted: unknown, found: unknown): boolean => wanted === undefined || String(wanted) === String(found);
  const cellNames = new Map(data.cells?.map(({ id, name }) => [id, name]));
  const isMatch = listOptions(game, data, data.self).map(
    (option) =>
      agrees(target, option.target) &&
      (agrees(cell, option.cell) || agrees(cell, cellNames.get(option.cell as Id))) &&
      (agrees(action, option.action.id) || (option.action.tags ?? []).includes(action as string)),
  );
  return (taken, option) => isMatch[option] && (rule === undefined || rule === taken);
}

/** "Always" and "never" are strict: one chance in a trillion breaks them. `rest` is the chance of any other choice. */
function isTooRare({ atLeast }: Bounds, chance: number, rest: number): boolean {
  return chance < atLeast - ROUNDING || (atLeast === 1 && rest > 0);
}

export function isWithin(bounds: Bounds, chance: number, rest: number): boolean {
  return !isTooRare(bounds, chance, rest) && chance <= (bounds.atMost === 0 ? 0 : bounds.atMost + ROUNDING);
}

/** The likeliest choices on the wrong side of the claim and, if its own never come up, what stops them. */
function reasonsFor(explanation: Explanation, matches: (row: RuleOption) => boolean, isRare: boolean): string[] {
  const unwanted = explanation.options
    .filter((row) => row.probability > 0 && matches(row) !== isRare)
    .sort((a, b) => b.probability - a.probability)
    .map((row) => `${showPercent(row.probability)}: ${describeOption(row)} (${row.rule ?? "the fallback"})`);
  const wanted = [...explanation.options, ...explanation.rejected].filter(matches);
  const isPossible = explanation.options.some((row) => row.probability > 0 && matches(row));
  const obstacles = wanted.slice(0, MOST_REASONS).flatMap(({ rule, option }) => whyNot(explanation, { rule, option }));
  return [
    ...(unwanted.length > 0 ? unwanted.slice(0, MOST_REASONS) : [why(explanation)]),
    ...(isPossible ? [] : wanted.length > 0 ? obstacles : ["the situation offers no such option"]),
  ];
}

/** Each entry of a situation's `expect`. Throws an `InputError` if the brain or the situation has faults. */
export function readLessons(brain: SharedBrain, input: SituationFile | Source, setting: Setting): Lesson[] {
  const opened = openSituation(brain, input, setting);
  const { data, source, agent, ownGame } = opened;
  const faults: Fault[] = [];
  const lessons = (data.expect ?? []).flatMap((expectation, index) => {
    const path: Path = ["expect", index];
    const place = new Place(source, path);
    const claim = readClaim(expectation, place, faults);
    const own = {
      difficulty: expectation.difficulty ?? setting.difficulty ?? data.difficulty,
      personality: expectation.personality ?? setting.personality ?? data.personality,
    };
    const unknown = checkSetting(expectation, agent.brain, place);
    faults.push(...unknown);
    if (!claim || unknown.length > 0) return [];
    const rules = agent.brain.outline(own).rules.map(({ name }) => name);
    faults.push(...checkNames(claim, opened, rules, place.at(claim.verb)));
    return {
      name: expectation.name ?? describe(claim, own),
      path,
      situation: { data, source, game: ownGame },
      setting: own,
      bounds: { atLeast: claim.atLeast, atMost: claim.atMost },
      matches: matcher(claim.pattern, opened),
    };
  });
  throwFaults(faults);
  return lessons;
}

/** Puts a lesson to the brain, or to a variant of it. */
export function judge(brain: SharedBrain, lesson: Lesson, variant: Variant = {}): ExpectationResult {
  const { name, path, setting, bounds } = lesson;
  const [situation, loaded] = brain.load(lesson.situation);
  const agent = situationAgent(situation, variantOf(loaded, variant), setting);
  const explanation = explainOpened({ ...situation, agent });
  const matches = ({ rule, option }: RuleOption): boolean => lesson.matches(rule, option);
  const chanceOf = (isMatch: boolean): number =>
    explanation.options.reduce((sum, row) => sum + (matches(row) === isMatch ? row.probability : 0), 0);
  const [chance, rest] = [Math.min(chanceOf(true), 1), chanceOf(false)];
  const passed = isWithin(bounds, chance, rest);
  const reasons = passed ? [] : reasonsFor(explanation, matches, isTooRare(bounds, chance, rest));
  const { source } = situation;
  return { file: source.file, ...(!passed && source.locate(path)), name, passed, chance, ...bounds, reasons };
}

/** Checks each entry of a situation's `expect`. Throws an `InputError` if the brain or the situation has faults. */
export function testSituation(
  brain: Source | SharedBrain,
  input: SituationFile | Source,
  setting: Setting = {},
): ExpectationResult[] {
  const shared = brain instanceof SharedBrain ? brain : new SharedBrain(brain);
  return readLessons(shared, input, setting).map((lesson) => judge(shared, lesson));
}
