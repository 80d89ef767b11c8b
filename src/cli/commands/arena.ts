import { InvalidArgumentError } from "commander";
import { type ArenaResult, arena, type MatchResult, type RoundRobinResult, roundRobin } from "../../lab/arena.js";
import { readEntrant } from "../../node/entrant.js";
import { barChart } from "../lab/charts.js";
import { crossTable, scoreHistory } from "../lab/figures.js";
import { asSide, describeSides, type Findings, percent, showScore, signed } from "../lab/findings.js";
import {
  battleCount,
  gameCommand,
  PLAYER_HELP,
  type SessionOptions,
  share,
  withSessionOptions,
} from "../lab/options.js";
import { runSession } from "../lab/session.js";
import { counted } from "../terminal.js";

interface Options extends SessionOptions {
  readonly sequential?: boolean;
  readonly margin?: number;
  readonly error?: number;
}

const PAIR_SCORES = ["lost both", "lost one, drew one", "came out even", "won one, drew one", "won both"];

function smallShare(text: string): number {
  if (share(text) > 0 && share(text) < 0.5) return share(text);
  throw new InvalidArgumentError("Expected more than 0% and less than 50%.");
}

function describeStalls({ players, stalled, stalledSeed }: MatchResult): string | false {
  return (
    stalled > 0 &&
    `${players.join(" against ")}: ${counted(stalled, "battle")} reached the turn limit and drew, the first on seed ${stalledSeed}.`
  );
}

function describeVerdict({ players: [a, b], test, interval: [low, high], battles, side }: ArenaResult): string | false {
  // With --side, a high score may come from the side and not the player, so neither is called stronger.
  if (side !== undefined && test?.verdict !== "undecided")
    return (
      test !== undefined && `${a} scores ${test.verdict === "better" ? "under" : "no less than about"} half as ${side}.`
    );
  if (!test)
    return low > 0.5 || high < 0.5 ? `${low > 0.5 ? a : b} is stronger.` : "These battles do not tell the two apart.";
  const gain = `scores ${percent(0.5 + test.margin)} or more`;
  if (test.verdict === "undecided") return `The sequential test is undecided after ${counted(battles, "battle")}.`;
  const verdict = test.verdict === "better" ? `${b} is better than ${a}` : `${b} is not better than ${a}`;
  const mistake = test.verdict === "better" ? "that is no better" : `that ${gain}`;
  return `${verdict}. The test says so of a player ${mistake} at most ${percent(test.error)} of the time.`;
}

function matchFindings(result: ArenaResult): Findings {
  const {
    players: [a, b],
    battles,
    wins,
    draws,
    losses,
    pairs,
    side,
  } = result;
  if (battles === 0) return { headline: "No battle was finished.", parts: [] };
  const record = `${wins} won, ${draws} drawn and ${losses} lost`;
  const swapping = side === undefined ? `, each seed from both sides${battles % 2 ? " but the last" : ""}` : "";
  const seeds = pairs.map((value, index) => ({ name: PAIR_SCORES[index], value, text: `${value}` })).reverse();
  return {
    headline: `${a} scores ${showScore(result)}${asSide(side)} against ${b}`,
    parts: [
      `${record} of ${counted(battles, "battle")}${swapping}. The brackets hold the 95% interval.`,
      describeSides(a, result.sides),
      describeStalls(result),
      describeVerdict(result),
      scoreHistory(result),
      side === undefined && { caption: `On how many seeds ${a}…`, chart: barChart(seeds) },
    ],
  };
}

function roundRobinFindings(result: RoundRobinResult): Findings {
  const { ratings, battles } = result;
  const [
    {
      side,
      players: [first],
    },
  ] = result.matches;
  const matches = result.matches.filter((match) => match.battles > 0);
  return {
    headline: `A round robin of ${ratings.length} players, in ${counted(battles, "battle")}`,
    parts: [
      side !== undefined &&
        `${first} played ${side} against each of the others, so its rating includes what that side is worth.`,
      {
        head: ["player", "Elo", "95% interval", "score"],
        align: "lrrr",
        rows: ratings.map(({ player, rating, interval, score }) => [
          player,
          signed(rating, 0),
          interval.map((end) => signed(end, 0)).join(" to "),
          percent(score),
        ]),
      },
      {
        caption: "Elo ratings, with 95% intervals",
        chart: barChart(
          ratings.map(({ player: name, rating: value, interval }) => ({
            name,
            value,
            interval,
            text: signed(value, 0),
          })),
        ),
      },
      crossTable(result),
      {
        head: ["player", "against", "score", "wins", "draws", "losses", "by side"],
        align: "llrrrrl",
        rows: matches.map((match) => [
          ...match.players,
          showScore(match),
          ...[match.wins, match.draws, match.losses].map(String),
          match.sides.map(({ team, score }) => percent(score) + asSide(team)).join(", "),
        ]),
      },
      ...matches.map(describeStalls),
    ],
  };
}

function run(name: string, names: string[], options: Options): Promise<void> {
  const { battles, margin, error } = options;
  const sequential = options.sequential || margin || error ? { margin, error } : undefined;
  if (names.length < 2) throw new Error(`A match needs two players, as in: turnwise arena ${name} ${names[0]} random`);
  if (names.length === 2) {
    return runSession(name, options, (game) => {
      const [a, b] = names.map((player) => readEntrant(game, player));
      return {
        request: ["arena", a, b, battles, sequential],
        run: (run) => arena(game, a, b, { ...run, battles, sequential }),
        findings: matchFindings,
      };
    });
  }
  if (sequential) throw new Error("A sequential test compares two players: the present one, then the challenger.");
  return runSession(name, options, (game) => {
    const field = names.map((player) => readEntrant(game, player));
    return {
      request: ["round robin", field, battles],
      run: (run) => roundRobin(game, field, { ...run, battles }),
      findings: roundRobinFindings,
    };
  });
}

export default withSessionOptions(
  gameCommand("arena")
    .description("measure two players against each other, or rate several in a round robin")
    .argument("<players...>", `two or more, each ${PLAYER_HELP}`)
    .option("--battles <n>", "for each match (default: 1000, or at most 20000 with --sequential)", battleCount)
    .option("--sequential", "stop as soon as it is known whether the second player is better")
    .option("--margin <share>", "the smallest gain that the sequential test must find (default: 3%)", smallShare)
    .option("--error <share>", "how often the sequential test may be wrong (default: 5%)", smallShare),
).action(run);
