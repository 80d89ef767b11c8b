/** Stand-ins for the engine's objects, on which estimates are made. */
import type { Battler, Engine, GameAction, SkillData } from "./engine.js";

type Reader = (this: Battler, id?: number) => unknown;

/** The engine works each of these out afresh from every trait, hundreds of times for one decision. */
const COSTLY = ["param", "xparam", "sparam", "elementRate", "stateRate", "isGuard", "canMove"] as const;
const COSTLY_LISTS = ["states", "traitObjects", "allTraits", "attackElements"] as const;

function copyOf<Type extends object>(original: Type): Type {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original);
}

/** A shallow copy that remembers its stats. It is good until the battle changes. */
export function doubleOf(battler: Battler): Battler {
  const double = copyOf(battler) as Battler & Record<string, Reader | undefined>;
  for (const name of [...COSTLY, ...COSTLY_LISTS]) {
    const read = double[name] as Reader | undefined;
    if (!read) continue;
    const answers = new Map<number | undefined, unknown>();
    (double as Record<string, unknown>)[name] = (id?: number) => {
      if (!answers.has(id)) answers.set(id, read.call(battler, id));
      const answer = answers.get(id);
      // Plugins add to the lists that they are given.
      return Array.isArray(answer) ? answer.slice() : answer;
    };
  }
  double.index = () => battler.index();
  return double;
}

/**
 * Plugins take a new action, or a change of skill, for a real one: some sort the turn order again. So this copies
 * `model`, a real action with whatever fields plugins gave it, and calls none of those methods.
 */
export function actionOf(engine: Engine, model: GameAction | undefined, user: Battler, skill: SkillData): GameAction {
  const action: GameAction = model ? copyOf(model) : Object.create(engine.Game_Action.prototype);
  action.setSubject(user);
  return Object.assign(action, { _item: new engine.Game_Item(skill), _targetIndex: -1, subject: () => user });
}
