/** What a skill would do to a target, by the game's own formulas, so that other plugins' changes to them count too. */
import { actionOf, doubleOf } from "./double.js";
import { EFFECT, type GameAction, withDice } from "./engine.js";
import type { Fight, Fighter } from "./fight.js";
import { DEATH, type Gift, type Skill } from "./skills.js";

type Question<Value> = (action: GameAction, target: Fighter, skill: Skill, fight: Fight) => Value;
export type Estimate<Value = number> = (user: Fighter, skill: Skill, target: Fighter, fight: Fight) => Value;

const CERTAIN_HIT = 0;
/** A formula that rolls dice is averaged over these rolls. */
const ROLLS = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95];
/** Room in a key for each of: the fighters' serials, and the kinds of question. */
const SLOTS = 256;

/** The engine lets a rate pass 100%, and a faulty formula gives no number. */
const chance = (rate: number): number => Math.max(0, Math.min(rate, 1)) || 0;

let questions = 0;

/**
 * Each answer is kept until the battle changes. Most questions are about what the others could do, which only sets their
 * worth: where a skill reads nothing but stats, those answers are kept from turn to turn.
 */
function remembered<Value>(question: Question<Value>): Estimate<Value> {
  const kind = questions++;
  function ask(user: Fighter, skill: Skill, target: Fighter, fight: Fight): Value {
    const { database, choice } = fight;
    return fight.ask(() =>
      question(actionOf(database.engine, choice?.action, user.double, skill.data), target, skill, fight),
    );
  }
  return (user, skill, target, fight) => {
    const key = ((skill.data.id * SLOTS + user.serial) * SLOTS + target.serial) * SLOTS + kind;
    if (skill.isSteady && user !== fight.choice?.fighter) {
      const kept = fight.lasting.get(key);
      if (kept?.user === user.build && kept.target === target.build) return kept.answer as Value;
    }
    if (!fight.estimates.has(key)) {
      const answer = ask(user, skill, target, fight);
      fight.estimates.set(key, answer);
      fight.lasting.set(key, { user: user.build, target: target.build, answer });
    }
    return fight.estimates.get(key) as Value;
  };
}

function runFormula(action: GameAction, target: Fighter, skill: Skill, fight: Fight, isCritical: boolean): number {
  const { engine } = fight.database;
  const before = skill.variables.map((name) => Object.getOwnPropertyDescriptor(engine, name));
  const once = (): number => Number(action.makeDamageValue(target.double, isCritical)) || 0;
  try {
    if (!/random/i.test(skill.data.damage.formula)) return once();
    return ROLLS.reduce((sum, roll) => sum + withDice(engine, () => roll, once), 0) / ROLLS.length;
  } finally {
    for (const [index, name] of skill.variables.entries()) {
      const descriptor = before[index];
      if (descriptor) Object.defineProperty(engine, name, descriptor);
      else Reflect.deleteProperty(engine, name);
    }
  }
}

function chanceOfState(action: GameAction, { double }: Fighter, skill: Skill, id: number, rate: number): number {
  if (double.isStateResist(id)) return 0;
  return chance(skill.data.hitType === CERTAIN_HIT ? rate : rate * double.stateRate(id) * action.lukEffectRate(double));
}

function chanceOfDeath(action: GameAction, target: Fighter, skill: Skill): number {
  const effect = skill.data.effects.find(({ code, dataId }) => code === EFFECT.addState && dataId === DEATH);
  return effect ? chanceOfState(action, target, skill, DEATH, effect.value1) : 0;
}

/** The HP that one blow takes if it lands. Below 0, it heals. */
const changeOfHp: Question<number> = (action, target, skill, fight) => {
  let amount = 0;
  if (skill.hasFormula) {
    amount = runFormula(action, target, skill, fight, false);
    const critical = chance(action.itemCri(target.double));
    if (critical > 0) amount += critical * (runFormula(action, target, skill, fight, true) - amount);
  }
  for (const { code, value1, value2 } of skill.data.effects)
    if (code === EFFECT.recoverHp) amount -= (target.maxHp * value1 + value2) * target.double.rec;
  // Instant death counts as that share of the HP that is left.
  amount += chanceOfDeath(action, target, skill) * Math.max(target.hp - amount, 0);
  return Math.max(-Number.MAX_SAFE_INTEGER, Math.min(amount, Number.MAX_SAFE_INTEGER));
};

export const hpTaken = remembered(changeOfHp);

/** What an enemy expects who has yet to learn the target's weaknesses. */
export const hpTakenFromOrdinary = remembered((action, target, skill, fight) => {
  const double = Object.assign(doubleOf(target.double), { elementRate: () => 1 });
  return changeOfHp(action, { ...target, double }, skill, fight);
});

export const counterChance = remembered((action, { double }) => chance(action.itemCnt(double)));
export const reflection = remembered((action, { double }) => chance(action.itemMrf(double)));

/** A skill that strikes at random is taken to strike at everyone, and to miss those on whom the lot does not fall. */
export const hitChance = remembered((action, target, skill, fight) => {
  const rivals = skill.randomTargets ? fight.fighters.filter((it) => it.alive && it.team === target.team).length : 1;
  const { double } = target;
  // A counterattack takes the place of the blow.
  const dodged = (1 - chance(action.itemEva(double))) * (1 - chance(action.itemCnt(double)));
  return (chance(action.itemHit(double)) * dodged) / Math.max(rivals, 1);
});

export const strikes = remembered((action, _, skill) => Math.max(action.numRepeats(), 1) * (skill.randomTargets || 1));

function chanceOfGift(action: GameAction, target: Fighter, skill: Skill, { status, effect }: Gift): number {
  if (status.state) return chanceOfState(action, target, skill, status.state.id, effect.value1);
  if (effect.code === EFFECT.addBuff) return 1;
  return chance(target.double.debuffRate(effect.dataId) * action.lukEffectRate(target.double));
}

/** For each of a skill's statuses, the chance that it takes, once the skill has landed. */
export const statusChances = remembered((action, target, skill) =>
  skill.gives.map((gift) => chanceOfGift(action, target, skill, gift)),
);

const costs = remembered((action, _, { data }) => {
  const user = action.subject();
  return { mp: user.skillMpCost(data), tp: user.skillTpCost(data) };
});

export const costOf = (user: Fighter, skill: Skill, fight: Fight): { mp: number; tp: number } =>
  costs(user, skill, user, fight);
