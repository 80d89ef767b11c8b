/** What each rule of a brain does in play, and what the brain would lose without each rule and factor. */
import type { AnyGame } from "../decide/game.js";
import { brainOf, type Entrant, toEntrant } from "./entrant.js";
import type { Failure } from "./job.js";
import { type Ending, Run, type RunOptions } from "./run.js";
import { type SideScore, sideScores } from "./sides.js";
import { type Difference, difference, type Score } from "./tally.js";
import { emptyUsage, NOT_OFFERED, ruleUsage, type Usage } from "./usage.js";
import { type Part, partsOf } from "./variant.js";

export interface CoverageOptions extends RunOptions {
  /** For the whole brain, and again for each part that is removed. Default 400. */
  readonly battles?: number;
  /** By default, the brain plays itself. */
  readonly opponent?: Entrant | string;
  /** Also plays the same seeds with this one in its place, such as the brain before an edit. */
  readonly baseline?: Entrant | string;
  /** Also plays without each rule, or without each rule and each factor. */
  readonly ablate?: "rules" | "all";
  /** Hears the result so far: once the rules are counted, and after each removal. */
  onResult?(result: CoverageResult): void;
}

export interface RuleCoverage {
  readonly name: string;
  /** The decisions at which it had a live option, whether or not the pick came to it. */
  readonly live: number;
  readonly chosen: number;
  /** Set for an inherited rule whose kind of action was never on offer, which is no fault of this brain. */
  readonly isUnusable?: true;
  /** Why it was not live at the others, the commonest first. Each decision counts the option that got furthest. */
  readonly stoppedBy: readonly { readonly reason: string; readonly count: number }[];
}

/** What removing a part does to the score: a part that helps has a negative `change`. */
export interface Ablation extends Part, Difference {
  /** 0 for a rule that was never live, since its removal would change none of these battles. */
  readonly battles: number;
  readonly failure?: Failure;
}

export interface CoverageResult extends Score, Ending {
  readonly players: readonly string[];
  readonly side?: string;
  /** With no `side`, the score on each. */
  readonly sides: readonly SideScore[];
  readonly decisions: number;
  /** The decisions that no rule took. */
  readonly fallbacks: number;
  readonly rules: readonly RuleCoverage[];
  readonly ablations: readonly Ablation[];
  /** The baseline's score, and how much better the brain did. */
  readonly baseline?: Score & { readonly gain: Difference };
}

export function describePart({ rule, define, factor }: Part): string {
  return factor === undefined ? `${rule}` : `${rule ?? define} › ${factor}`;
}

function ruleCoverage(usage: Usage, names: readonly string[], inherited: readonly string[]): RuleCoverage[] {
  return [...new Set([...names, ...usage.rules.map(([name]) => name)])].map((name) => {
    const { live, chosen, stops } = ruleUsage(usage, name);
    const stoppedBy = stops.map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
    const wasOffered = live > 0 || stops.length === 0 || stops.some(([reason]) => reason !== NOT_OFFERED);
    return { name, live, chosen, stoppedBy, ...(!wasOffered && inherited.includes(name) && { isUnusable: true }) };
  });
}

/** The rules that come from a brain which this one extends, or all those of a stock brain. */
function inheritedRules(game: AnyGame, entrant: Entrant): string[] {
  const brain = brainOf(game, entrant);
  const isStock = Object.values(game.brains ?? {}).some((stock) => stock === brain.source.data);
  return brain.outline(entrant).rules.flatMap(({ name, source }) => (isStock || source !== brain.source ? name : []));
}

export async function coverage(
  game: AnyGame,
  player: Entrant | string,
  options: CoverageOptions = {},
): Promise<CoverageResult> {
  const { battles = 400, ablate } = options;
  const entrant = toEntrant(game, player);
  const opponent = toEntrant(game, options.opponent ?? entrant);
  const parts = partsOf(brainOf(game, entrant), entrant).map(([part]) => part);
  const removals = [...parts.entries()].filter(
    ([, { factor }]) => ablate === "all" || (ablate && factor === undefined),
  );
  const rivals = options.baseline === undefined ? [] : [toEntrant(game, options.baseline)];
  const run = new Run(game, [entrant, opponent, ...rivals], battles * (1 + rivals.length + removals.length), options);
  const { seed } = run;
  const [whole] = await run.play([{ players: [entrant, opponent], seed, battles, watch: true }]);
  const { marks, usage = emptyUsage() } = whole;
  const rules = ruleCoverage(
    usage,
    parts.flatMap(({ rule }) => rule ?? []),
    inheritedRules(game, entrant),
  );
  const [before] = await run.play(rivals.map((rival) => ({ players: [rival, opponent], seed, battles })));
  const ablations: Ablation[] = [];
  const result = (): CoverageResult => ({
    ...run.score(marks),
    players: [entrant.name, opponent.name],
    ...(run.side !== undefined && { side: run.side }),
    sides: sideScores(whole),
    decisions: usage.decisions,
    fallbacks: usage.fallbacks,
    rules,
    ablations: [...ablations],
    ...(before?.marks && { baseline: { ...run.score(before.marks), gain: difference(marks, before.marks) } }),
    ...run.ending,
  });
  for (const [without, part] of removals) {
    if (run.isStopped) break;
    options.onResult?.(result());
    if (rules.some(({ name, live }) => name === part.rule && live === 0)) {
      ablations.push({ ...part, ...difference(marks, marks), battles: 0 });
      run.total -= battles;
      continue;
    }
    const variant = { ...entrant, name: `${entrant.name} without ${describePart(part)}`, without };
    // That a part cannot be removed is a finding about that part, and the others are still worth measuring.
    const [played] = await run.play([{ players: [variant, opponent], seed, battles, mayFail: true }]);
    const { failure } = played;
    ablations.push({
      ...part,
      ...difference(played.marks, marks),
      battles: played.marks.length,
      ...(failure && { failure }),
    });
  }
  return result();
}
