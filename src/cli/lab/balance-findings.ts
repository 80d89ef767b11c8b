/** What `balance` found: what to look at, the difficulty curve, and the table. */
import type { BalanceResult, EncounterBalance } from "../../lab/balance.js";
import type { Flag, Measurement } from "../../lab/measurement.js";
import { counted } from "../terminal.js";
import { type Axis, heatTable, lineChart, type Point, SHARE_AXIS } from "./charts.js";
import { type Figure, type Findings, type Grid, percent, showScore } from "./findings.js";

const WIN_AXIS: Axis = { ...SHARE_AXIS, label: "players' win rate", domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1] };
const MOST_FALLEN_SHOWN = 3;

const whole = (share: number): string => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const showWins = ({ winRate: score, interval }: Measurement): string => showScore({ score, interval });

function describeLength({ rounds, steps }: Measurement): string {
  return rounds === undefined ? `${steps.toFixed(1)} steps` : `${rounds.toFixed(1)} rounds`;
}

function describeFallen({ fell }: Measurement): string {
  const shown = fell.slice(0, MOST_FALLEN_SHOWN).map(({ unit, share }) => `${unit} ${whole(share)}`);
  return [...shown, ...(fell.length > shown.length ? [`${fell.length - shown.length} more`] : [])].join(", ");
}

function details({ across, encounters }: BalanceResult): Grid {
  const isMany = encounters.length > 1;
  const lead = (name: string, value: string): string[] => [...(isMany ? [name] : []), ...(across ? [value] : [])];
  const leading = lead("encounter", `${across}`);
  return {
    head: [...leading, "players win", "length", "left after a win", "fell", ""],
    align: `${lead("l", "r").join("")}rrlll`,
    rows: encounters.flatMap(({ name, results }) =>
      results.map((it, index) => [
        ...lead(index === 0 ? name : "", `${it.value}`),
        showWins(it),
        describeLength(it),
        Object.entries(it.left)
          .map(([resource, share]) => `${whole(share)} ${resource.toUpperCase()}`)
          .join(", "),
        describeFallen(it),
        it.flags.join(", "),
      ]),
    ),
  };
}

function targets({ across, target, encounters }: BalanceResult): Grid | false {
  const row = ({ name, target: found, results }: EncounterBalance): string[] => {
    if (found) return [name, `${found.value}`, showWins(found)];
    const isEasy = results[0].winRate >= (target as number);
    return [name, "none", isEasy ? "they always win more often" : "they never win so often"];
  };
  const searched = encounters.filter((it) => it.target !== undefined);
  return (
    searched.length > 0 && {
      head: ["encounter", `${across} for ${percent(target as number)}`, "players win there"],
      align: "lrl",
      rows: searched.map(row),
    }
  );
}

function warnings({ across, encounters }: BalanceResult): (string | false)[] {
  const at = (results: readonly Measurement[]): string =>
    across ? ` at ${across} ${results.map(({ value }) => value).join(", ")}` : "";
  const shares = (results: readonly Measurement[], read: (it: Measurement) => number): string =>
    results.map((it) => whole(read(it))).join(", ");
  const flagged = (flag: Flag) =>
    encounters
      .map(({ name, results }) => ({ name, all: results, found: results.filter(({ flags }) => flags.includes(flag)) }))
      .filter(({ found }) => found.length > 0);
  // Most encounters are walkovers at a high enough level, so only those that are at every value are named.
  const walkovers = flagged("walkover").filter(({ all, found }) => found.length === all.length);
  return [
    ...flagged("spike").map(
      ({ name, found }) =>
        `Spike: ${name} is far harder than the encounters beside it${at(found)}. The players win ${shares(found, (it) => it.winRate)}.`,
    ),
    ...flagged("stall").map(
      ({ name, found }) =>
        `Stall: ${name} reaches the turn limit in ${shares(found, (it) => it.stalled / it.battles)} of battles${at(found)}, first on seed ${found[0].stalledSeed}.`,
    ),
    walkovers.length > 0 &&
      `Walkover: the players win almost unhurt${across ? `, at every ${across},` : ""} in ${walkovers.map(({ name }) => name).join(", ")}.`,
  ];
}

/** One encounter's win rate, value by value. */
function valueCurve({ across, values, target }: BalanceResult, { results }: EncounterBalance): Figure {
  const isNamed = values.some((value) => typeof value === "string");
  const points = results.map(
    (it): Point => ({
      x: isNamed ? values.indexOf(it.value as string) : (it.value as number),
      y: it.winRate,
      interval: it.interval,
      radius: 4,
    }),
  );
  const named: Axis = {
    ticks: [...values.keys()],
    show: (index) => `${values[index]}`,
    domain: [0, values.length - 1],
  };
  return {
    caption: `The win rate by ${across}, with its 95% interval`,
    chart: lineChart({
      x: { label: across, ...(isNamed && named) },
      y: WIN_AXIS,
      rule: target,
      series: [{ points: points.sort((a, b) => a.x - b.x), isJoined: true }],
    }),
  };
}

function gameCurves({ across, values, target, encounters }: BalanceResult): (Figure | false)[] {
  const count = encounters.length;
  const stride = Math.ceil(count / 6);
  const ticks = encounters.flatMap((_, index) => (index % stride === 0 ? index + 1 : []));
  const x: Axis = { label: "encounter, as numbered below", domain: [1, count], ticks };
  const radius = count > 25 ? 2 : 3.5;
  const columns = across ? values : [undefined];
  const resultAt = ({ results }: EncounterBalance, value: unknown) => results.find((it) => it.value === value);
  const series = columns.map((value) => ({
    name: across && `${across} ${value}`,
    isJoined: true,
    points: encounters.flatMap((encounter, index): Point[] => {
      const it = resultAt(encounter, value);
      const isMarked = it?.flags.includes("spike");
      return it
        ? [{ x: index + 1, y: it.winRate, interval: it.interval, radius, title: encounter.name, isMarked }]
        : [];
    }),
  }));
  const needed = encounters.flatMap(({ name, target: found }, index): Point[] =>
    typeof found?.value === "number" ? [{ x: index + 1, y: found.value, radius: 4, title: name }] : [],
  );
  return [
    {
      caption: "The difficulty curve. Spikes are in red",
      chart: lineChart({ x, y: WIN_AXIS, rule: target, series, height: 280 }),
    },
    needed.length > 0 && {
      caption: `The ${across} at which the players win ${percent(target as number)}`,
      chart: lineChart({ x, y: {}, series: [{ points: needed }] }),
    },
    {
      caption: `The players' win rate in percent${across ? `, by ${across}` : ""}`,
      chart: heatTable(
        columns.map((value) => `${value ?? "won"}`),
        encounters.map((encounter, index) => ({
          name: `${index + 1}. ${encounter.name}`,
          shares: columns.map((value) => resultAt(encounter, value)?.winRate),
        })),
      ),
    },
  ];
}

export function balanceFindings(result: BalanceResult): Findings {
  const { across, values, encounters, battles } = result;
  const [first] = encounters;
  const measured = encounters.flatMap(({ results }) => results);
  if (measured.length === 0) return { headline: "No encounter was played to the end.", parts: [] };
  const distinct = (read: (it: EncounterBalance) => string): string => [...new Set(encounters.map(read))].join(" or ");
  const subject = encounters.length > 1 ? counted(encounters.length, "encounter") : first.name;
  return {
    headline:
      encounters.length === 1 && !across
        ? `The players win ${showWins(measured[0])} of ${subject}`
        : `The balance of ${subject}${across ? `, at ${counted(values.length, "value")} of ${across}` : ""}`,
    notes: warnings(result),
    parts: [
      `The players are ${distinct(({ side }) => side)}, played by ${distinct(({ players }) => players[0])} against ${distinct(({ players }) => players[1])}. Each row is ${counted(measured[0].battles, "battle")}, of ${battles} in all, and the brackets hold 95% intervals.`,
      ...(encounters.length > 1 ? gameCurves(result) : [across !== undefined && valueCurve(result, first)]),
      details(result),
      targets(result),
    ],
  };
}
