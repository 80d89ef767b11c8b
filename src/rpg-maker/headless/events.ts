/** Battle events run on the engine's own interpreter, less the commands that need a screen, a player or a map. */
import type { Engine, EventCommand, TroopData } from "../engine.js";
import type { Loose, WholeEngine } from "./realm.js";

const CALL_COMMON_EVENT = 117;

/** Flow control, switches and variables, the party and its actors, and the commands for battles. */
const RUN = [
  [111, 122],
  [125, 129],
  [311, 321],
  [326, 342],
  [411, 413],
];

/** The commands that may bear on who wins, and are passed over. All others only show or play something. */
const NOT_RUN: Readonly<Record<number, string>> = {
  102: "a choice",
  103: "a number input",
  104: "an item choice",
  124: "the timer",
  353: "a game over",
  355: "a script",
  356: "a plugin command",
  357: "a plugin command",
};

export function limitEvents({ Game_Interpreter, BattleManager }: WholeEngine): void {
  const commands: Loose = Game_Interpreter.prototype;
  for (const name of Object.getOwnPropertyNames(commands)) {
    const code = Number(/^command(\d+)$/.exec(name)?.[1]);
    if (code && !RUN.some(([first, last]) => code >= first && code <= last)) commands[name] = () => true;
  }
  // Nothing takes time here but a forced action, which must be carried out before the next command.
  commands.updateWait = () => BattleManager.isActionForced();
}

function passedOver(engine: Engine, list: readonly EventCommand[], seen = new Set<unknown>()): string[] {
  return Array.from(list).flatMap(({ code, parameters: [id] }) => {
    if (code !== CALL_COMMON_EVENT) return NOT_RUN[code] ?? [];
    return seen.has(id) ? [] : passedOver(engine, engine.$dataCommonEvents[id as number]?.list ?? [], seen.add(id));
  });
}

/** Such as `page 2 (a choice, a script)`, for a troop's pages and for the common events with these numbers. */
export function eventsNotRun(engine: Engine, troop: TroopData, commonEvents: Iterable<number>): string[] {
  const events = [
    ...Array.from(troop.pages, ({ list }, index) => ({ title: `page ${index + 1}`, list })),
    ...[...commonEvents].map((id) => ({ title: `common event ${id}`, list: engine.$dataCommonEvents[id]?.list ?? [] })),
  ];
  return events.flatMap(({ title, list }) => {
    const kinds = [...new Set(passedOver(engine, list))];
    return kinds.length > 0 ? `${title} (${kinds.join(", ")})` : [];
  });
}
