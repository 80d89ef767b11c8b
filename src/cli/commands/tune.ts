import { type TuneResult, tune } from "../../lab/tune.js";
import { readEntrant } from "../../node/entrant.js";
import { paramHistory } from "../lab/figures.js";
import { asSide, type Findings, showChange, showScore } from "../lab/findings.js";
import {
  battleCount,
  gameCommand,
  PLAYER_HELP,
  type SessionOptions,
  swapOption,
  withSessionOptions,
} from "../lab/options.js";
import { brainSaver } from "../lab/save.js";
import { runSession } from "../lab/session.js";
import { counted } from "../terminal.js";

interface Options extends SessionOptions {
  readonly against?: string[];
  readonly params?: string[];
  readonly confirm?: number;
  readonly swap?: boolean;
  readonly dryRun?: boolean;
}

function findings(result: TuneResult, brain: string, { against = [brain], side }: Options): Findings {
  const { improved, params, before, after, gain, battles, interrupted, failure } = result;
  const isChecked = after && gain && !interrupted && !failure;
  const verdict =
    isChecked &&
    (improved
      ? `Tuning gained ${showChange(gain)} points`
      : `No gain: the change of ${showChange(gain)} points ${gain.interval[1] < 0 ? "is a loss" : "could be luck"}`);
  const scores =
    isChecked &&
    (before
      ? `against ${against.join(", ")}, the old values score ${showScore(before)} and the new ${showScore(after)}`
      : `the new values score ${showScore(after)} against the old`);
  return {
    headline: verdict || `Tuning ${brain} stopped early, so these values are not confirmed`,
    parts: [
      isChecked && `In ${counted(after.battles, "battle")} of ${brain}${asSide(side)} on fresh seeds, ${scores}.`,
      isChecked &&
        params.every(({ from, history }) => history.every((value) => value === from)) &&
        "No nudge changed any battle's result. Try other opponents with --against, or wider ranges.",
      {
        head: ["param", "old", "new", "range"],
        align: "lrrr",
        rows: params.map(({ name, from, to, min, max }) => [name, `${from}`, `${to}`, `${min} to ${max}`]),
      },
      `${counted(battles, "battle")} were played in all.${improved ? "" : " The old values stay."}`,
      ...params.map(paramHistory),
    ],
  };
}

function run(name: string, brain: string, options: Options): Promise<void> {
  const { battles, confirm, swap, against = [] } = options;
  const params = options.params?.flatMap((list) => list.split(",").filter(Boolean));
  return runSession(name, options, (game) => {
    const [entrant, ...opponents] = [brain, ...against].map((player) => readEntrant(game, player));
    const save = brainSaver(game, entrant, options.dryRun);
    return {
      request: ["tune", entrant, opponents, battles, confirm, params, swap],
      run: (run) => tune(game, entrant, { ...run, opponents, battles, confirm, params, swap }),
      findings: (result) => findings(result, brain, options),
      finish({ improved, params: tuned }: TuneResult) {
        const overlay = { params: Object.fromEntries(tuned.map(({ name, to }) => [name, to])) };
        return improved ? save([{ ...entrant, overlay }]) : "Nothing was written.";
      },
    };
  });
}

export default withSessionOptions(
  gameCommand("tune")
    .description("move a brain's params to where it wins more, and write them if the gain holds on fresh seeds")
    .argument("<brain>", "a brain file whose params have ranges; wolf.yaml:hard tunes that difficulty")
    .option("--against <players...>", `each ${PLAYER_HELP} (default: the brain itself)`)
    .option("--params <names...>", "move only these (default: all that have a range)")
    .option("--battles <n>", "for the search (default: 40000)", battleCount)
    .option("--confirm <n>", "for the check on fresh seeds (default: a fifth of --battles, up to 4000)", battleCount)
    .addOption(swapOption())
    .option("--dry-run", "leave the file as it is"),
).action(run);
