import { Command, InvalidArgumentError } from "commander";
import { type BalanceOptions, balance } from "../../lab/balance.js";
import { readEntrant } from "../../node/entrant.js";
import { decimal } from "../arguments.js";
import { balanceFindings } from "../lab/balance-findings.js";
import { listEncounters } from "../lab/encounters.js";
import { describeFailure } from "../lab/findings.js";
import { battleCount, PLAYER_HELP, type SessionOptions, share, withSessionOptions } from "../lab/options.js";
import { runSession } from "../lab/session.js";

type Across = Pick<BalanceOptions, "across" | "values" | "range">;

interface Options extends SessionOptions {
  readonly player?: string;
  readonly against?: string;
  readonly across?: Across;
  readonly target?: number;
}

const MOST_VALUES = 100;

/** Reads `level`, `level=5..25`, `level=5,10,20`, `difficulty` or `difficulty=easy,hard`. */
function readAcross(text: string): Across {
  const [across, list] = text.split(/=(.*)/).map((part) => part.trim());
  if (list === undefined) return { across };
  const ends = list.split("..");
  if (ends.length === 2) {
    const [low, high] = ends.map(decimal).sort((a, b) => a - b);
    return { across, range: [low, high] };
  }
  const words = [...new Set(list.split(",").map((word) => word.trim()))].filter(Boolean);
  if (words.length === 0 || words.length > MOST_VALUES)
    throw new InvalidArgumentError(`Expected 1 to ${MOST_VALUES} values, as in level=5,10,20.`);
  const areNames = across === "difficulty" && words.some((word) => Number.isNaN(Number(word)));
  return { across, values: areNames ? words : words.map(decimal) };
}

async function run(names: string[], options: Options): Promise<void> {
  const { battles, target, across } = options;
  if (target !== undefined && !across)
    throw new Error("--target needs something to turn, as in --across level or --across difficulty.");
  const found = await listEncounters(names);
  const loadable = found.map(({ name }) => name);
  return runSession(loadable, { ...options, title: names.join(", ") }, (...games) => {
    const encounters = games.map((game, index) => ({ name: found[index].title, game }));
    const [player, opponent] = [options.player, options.against].map((name) =>
      name === undefined ? undefined : readEntrant(games[0], name),
    );
    return {
      request: ["balance", player, opponent, across, target, battles],
      run: (run) => balance(encounters, { ...run, ...across, player, opponent, target, battles }),
      findings: balanceFindings,
      failures: (result) =>
        result.encounters.flatMap(({ name, failure }, index) =>
          failure ? `${name} could not be measured. ${describeFailure(loadable[index], failure, options)}` : [],
        ),
    };
  });
}

export default withSessionOptions(
  new Command("balance")
    .description("measure how hard each encounter is for the players, across a setting or the difficulties")
    .argument("<encounters...>", "games, scenario files, folders of them, or an RPG Maker project")
    .option("--across <setting>", "such as level, level=5..25, level=5,10,20 or difficulty", readAcross)
    .option("--target <share>", "find the value at which the players win this often, such as 70%", share)
    .option("--player <player>", `who plays the players' side: ${PLAYER_HELP} (default: typical, or else moderate)`)
    .option("--against <player>", "who plays the enemies (default: moderate)")
    .option("--battles <n>", "for each encounter at each value (default: 100)", battleCount),
  "the players' team (default: the first)",
).action(run);
