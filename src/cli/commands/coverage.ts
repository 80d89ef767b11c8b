import { Option } from "commander";
import { type Ablation, type CoverageResult, coverage, describePart, type RuleCoverage } from "../../lab/coverage.js";
import { readEntrant } from "../../node/entrant.js";
import { barChart } from "../lab/charts.js";
import { asSide, describeSides, type Findings, percent, showChange, showScore, signed } from "../lab/findings.js";
import { battleCount, gameCommand, PLAYER_HELP, type SessionOptions, withSessionOptions } from "../lab/options.js";
import { runSession } from "../lab/session.js";
import { counted } from "../terminal.js";

interface Options extends SessionOptions {
  readonly against?: string;
  readonly ablate?: "rules" | "all";
}

function describeIdle({ name, live, stoppedBy }: RuleCoverage, decisions: number): string {
  if (live > 0)
    return `Never chosen: ${name}. It was live at ${counted(live, "decision")}, and another rule always won.`;
  const reasons = stoppedBy.map(({ reason, count }) => `${reason} (${percent(count / decisions)})`);
  return `Never live: ${name}. What stopped it: ${reasons.join("; ")}.`;
}

function judge({ battles, failure, interval: [low, high] }: Ablation): string {
  if (failure) return `a battle failed on seed ${failure.seed}: ${failure.message}`;
  if (battles === 0) return "never live";
  return high < 0 ? "it helps" : low > 0 ? "better without it" : "";
}

function ablationParts({ ablations }: CoverageResult): Findings["parts"] {
  if (ablations.length === 0) return [];
  const sorted = [...ablations].sort((a, b) => a.change - b.change);
  const measured = sorted.filter(({ failure, battles }) => !failure && battles > 0);
  return [
    {
      head: ["without", "change in points", ""],
      align: "lrl",
      rows: sorted.map((ablation) => [
        describePart(ablation),
        measured.includes(ablation) ? showChange(ablation) : "",
        judge(ablation),
      ]),
    },
    "The brackets hold 95% intervals, so about one part in twenty is marked by luck.",
    {
      caption: "What removing each part does to the score, in points",
      chart: barChart(
        measured.map(({ change, interval, ...part }) => ({
          name: describePart(part),
          value: change,
          interval,
          text: signed(100 * change),
        })),
      ),
    },
  ];
}

function findings(result: CoverageResult): Findings {
  const {
    players: [player, opponent],
    battles,
    decisions,
    fallbacks,
  } = result;
  const rules = result.rules.filter(({ isUnusable }) => !isUnusable);
  const unusable = result.rules.filter(({ isUnusable }) => isUnusable).map(({ name }) => name);
  if (battles === 0) return { headline: "No battle was finished.", parts: [] };
  if (decisions === 0) return { headline: `${player} made no decision.`, parts: [] };
  const often = (count: number): string =>
    count > 0 && count < decisions / 1000 ? "<0.1%" : percent(count / decisions);
  return {
    headline: `${player} scores ${showScore(result)}${asSide(result.side)} against ${opponent}`,
    parts: [
      `It made ${counted(decisions, "decision")} in ${counted(battles, "battle")}${fallbacks > 0 ? `, and at ${fallbacks} of them no rule was taken` : ""}.`,
      describeSides(player, result.sides),
      {
        head: ["rule", "live", "chosen", "most often not live because"],
        align: "lrrl",
        rows: rules.map(({ name, live, chosen, stoppedBy }) => [
          name,
          often(live),
          often(chosen),
          stoppedBy[0]?.reason ?? "",
        ]),
      },
      ...rules.filter(({ chosen }) => chosen === 0).map((rule) => describeIdle(rule, decisions)),
      unusable.length > 0 && `Inherited rules for kinds of action that were never on offer: ${unusable.join(", ")}.`,
      {
        caption: "How often each rule was chosen",
        chart: barChart(rules.map(({ name, chosen }) => ({ name, value: chosen, text: often(chosen) }))),
      },
      ...ablationParts(result),
    ],
  };
}

function run(name: string, brain: string, options: Options): Promise<void> {
  const { battles, ablate, against = brain } = options;
  return runSession(name, options, (game) => {
    const [entrant, opponent] = [brain, against].map((player) => readEntrant(game, player));
    return {
      request: ["coverage", entrant, opponent, battles, ablate],
      run: (run) => coverage(game, entrant, { ...run, opponent, battles, ablate }),
      findings,
    };
  });
}

export default withSessionOptions(
  gameCommand("coverage")
    .description("count how often each rule is live and chosen, and measure what each rule and factor is worth")
    .argument("[brain]", "a brain file, or the game's own brain", "stock")
    .option("--against <player>", `${PLAYER_HELP} (default: the brain itself)`)
    .option("--battles <n>", "for the whole brain, and again for each part removed (default: 400)", battleCount)
    .addOption(
      new Option("--ablate [parts]", "also play without each rule, or without each rule and factor")
        .choices(["rules", "all"])
        .preset("all"),
    ),
).action(run);
