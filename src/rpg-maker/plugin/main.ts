/** The plugin's entry. It only ever wraps the engine's methods, so plugins above and below it go on working. */
import "./shims.js";
import { hookChoices } from "../choices.js";
import { type Battler, type Engine, extend, type GameAction } from "../engine.js";
import { pluginName, readFile, showFaults } from "./browser.js";
import { Director } from "./director.js";

interface BattleLog {
  push(method: string, ...parameters: unknown[]): void;
  startAction(subject: Battler, action: GameAction): void;
}

interface RunningEngine extends Engine {
  readonly PluginManager: { parameters(name: string): Record<string, string> };
  readonly Utils: { isOptionValid(name: string): boolean };
  readonly Game_Unit: { prototype: { makeActions(): void } };
  readonly Scene_Boot?: { prototype: { start(): void } };
  readonly Window_BattleLog?: { prototype: BattleLog };
}

// MV has no `globalThis`.
const engine: RunningEngine = new Function("return this")();
const isPlaytest = (): boolean =>
  Boolean(engine.$gameTemp?.isPlaytest?.() || ["test", "btest"].some((it) => engine.Utils.isOptionValid(it)));

const director = new Director({
  engine,
  parameters: engine.PluginManager.parameters(pluginName()),
  readFile,
  isPlaytest,
  report: (faults) => showFaults(faults, isPlaytest()),
});

hookChoices(engine, director);
extend(engine.Game_Unit.prototype, "makeActions", (_, original) => director.whileSideChooses(original));

if (engine.Scene_Boot) {
  extend(engine.Scene_Boot.prototype, "start", (_, original) => {
    original();
    director.prepare();
  });
}

if (engine.Window_BattleLog) {
  extend(engine.Window_BattleLog.prototype, "startAction", (log, original, subject, action) => {
    const line = director.lines.get(action);
    if (line && !subject.isConfused()) {
      log.push("addText", line);
      log.push("wait");
    }
    return original();
  });
}
