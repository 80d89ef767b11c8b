import { kept, race, report } from "../measure.js";

export interface Contest<Query, Answer> {
  readonly work: string;
  readonly atLeast?: number;
  readonly queries: readonly Query[];
  readonly ours: (query: Query) => Answer;
  readonly peers: Record<string, Peer<Query, Answer>>;
}

export interface Peer<Query, Answer> {
  readonly run: (query: Query) => unknown;
  /** Outside the timing, so that turning a peer's answer into ours costs it nothing. */
  readonly agrees: (theirs: never, ours: Answer, query: Query) => boolean;
}

function passOver<Query>(queries: readonly Query[], run: (query: Query) => unknown): () => void {
  return () => {
    for (const query of queries) kept[0] = run(query);
  };
}

/** A heat on a tenth of the queries finds the two fastest peers. Those are checked and timed on all of them. */
export function hold<Query, Answer>({ work, atLeast, queries, ours, peers }: Contest<Query, Answer>): void {
  const raceOn = (some: readonly Query[], runs: [string, (query: Query) => unknown][], rounds: number) =>
    race(Object.fromEntries(runs.map(([name, run]) => [name, passOver(some, run)])), { rounds, roundMilliseconds: 5 });
  let runs = Object.entries(peers).map(([name, { run }]): [string, (query: Query) => unknown] => [name, run]);
  if (runs.length > 2) {
    const heat = raceOn(queries.slice(0, Math.ceil(queries.length / 10)), runs, 2);
    runs = runs.sort(([a], [b]) => heat[a] - heat[b]).slice(0, 2);
  }
  for (const query of queries) {
    const answer = ours(query);
    const dissenter = runs.find(([name, run]) => !peers[name].agrees(run(query) as never, answer, query));
    if (dissenter) throw new Error(`${work}: ${dissenter[0]} disagrees on ${JSON.stringify(query)}.`);
  }
  const times = raceOn(queries, [["ours", ours], ...runs], 3);
  const [[against]] = runs.sort(([a], [b]) => times[a] - times[b]);
  report({
    work: `${work}, ${queries.length} queries`,
    against,
    value: times[against] / times.ours,
    unit: "×",
    atLeast,
  });
}
