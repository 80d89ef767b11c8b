import type { VNode } from "preact";
import type { CoverageResult, Score } from "turnwise/lab";
import { Section, type Tone } from "../ui/surfaces.js";
import type { Comparison } from "./comparison.js";
import { ScorePlot } from "./score-plot.js";

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** Only a finished run gets a verdict: an interval that is watched until it looks good is wrong too often. */
function verdictOn(result: CoverageResult | undefined): [Tone, string] {
  if (!result) return ["accent", "Playing…"];
  if (result.interrupted || result.failure) return ["plain", "Stopped before the end"];
  const [low, high] = result.interval;
  if (low > 0.5) return ["good", "Yes, the edited brain is stronger"];
  return high < 0.5 ? ["bad", "No, the edited brain is weaker"] : ["accent", "No clear difference"];
}

function Tally({ score: { battles, wins, draws, losses, interval } }: { score: Score }): VNode {
  return (
    <p class="muted" data-testid="tally">
      95% interval {interval.map(percent).join(" to ")} · {wins} won, {draws} drawn, {losses} lost of {battles}
    </p>
  );
}

export function Battles({ comparison }: { comparison: Comparison }): VNode {
  const scores = comparison.scores.value;
  const last = scores.at(-1);
  const [tone, verdict] = verdictOn(comparison.result.value);
  return (
    <div class="battles stack" data-tone={tone}>
      <div class="row">
        <strong class="score" data-testid="score">
          {last?.battles ? percent(last.score) : "–"}
        </strong>
        <div class="grow">
          <h3 aria-live="polite">{verdict}</h3>
          {last ? <Tally score={last} /> : <p class="muted">Each battle is played from both sides.</p>}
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
