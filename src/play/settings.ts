/** A game's own numbers, such as a boss's HP, which tools may turn. */
import { unknownName } from "../brain/nearest.js";
import type { AnyGame } from "../decide/game.js";
import type { SettingValues } from "../decide/play.js";

export function settingValues({ settings = {} }: AnyGame): SettingValues {
  return Object.fromEntries(Object.entries(settings).map(([name, { value }]) => [name, value]));
}

/** A setting's full name. One with dots may be given by its end, as in `dragon.hp` for `fighters.dragon.hp`. */
export function findSetting({ settings = {} }: AnyGame, typed: string): string {
  const names = Object.keys(settings);
  if (names.includes(typed)) return typed;
  if (names.length === 0)
    throw new Error(`unknown setting "${typed}". This game has none: give it "settings", or use a scenario file.`);
  const found = names.filter((name) => name.endsWith(`.${typed}`));
  if (found.length > 1) throw new Error(`The setting "${typed}" could be any of: ${found.join(", ")}`);
  if (found.length === 1) return found[0];
  const ends = names.map((name) => name.split(".").slice(-typed.split(".").length).join("."));
  throw new Error(unknownName("setting", typed, [...names, ...ends]));
}

/** A class instance keeps its methods on its prototypes, where spreading would lose them. */
export function copyOf<G extends AnyGame>(game: G): G {
  const copy: Record<string, unknown> = { ...(game as object) };
  for (let type = Object.getPrototypeOf(game); type && type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const key of Object.getOwnPropertyNames(type)) {
      const member: unknown = game[key as keyof G];
      copy[key] = typeof member === "function" ? member.bind(game) : member;
    }
  }
  return copy as G;
}

const changes = new WeakMap<AnyGame, SettingValues>();

const originals = new WeakMap<AnyGame, AnyGame>();

/** Notes that `copy` differs from `game` only in its first state. */
export function withRulesOf<G extends AnyGame>(game: AnyGame, copy: G): G {
  originals.set(copy, rulesOf(game));
  return copy;
}

/** The first game that had these rules. A brain that is loaded against it can play them all, and is compiled once. */
export function rulesOf(game: AnyGame): AnyGame {
  return originals.get(game) ?? game;
}

/** What `withSettings` has changed in a game, so that another thread can do the same to its own. */
export function changedSettings(game: AnyGame): SettingValues | undefined {
  return changes.get(game);
}

/** The same game with other values for some of its settings. */
export function withSettings<G extends AnyGame>(game: G, values: SettingValues = {}): G {
  const entries = Object.entries(values).map(([typed, value]) => [findSetting(game, typed), value] as const);
  if (entries.length === 0) return game;
  const settings = { ...game.settings };
  for (const [name, value] of entries) {
    const { min = -Infinity, max = Infinity } = settings[name];
    if (!Number.isFinite(value)) throw new RangeError(`The setting "${name}" must be a number, not ${value}.`);
    if (value < min || value > max)
      throw new RangeError(`The setting "${name}" must be from ${min} to ${max}, not ${value}.`);
    settings[name] = { ...settings[name], value };
  }
  const named = Object.fromEntries(entries);
  const changed = (game.rebuild?.(named) as G | undefined) ?? withRulesOf(game, { ...copyOf(game), settings });
  changes.set(changed, { ...changes.get(game), ...named });
  return changed;
}
