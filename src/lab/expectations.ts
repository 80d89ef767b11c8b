/** Designers' expectations of a situation, checked on exact chances, so that no seed can make one pass or fail. */

import { type Fault, type Path, Place, type Position, type Source, throwFaults } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { showPercent } from "../brain/wording.js";
import type { Setting } from "../decide/compile/load.js";
import { describeOption, type Explanation, type RuleOption, why, whyNot } from "../decide/explain/explanation.js";
import { listOptions } from "../decide/listing.js";
import { situationAgent } from "../situation/agent.js";
import { checkSetting, explainOpened, type OpenSituation, openSituation } from "./open-situation.js";
import type { SharedBrain } from "./shared-brain.js";
import { type ChoicePattern, type Expectation, type SituationFile, toChance } from "./situation-file.js";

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

interface Claim {
  readonly verb: (typeof VERBS)[number];
  readonly pattern: ChoicePattern;
  readonly atLeast: number;
  readonly atMost: number;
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

function matcher({ rule, action, target, cell }: ChoicePattern, { data, game }: OpenSituation) {
  const options = listOptions(game, data, data.self);
  const agrees = (wanted: unknown, found: unknown): boolean => wanted === undefined || String(wanted) === String(found);
  return (row: RuleOption): boolean =>
    agrees(rule, row.rule) &&
    agrees(target, row.target) &&
    (agrees(cell, row.cell) || agrees(cell, row.cellName)) &&
    (agrees(action, row.action) || (options[row.option].action.tags ?? []).includes(action as string));
}

/** The likeliest choices on the wrong side of the claim and, if its own never come up, what stops them. */
function reasonsFor(explanation: Explanation, matches: (row: RuleOption) => boolean, isTooRare: boolean): string[] {
  const unwanted = explanation.options
    .filter((row) => row.probability > 0 && matches(row) !== isTooRare)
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

/** Checks each entry of a situation's `expect`. Throws an `InputError` if the brain or the situation has faults. */
export function testSituation(
  brain: Source | SharedBrain,
  input: SituationFile | Source,
  setting: Setting = {},
): ExpectationResult[] {
  const situation = openSituation(brain, input, setting);
  const { data, source } = situation;
  const faults: Fault[] = [];
  const results = (data.expect ?? []).flatMap((expectation, index) => {
    const path: Path = ["expect", index];
    const place = new Place(source, path);
    const claim = readClaim(expectation, place, faults);
    const own = {
      difficulty: expectation.difficulty ?? setting.difficulty ?? data.difficulty,
      personality: expectation.personality ?? setting.personality ?? data.personality,
    };
    const unknown = checkSetting(expectation, situation.agent.brain, place);
    faults.push(...unknown);
    if (!claim || unknown.length > 0) return [];
    const agent = situationAgent(situation, situation.agent.brain, own);
    const rules = agent.brain.outline(own).rules.map(({ name }) => name);
    faults.push(...checkNames(claim, situation, rules, place.at(claim.verb)));

    const explanation = explainOpened({ ...situation, agent });
    const matches = matcher(claim.pattern, situation);
    const chanceOf = (isMatch: boolean): number =>
      explanation.options.reduce((sum, row) => sum + (matches(row) === isMatch ? row.probability : 0), 0);
    const { atLeast, atMost } = claim;
    const chance = Math.min(chanceOf(true), 1);
    // "Always" and "never" are strict: one chance in a trillion breaks them.
    const isTooRare = chance < atLeast - ROUNDING || (atLeast === 1 && chanceOf(false) > 0);
    const passed = !isTooRare && chance <= (atMost === 0 ? 0 : atMost + ROUNDING);
    const name = expectation.name ?? describe(claim, own);
    const reasons = passed ? [] : reasonsFor(explanation, matches, isTooRare);
    return { file: source.file, ...(!passed && source.locate(path)), name, passed, chance, atLeast, atMost, reasons };
  });
  throwFaults(faults);
  return results;
}
