import { type TuneResult, tune } from "../../lab/tune.js";
import { readEntrant } from "../../node/entrant.js";
import { paramHistory } from "../lab/figures.js";
import { type Findings, showChange, showScore } from "../lab/findings.js";
import { battleCount, gameCommand, PLAYER_HELP, type SessionOptions, withSessionOptions } from "../lab/options.js";
import { brainSaver } from "../lab/save.js";
import { runSession } from "../lab/session.js";
import { counted } from "../terminal.js";

interface Options extends SessionOptions {
  readonly against?: string[];
  readonly params?: string[];
  readonly confirm?: number;
  readonly dryRun?: boolean;
}

function findings(result: TuneResult, opponents: readonly string[]): Findings {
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
      ? `against ${opponents.join(", ")}, the old values score ${showScore(before)} and the new ${showScore(after)}`
      : `the new values score ${showScore(after)} against the old`);
  return {
    headline: verdict || "Tuning stopped early, so these values are not confirmed",
    parts: [
      isChecked && `In ${counted(after.battles, "battle")} on fresh seeds ${scores}.`,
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
  const { battles, confirm, against = [] } = options;
  const params = options.params?.flatMap((list) => list.split(",").filter(Boolean));
  return runSession(name, options, (game) => {
    const [entrant, ...opponents] = [brain, ...against].map((player) => readEntrant(game, player));
    const save = brainSaver(game, entrant, options.dryRun);
    return {
      request: ["tune", entrant, opponents, battles, confirm, params],
      run: (run) => tune(game, entrant, { ...run, opponents, battles, confirm, params }),
      findings: (result) => findings(result, against),
      finish({ improved, params: tuned }: TuneResult) {
        const overlay = { params: Object.fromEntries(tuned.map(({ name, to }) => [name, to])) };
        return improved ? save([{ ...entrant, overlay }]) : undefined;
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
    .option("--dry-run", "leave the file as it is"),
).action(run);
