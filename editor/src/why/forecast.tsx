/** What an option is expected to do, and what is struck back. */
import type { VNode } from "preact";
import { showNumber } from "turnwise/inspect";
import type { Blows, Turn } from "../scene/moment.js";
import { nameOf } from "../scene/timeline.js";
import { Section } from "../ui/surfaces.js";
import { chosen, ranking } from "./account.js";
import { chanceText, optionName } from "./labels.js";
import { matches, query } from "./question.js";
import { supposedTurn } from "./what-if.js";

function blowsText({ amount, strikes, chance }: Blows): string {
  if (amount < 0) return `+${showNumber(-amount, 3)} HP`;
  return `${showNumber(amount, 3)}${strikes > 1 ? ` × ${strikes}` : ""} damage${chance < 1 ? ` at ${chanceText(chance)}` : ""}`;
}

/** In a few words: from the kit's forecast or else from the option's facts, where they have the usual names. */
export function forecastText({ forecasts, situation }: Turn, option: number): string {
  const forecast = forecasts?.[option];
  if (forecast) {
    const { counter, killChance } = forecast;
    const parts = [blowsText(forecast), killChance > 0 && `kills ${chanceText(killChance)}`];
    return [...parts, counter && `struck back for ${blowsText(counter)}`].filter(Boolean).join(", ");
  }
  const { hitChance = 1, damage = 0, restored = 0 } = situation.options[option] as Record<string, number>;
  const harm = damage > 0 && blowsText({ amount: damage, chance: hitChance, strikes: 1 });
  return [harm, restored > 0 && `+${showNumber(restored, 3)} HP`].filter(Boolean).join(", ");
}

/** For the choice, or for whatever was clicked. */
export function ForecastCard(): VNode | null {
  const turn = supposedTurn.value;
  const row = query.value ? ranking.value.find((one) => matches(one, query.value ?? {})) : chosen.value;
  const forecast = row && turn?.forecasts?.[row.option];
  if (!forecast) return null;
  const { counter, killChance, deathChance } = forecast;
  const line = (who: string, blows: Blows | undefined, lethal: number, note = ""): VNode => (
    <li class="line forecast">
      <span class="clip muted">{who}</span>
      <span>{blows ? blowsText(blows) + note : "cannot strike back"}</span>
      <span class="figure">{lethal > 0 && `kills ${chanceText(lethal)}`}</span>
    </li>
  );
  return (
    <Section title="Forecast" aside={row !== chosen.value && <span class="hint clip">{optionName(row)}</span>}>
      <ul>
        {line(nameOf(turn.situation.self), forecast, killChance)}
        {forecast.amount >= 0 && line(nameOf(row.target), counter, deathChance, ", struck back")}
      </ul>
    </Section>
  );
}
