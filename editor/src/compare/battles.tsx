import type { VNode } from "preact";
import type { CoverageResult, Score } from "turnwise/lab";
import { Section, type Tone } from "../ui/surfaces.js";
import type { Comparison } from "./comparison.js";
import { ScorePlot } from "./score-plot.js";

/** A gap this wide between the scores on the two sides is more than a first move is worth. */
const UNEQUAL_GAP = 0.3;

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** Only a finished run gets a verdict: an interval that is watched until it looks good is wrong too often. */
function verdictOn({ result: { value: result }, error }: Comparison): [Tone, string] {
  if (!result) return error.value ? ["bad", "It could not be played"] : ["accent", "Playing…"];
  if (result.interrupted || result.failure) return ["plain", "Stopped before the end"];
  const [low, high] = result.baseline?.gain.interval ?? result.interval.map((end) => end - 0.5);
  if (low > 0) return ["good", "Yes, the edited brain is stronger"];
  return high < 0 ? ["bad", "No, the edited brain is weaker"] : ["accent", "No clear difference"];
}

function Tally({ score: { battles, wins, draws, losses, interval } }: { score: Score }): VNode {
  return (
    <p class="muted" data-testid="tally">
      95% interval {interval.map(percent).join(" to ")} · {wins} won, {draws} drawn, {losses} lost of {battles}
    </p>
  );
}

function Sides({ result: { baseline, side, sides } }: { result: CoverageResult }): VNode {
  const points = (share: number): string => `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
  const isUnequal = sides.some(({ interval }) => sides.some((other) => interval[0] - other.interval[1] > UNEQUAL_GAP));
  return (
    <p class="muted" data-testid="sides">
      {baseline
        ? `As ${side}, the saved brain scores ${percent(baseline.score)} on the same seeds: a change of ${points(baseline.gain.change)} points (${baseline.gain.interval.map(points).join(" to ")})`
        : sides.map(({ team, score }) => `${percent(score)} as ${team}`).join(" · ")}
      {isUnequal && <strong> · The sides are unequal, so choose one below.</strong>}
    </p>
  );
}

export function Battles({ comparison }: { comparison: Comparison }): VNode {
  const scores = comparison.scores.value;
  const last = scores.at(-1);
  const result = comparison.result.value;
  const [tone, verdict] = verdictOn(comparison);
  return (
    <div class="battles stack" data-tone={tone}>
      <div class="row">
        <strong class="score" data-testid="score">
          {last?.battles ? percent(last.score) : "–"}
        </strong>
        <div class="grow">
          <h3 aria-live="polite">{verdict}</h3>
          {last ? (
            <Tally score={last} />
          ) : (
            !comparison.error.value && <p class="muted">Waiting for the first battles.</p>
          )}
          {result && <Sides result={result} />}
        </div>
      </div>
      <ScorePlot scores={scores} total={comparison.battles} />
    </div>
  );
}

export function IdleRules({ comparison }: { comparison: Comparison }): VNode {
  const result = comparison.result.value;
  const idle = result?.rules.filter(({ chosen }) => chosen === 0) ?? [];
  return (
    <Section
      title="Rules that never fired"
      aside={result && <span class="hint">{`${idle.length} of ${result.rules.length}`}</span>}
    >
      {idle.length === 0 && (
        <p class="hint">{result ? "Every rule fired at least once." : "These are known when the battles end."}</p>
      )}
      <ul class="findings">
        {idle.map(({ name, live, stoppedBy: [stop] }) => (
          <li key={name} class="line">
            <strong>{name}</strong>
            <span class="muted">
              {live > 0 ? `Live ${live} times, but another rule always won` : stop && `Mostly because ${stop.reason}`}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
