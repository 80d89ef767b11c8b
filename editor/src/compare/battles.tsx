import type { VNode } from "preact";
import type { CoverageResult, Score } from "turnwise/lab";
import { Estimate, EstimatePlot, percent } from "../ui/estimate.js";
import { Section, type Tone } from "../ui/surfaces.js";
import type { Comparison } from "./comparison.js";

/** A gap this wide between the scores on the two sides is more than a first move is worth. */
const UNEQUAL_GAP = 0.3;

/** Only a finished run gets a verdict: an interval that is watched until it looks good is wrong too often. */
function verdictOn({ result: { value: result }, error }: Comparison): [Tone, string] {
  if (!result) return error.value ? ["bad", "It could not be played"] : ["accent", "Playing…"];
  if (result.interrupted || result.failure) return ["plain", "Stopped before the end"];
  const [low, high] = result.baseline?.gain.interval ?? result.interval.map((end) => end - 0.5);
  if (low > 0) return ["good", "Yes, the edited brain is stronger"];
  return high < 0 ? ["bad", "No, the edited brain is weaker"] : ["accent", "No clear difference"];
}

function Sides({ result: { baseline, side, sides } }: { result: CoverageResult }): VNode {
  const points = (share: number): string => `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
  const isUnequal = sides.some(({ interval }) => sides.some((other) => interval[0] - other.interval[1] > UNEQUAL_GAP));
  return (
    <p class="muted" data-testid="sides">
      {baseline
        ? `As ${side}, the saved brain scores ${percent(baseline.score, 1)} on the same seeds: a change of ${points(baseline.gain.change)} points (${baseline.gain.interval.map(points).join(" to ")})`
        : sides.map(({ team, score }) => `${percent(score, 1)} as ${team}`).join(" · ")}
      {isUnequal && <strong> · The sides are unequal, so choose one below.</strong>}
    </p>
  );
}

/** The score and its interval, narrowing as the battles come in. */
function Settling({ scores, total }: { scores: readonly Score[]; total: number }): VNode {
  const last = scores.at(-1);
  // The scale takes in an even score and the latest interval. The first, wide ones are cut off at its edge.
  const furthest = Math.max(...(last?.interval ?? [0]).map((end) => Math.abs(end - 0.5) + 0.05));
  const reach = Math.min(Math.ceil(furthest * 10) / 10, 0.5);
  return (
    <EstimatePlot
      label="The score and its interval, battle by battle"
      range={[0.5 - reach, 0.5 + reach]}
      points={scores.map((score) => ({
        position: score.battles / total,
        score,
        dot: score === last ? 3.5 : undefined,
      }))}
      ticks={[
        { position: 0, text: "0" },
        { position: 1, text: `${total.toLocaleString("en")} battles` },
      ]}
    />
  );
}

export function Battles({ comparison }: { comparison: Comparison }): VNode {
  const [scores, result] = [comparison.scores.value, comparison.result.value];
  const [tone, verdict] = verdictOn(comparison);
  return (
    <Estimate
      tone={tone}
      title={verdict}
      score={scores.at(-1)}
      decimals={1}
      waiting={comparison.error.value ? undefined : "Waiting for the first battles."}
      note={result && <Sides result={result} />}
    >
      <Settling scores={scores} total={comparison.battles} />
    </Estimate>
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
