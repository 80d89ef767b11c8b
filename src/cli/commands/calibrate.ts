import { InvalidArgumentError } from "commander";
import { type CalibrateResult, type Calibration, calibrate } from "../../lab/calibrate.js";
import { readEntrant } from "../../node/entrant.js";
import { dialReadings } from "../lab/figures.js";
import { asSide, type Findings, percent, showScore } from "../lab/findings.js";
import {
  battleCount,
  gameCommand,
  PLAYER_HELP,
  type SessionOptions,
  share,
  swapOption,
  withSessionOptions,
} from "../lab/options.js";
import { brainSaver } from "../lab/save.js";
import { runSession } from "../lab/session.js";
import { counted, quoted } from "../terminal.js";

type Target = readonly [difficulty: string, score: number];

interface Options extends SessionOptions {
  readonly against: string;
  readonly by?: string;
  readonly swap?: boolean;
  readonly dryRun?: boolean;
}

function addTarget(text: string, targets: readonly Target[] = []): Target[] {
  const [, name, score] = /^([^=:+]+)=(.+)$/.exec(text.normalize()) ?? [];
  if (!name) throw new InvalidArgumentError("Expected a difficulty and its score, such as easy=25%.");
  if (targets.some(([other]) => other === name)) throw new InvalidArgumentError(`"${name}" has a target already.`);
  return [...targets, [name, share(score)]];
}

function describeTrouble({
  difficulty,
  replaces,
  status,
  target,
  dial,
  range: [low, high],
}: Calibration): string | false {
  if (status === "reached" && replaces)
    return `${difficulty}: it could not get there as it was written, so it starts afresh. What the file had for it is kept as ${difficulty}-old.`;
  if (status === "out of reach")
    return `${difficulty}: ${percent(target)} is out of reach. The score runs from about ${percent(low)} to ${percent(high)}. Try another dial with --by, such as one of the game's settings.`;
  return (
    status === "missed" &&
    `${difficulty}: the check missed ${percent(target)} by over 3 points. Try more --battles or, if the score jumps as ${dial} turns, another dial with --by.`
  );
}

function findings(
  { difficulties, battles }: CalibrateResult,
  brain: string,
  wanted: number,
  { against, side }: Options,
): Findings {
  const reached = difficulties.filter(({ status }) => status === "reached");
  return {
    headline: `Reached ${reached.length} of ${counted(wanted, "target")} for ${brain}${asSide(side)} against ${against}, in ${counted(battles, "battle")}`,
    parts: [
      {
        head: ["difficulty", "target", "dial", "on fresh seeds", ""],
        align: "lrlrl",
        rows: difficulties.map(({ difficulty, target, dial, value, check, status }) => [
          difficulty,
          percent(target),
          `${dial}: ${value}`,
          check.battles ? showScore(check) : "",
          status,
        ]),
      },
      ...difficulties.map(describeTrouble),
      ...difficulties.map(dialReadings),
    ],
  };
}

function run(name: string, brain: string, wanted: Target[], options: Options): Promise<void> {
  const { battles, by, against, swap } = options;
  return runSession(name, options, (game) => {
    const [entrant, opponent] = [brain, against].map((player) => readEntrant(game, player));
    const save = brainSaver(game, entrant, options.dryRun);
    return {
      request: ["calibrate", entrant, opponent, wanted, battles, by, swap],
      run: (run) =>
        calibrate(game, entrant, { ...run, targets: Object.fromEntries(wanted), opponent, battles, by, swap }),
      findings: (result) => findings(result, brain, wanted.length, options),
      finish({ difficulties, interrupted, failure }: CalibrateResult) {
        const reached = difficulties.filter(({ status }) => status === "reached");
        if (reached.length < wanted.length) process.exitCode = 1;
        // A run that was cut short can be resumed only while the file is as it was.
        if (reached.length === 0 || interrupted || failure) return "Nothing was written.";
        const uses = reached.flatMap(({ difficulty, settings = {} }) =>
          Object.entries(settings).map((setting) => `--set ${quoted(setting.join("="))} for ${difficulty}`),
        );
        return uses.length > 0
          ? `Nothing was written, since a setting is the game's. To try it: ${uses.join(", ")}`
          : save(reached);
      },
    };
  });
}

export default withSessionOptions(
  gameCommand("calibrate")
    .description("find the values at which each difficulty wins as often as you want, and write them")
    .argument("<brain>", "a brain file")
    .argument("<targets...>", "such as easy=25% normal=50%", addTarget)
    .requiredOption("--against <player>", PLAYER_HELP)
    .option(
      "--by <dial>",
      "intelligence, within, lookahead, a param with a range or one of the game's settings (default: what the difficulties turn already)",
    )
    .option("--battles <n>", "for each target (default: 12000)", battleCount)
    .addOption(swapOption())
    .option("--dry-run", "leave the file as it is"),
).action(run);
