/** Plays a project with the built plugin file in it, as a player would have it, and watches what that file does. */
import { readFileSync } from "node:fs";
import { Battle, withSettings } from "../../dist/index.js";
import { gameFolder, selectionOf } from "../../dist/node/rpg-maker/folder.js";
import { BUILT_PLUGIN } from "../../dist/node/rpg-maker/install.js";
import { createRealm, readerOf } from "../../dist/node/rpg-maker/project.js";
import { type ActionPattern, type Enemy, extend } from "../../dist/rpg-maker/engine.js";
import { Project } from "../../dist/rpg-maker/headless/project.js";
import type { Loose, WholeEngine } from "../../dist/rpg-maker/headless/realm.js";

export interface Fight {
  readonly troop: number;
  readonly level: number;
}

/** In milliseconds. The clock also counts other programs, and processor time other threads, so the lesser is nearer. */
function timeOf(work: () => void): number {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(usage);
  return Math.min(performance.now() - start, (user + system) / 1000);
}

export class Trial {
  /** Errors that any plugin logged, and moves that the engine would not have allowed. */
  readonly offences: string[] = [];
  /** The milliseconds that the plugin added to each turn of a troop. */
  readonly turnTimes: number[] = [];
  readonly project: Project;
  actions = 0;
  private engineTime = 0;
  private allowed: readonly ActionPattern[] | undefined;

  /** With no `parameters`, the plugin is left out. */
  constructor(
    private readonly name: string,
    parameters?: Record<string, string>,
  ) {
    const readReal = readerOf(gameFolder(name) as string);
    const added: Record<string, string> = parameters
      ? { Before: "watchEngine()", Built: readFileSync(BUILT_PLUGIN, "utf8"), After: "watchPlugin()" }
      : {};
    const entries = Object.keys(added).map((plugin) => ({ name: plugin, status: true, description: "", parameters }));
    const own = selectionOf(name).skip ? "[]" : "$plugins";
    this.project = Project.open({
      read: (path) =>
        path === "js/plugins.js"
          ? `${readReal(path)}\n$plugins = ${own}.concat(${JSON.stringify(entries)});`
          : (added[/^js\/plugins\/(\w+)\.js$/.exec(path)?.[1] ?? ""] ?? readReal(path)),
      createRealm: () => {
        const realm = createRealm();
        const engine = realm.global as WholeEngine;
        Object.assign(engine, {
          watchEngine: () => this.watchEngine(engine),
          watchPlugin: () => this.watchPlugin(engine),
        });
        return realm;
      },
    });
  }

  /** How many of the battles the troop wins, against the party on the engine's auto battle. */
  wins({ troop, level }: Fight, firstSeed: number, battles: number): number {
    // At a share of 0 the lab's own brains stay out of it, and only the plugin file decides.
    const game = withSettings(this.project.game({ ...selectionOf(this.name), troop: String(troop), level }), {
      share: 0,
    });
    let won = 0;
    for (let seed = firstSeed; seed < firstSeed + battles; seed++)
      if (new Battle(game, Object.values(game.players ?? {}), seed).finish().winner === "troop") won++;
    return won;
  }

  private watchEngine(engine: WholeEngine): void {
    (engine.console as Loose).error = (message: unknown) => this.offences.push(String(message));
    const prototype = engine.Game_Enemy.prototype as Enemy & { selectAction(patterns: ActionPattern[]): unknown };
    extend(prototype, "selectAction", (_, original, patterns) => {
      this.allowed = patterns;
      return original();
    });
    extend(prototype, "selectAllActions", (_, original) => {
      this.engineTime = timeOf(original);
    });
  }

  private watchPlugin(engine: WholeEngine): void {
    let chosen = new Set<Enemy>();
    let turn: unknown[] = [];
    extend(engine.Game_Enemy.prototype, "selectAllActions", (enemy, original) => {
      const now = [engine.$gameTroop, engine.$gameTroop.turnCount()];
      if (chosen.has(enemy) || now.some((part, index) => part !== turn[index])) {
        [chosen, turn] = [new Set(), now];
        this.turnTimes.push(0);
      }
      chosen.add(enemy);
      this.turnTimes[this.turnTimes.length - 1] += timeOf(original) - this.engineTime;
      for (let index = 0; index < enemy.numActions(); index++) this.audit(enemy, enemy.action(index));
    });
  }

  private audit(enemy: Enemy, action: Loose): void {
    const skill = action.item();
    this.actions++;
    if (!this.allowed?.some(({ skillId }) => skillId === skill?.id))
      this.offences.push(`${enemy.name()} chose ${skill?.name}, which the engine did not draw from`);
    else if (action._targetIndex >= 0) {
      const target = (action.isForOpponent() ? action.opponentsUnit() : action.friendsUnit()).members()[
        action._targetIndex
      ];
      if (
        !action.needsSelection() ||
        !(target?.tgr > 0) ||
        (action.isForDeadFriend() ? !target.isDead() : !target.isAlive())
      )
        this.offences.push(`${enemy.name()} aimed ${skill.name} at ${target?.name()}, which the engine would not have`);
    }
  }
}

const SAMPLE = 60;

/** The level, if there is one, at which the engine's own AI wins 35 to 55% with this troop. */
export function evenFight(engine: Trial, troop: number): Fight | undefined {
  let [low, high] = [1, 99];
  const rate = (level: number, battles: number): number => engine.wins({ troop, level }, 1, battles) / battles;
  if (rate(low, 8) === 0 || rate(high, 8) === 1) return undefined;
  while (high - low > 1) {
    const level = (low + high) >> 1;
    const first = rate(level, 6);
    if ((first === 0 || first === 1 ? first : rate(level, 24)) > 0.45) low = level;
    else high = level;
  }
  const level = [low, high].find((near) => Math.abs(rate(near, SAMPLE) - 0.45) <= 0.1);
  return level === undefined ? undefined : { troop, level };
}
