/** The numbers of an encounter that the lab may turn: the party's level, the enemies' stats, and the plugin's share. */
import type { AnyGame } from "../../decide/game.js";
import type { SettingValues } from "../../decide/play.js";
import { type EnemyData, PARAMS } from "../engine.js";
import { namer } from "../statuses.js";
import type { Encounter } from "./stage.js";

type Settings = NonNullable<AnyGame["settings"]>;

const HIGHEST_LEVEL = 99;

/** For each enemy, the names of its stats' settings. */
function statNames(enemies: readonly EnemyData[]): string[][] {
  return enemies.map(namer()).map((name) => PARAMS.map((param) => `enemies.${name}.${param}`));
}

export function settingsOf(enemies: readonly EnemyData[], level: number, share: number): Settings {
  const stats = statNames(enemies).flatMap((names, index) =>
    names.map((name, param) => [name, { value: enemies[index].params[param], min: param === 0 ? 1 : 0, step: 1 }]),
  );
  return {
    level: { value: level, min: 1, max: Math.max(level, HIGHEST_LEVEL), step: 1 },
    share: { value: share, min: 0, max: 100, step: 1 },
    enemyHp: { value: 100, min: 1, step: 1 },
    ...Object.fromEntries(stats),
  };
}

export function encounterOf(
  enemies: readonly EnemyData[],
  settings: Settings,
  values: SettingValues = {},
): Pick<Encounter, "level" | "share" | "params"> {
  const value = (name: string): number => values[name] ?? settings[name].value;
  const params = statNames(enemies).map((names, index): [EnemyData, number[]] => {
    const [hp, ...others] = names.map(value);
    return [enemies[index], [Math.max((hp * value("enemyHp")) / 100, 1), ...others].map(Math.round)];
  });
  return { level: Math.round(value("level")), share: value("share"), params: new Map(params) };
}
