/** What each rule of a brain does in play, and what the brain would lose without each rule and factor. */
import type { AnyGame } from "../decide/game.js";
import { brainOf, type Entrant, toEntrant } from "./entrant.js";
import type { Failure } from "./job.js";
import { type Ending, Run, type RunOptions } from "./run.js";
import { type Difference, difference, type Score, scoreOf } from "./tally.js";
import { emptyUsage, ruleUsage, type Usage } from "./usage.js";
import { type Part, partsOf } from "./variant.js";

export interface CoverageOptions extends RunOptions {
  /** For the whole brain, and again for each part that is removed. Default 400. */
  readonly battles?: number;
  /** By default, the brain plays itself. */
  readonly opponent?: Entrant | string;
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
  readonly decisions: number;
  /** The decisions that no rule took. */
  readonly fallbacks: number;
  readonly rules: readonly RuleCoverage[];
  readonly ablations: readonly Ablation[];
}

export function describePart({ rule, define, factor }: Part): string {
  return factor === undefined ? `${rule}` : `${rule ?? define} › ${factor}`;
}

function ruleCoverage(usage: Usage, names: readonly string[]): RuleCoverage[] {
  return [...new Set([...names, ...usage.rules.map(([name]) => name)])].map((name) => {
    const { live, chosen, stops } = ruleUsage(usage, name);
    const stoppedBy = stops.map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
    return { name, live, chosen, stoppedBy };
  });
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
  const run = new Run(game, [entrant, opponent], battles * (1 + removals.length), options);
  const { seed } = run;
  const [{ marks, usage = emptyUsage() }] = await run.play([
    { players: [entrant, opponent], seed, battles, watch: true },
  ]);
  const rules = ruleCoverage(
    usage,
    parts.flatMap(({ rule }) => rule ?? []),
  );
  const ablations: Ablation[] = [];
  const result = (): CoverageResult => ({
    ...scoreOf(marks),
    players: [entrant.name, opponent.name],
    decisions: usage.decisions,
    fallbacks: usage.fallbacks,
    rules,
    ablations: [...ablations],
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
    const [played] = await run.play([{ players: [variant, opponent], seed, battles }]);
    // That a part cannot be removed is a finding about that part, and the others are still worth measuring.
    const failure = run.takeFailure();
    ablations.push({
      ...part,
      ...difference(played.marks, marks),
      battles: played.marks.length,
      ...(failure && { failure }),
    });
  }
  return result();
}
