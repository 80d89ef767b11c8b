/** What a game made with a kit can tell of a turn, beyond its facts. */
import { type AnyGame, type GameOption, listOptions } from "turnwise";
import type { Blows, Forecast, Turn } from "../scene/moment.js";

interface KitGame extends AnyGame {
  forecast?(
    state: unknown,
    unit: unknown,
    option: GameOption,
  ): (Omit<Forecast, "aim"> & { readonly aim: number }) | undefined;
  withheld?(state: unknown, unit: unknown): Turn["withheld"];
}

const blowsOf = ({ chance, amount, strikes }: Blows): Blows => ({ chance, amount, strikes });

export function kitNotesOf(game: KitGame, state: unknown, unit: unknown): Pick<Turn, "forecasts" | "withheld"> {
  const forecastOf = (option: GameOption): Forecast | undefined => {
    const found = game.forecast?.(state, unit, option);
    if (!found) return undefined;
    const { counter, killChance, deathChance } = found;
    const aim = (option as { aim?: number }).aim;
    return { ...blowsOf(found), counter: counter && blowsOf(counter), killChance, deathChance, aim };
  };
  return {
    forecasts: game.forecast && listOptions(game, state, unit).map(forecastOf),
    withheld: game.withheld?.(state, unit),
  };
}

/** The ids of the actions that the units have, whoever's turn it is. A game that lists its actions has told them all. */
export function actionsIn(game: KitGame, state: unknown): string[] {
  const idOf = (action: unknown, unit: unknown): unknown =>
    game.facts?.action?.id?.(action, state, unit) ?? (action as { id?: unknown })?.id ?? action;
  return (game.actions ? [] : (game.units?.(state) ?? [])).flatMap((unit) => {
    try {
      const offered = listOptions(game, state, unit).map(({ action }) => String(idOf(action, unit)));
      return [...offered, ...(game.withheld?.(state, unit) ?? []).map(({ action }) => action)];
    } catch {
      // A game need not be able to list the options of a unit that is not to move.
      return [];
    }
  });
}
