/** The database's skills, as the RPG kit sees them, and which of them cannot be judged from the database alone. */
import type { Fault } from "../brain/fault.js";
import { SKILL_KINDS, type SkillKind } from "../rpg/index.js";
import { EFFECT, type Effect, type Engine, type EventCommand, rowsOf, type SkillData } from "./engine.js";
import { readsOnlyStats, sideEffectOf, variablesOf } from "./formula.js";
import { readSkillTags } from "./notes.js";
import { namer, type Status, type Statuses } from "./statuses.js";

export interface Skill {
  readonly id: string;
  readonly name: string;
  readonly data: SkillData;
  readonly kind: SkillKind;
  readonly reach: "foe" | "ally" | "self" | "fallen" | "all";
  /** Whether its user picks one target. */
  readonly isAimed: boolean;
  /** How many foes it strikes at random, or 0. */
  readonly randomTargets: number;
  readonly gives: readonly Gift[];
  readonly statuses: readonly string[];
  readonly cures: readonly string[];
  readonly weight: number;
  readonly tags: readonly string[];
  /** Whether its formula changes HP, and is safe to run. */
  readonly hasFormula: boolean;
  /** Whether its effect follows from stats and statuses alone. */
  readonly isSteady: boolean;
  readonly variables: readonly string[];
  /** Why its worth is unknown, if it is. Such a skill keeps the chance that the engine gives it. */
  readonly unjudged?: string;
}

/** A status that a skill gives, with the effect that gives it. */
export interface Gift {
  readonly status: Status;
  readonly effect: Effect;
}

const DAMAGE = { hp: 1, mp: 2, heal: 3, healMp: 4, drain: 5, drainMp: 6 };
const SCOPE = { none: 0, aimed: [1, 7, 9, 12], fallen: [9, 10], lastFoes: 6, user: 11, everyone: 14 };
const STATE_CONDITION = 4;
/** The codes of event commands that call, switch, count, change a battler or run a script. */
const CHANGING_COMMANDS = [
  [117, 117],
  [121, 129],
  [311, 336],
  [339, 355],
];
export const DEATH = 1;

export const isDraining = ({ data }: Skill): boolean => data.damage.type === DAMAGE.drain;

function reachOf({ scope, effects }: SkillData): Skill["reach"] {
  if (scope === SCOPE.none || scope === SCOPE.user) return "self";
  if (scope <= SCOPE.lastFoes) return "foe";
  if (scope === SCOPE.everyone) return "all";
  // MZ's scopes for allies "alive or dead" are taken to be for the fallen if they revive, and cannot heal.
  const onlyRevives = effects.length > 0 && effects.every((effect) => isRevival(effect));
  return SCOPE.fallen.includes(scope) || (scope > SCOPE.user && onlyRevives) ? "fallen" : "ally";
}

function isRevival({ code, dataId }: Effect): boolean {
  return code === EFFECT.removeState && dataId === DEATH;
}

function kills({ effects }: SkillData): boolean {
  return effects.some(({ code, dataId }) => code === EFFECT.addState && dataId === DEATH);
}

function giftsOf({ effects }: SkillData, statuses: Statuses): Gift[] {
  return Array.from(effects).flatMap((effect) => {
    const { code, dataId } = effect;
    const isBuff = code === EFFECT.addBuff || code === EFFECT.addDebuff;
    // State 0 stands for the states of the user's weapon.
    const state = code === EFFECT.addState && dataId > DEATH ? statuses.ofState(dataId) : undefined;
    const status = isBuff ? statuses.ofBuff(dataId, code === EFFECT.addBuff ? 1 : -1) : state;
    return status ? { status, effect } : [];
  });
}

function curesOf({ effects }: SkillData, statuses: Statuses): string[] {
  return Array.from(effects).flatMap(({ code, dataId }) => {
    if (code === EFFECT.removeState) return dataId === DEATH ? [] : (statuses.ofState(dataId)?.id ?? []);
    if (code !== EFFECT.removeBuff && code !== EFFECT.removeDebuff) return [];
    return statuses.ofBuff(dataId, code === EFFECT.removeBuff ? 1 : -1).id;
  });
}

function kindOf(data: SkillData, reach: Skill["reach"], gifts: readonly Gift[], cures: readonly string[]): SkillKind {
  const { type } = data.damage;
  const recovery = data.effects.find(({ code }) => code === EFFECT.recoverHp);
  if (reach === "fallen")
    return data.effects.some(isRevival) || type === DAMAGE.heal || recovery ? "revive" : "special";
  if (type === DAMAGE.hp || type === DAMAGE.drain || kills(data)) return "attack";
  if (type === DAMAGE.heal) return "heal";
  if (recovery) return recovery.value1 < 0 || recovery.value2 < 0 ? "attack" : "heal";
  if (gifts.some(({ status }) => status.isGuard) && reach === "self") return "guard";
  if (gifts.length === 0) return cures.length > 0 ? "cure" : "special";
  if (reach !== "foe") return "buff";
  return gifts.some(({ status }) => status.state) ? "inflict" : "debuff";
}

/** Battle plugins use common events as animations. One that changes the game makes its skill part of a script. */
function changesGame({ code }: EventCommand): boolean {
  return CHANGING_COMMANDS.some(([first, last]) => code >= first && code <= last);
}

function whyUnjudged(
  { data, kind, reach, gives }: Skill,
  engine: Engine,
  cues: ReadonlySet<number>,
): string | undefined {
  const events = data.effects.filter(({ code }) => code === EFFECT.commonEvent);
  if (events.some(({ dataId }) => kind === "special" || engine.$dataCommonEvents[dataId]?.list.some(changesGame)))
    return "it calls a common event";
  if (kind === "special" || data.scope === SCOPE.none) return "it has no effect on HP, states or buffs";
  const isForFoes = reach === "foe";
  if (reach !== "all" && (kind === "attack" ? !isForFoes : kind === "heal" && isForFoes))
    return "it works against its own side";
  const cue = gives.find(({ status }) => !isForFoes && status.state && cues.has(status.state.id));
  if (cue) return `an action pattern waits for its state ${cue.status.id}`;
  const isOnlyStatus = kind === "buff" || kind === "debuff" || kind === "inflict";
  if (isOnlyStatus && !gives.some(({ status }) => status.sign === (isForFoes ? -1 : 1)))
    return `the traits of ${gives[0].status.id} do not show what it is for`;
  return undefined;
}

/** By their numbers in the database. */
export function readSkills(
  engine: Engine,
  statuses: Statuses,
  trusted: readonly string[] | undefined,
  report: (faults: readonly Fault[]) => void,
): Skill[] {
  const nameOf = namer(SKILL_KINDS.flatMap((kind) => [kind, `${kind}Item`]));
  const patterns = rowsOf(engine.$dataEnemies).flatMap(({ actions }) => Array.from(actions));
  const cues = new Set(patterns.filter((it) => it.conditionType === STATE_CONDITION).map((it) => it.conditionParam1));
  const skills: Skill[] = [];
  for (const data of rowsOf(engine.$dataSkills)) {
    const { values: tags, faults } = readSkillTags(data);
    report(faults);
    const { type, formula } = data.damage;
    const sideEffect = type > 0 ? sideEffectOf(String(formula), trusted) : undefined;
    const [reach, gives, cures] = [reachOf(data), giftsOf(data, statuses), curesOf(data, statuses)];
    const isAtRandom = data.scope > 2 && data.scope <= SCOPE.lastFoes;
    const skill: Skill = {
      id: nameOf(data),
      name: data.name,
      data,
      kind: tags.kind ?? kindOf(data, reach, gives, cures),
      reach,
      isAimed: SCOPE.aimed.includes(data.scope),
      randomTargets: isAtRandom ? data.scope - 2 : 0,
      gives,
      statuses: gives.map(({ status }) => status.id),
      cures,
      weight: tags.weight ?? 1,
      tags: tags.tags ?? [],
      hasFormula: !sideEffect && [DAMAGE.hp, DAMAGE.heal, DAMAGE.drain].includes(type),
      isSteady: readsOnlyStats(String(formula)) && !kills(data) && !isAtRandom,
      variables: variablesOf(String(formula)),
    };
    const unjudged =
      (faults.length > 0 && "its note has a fault") ||
      (tags.off && "its note says so") ||
      (sideEffect && `its formula ${sideEffect}`) ||
      (tags.kind ? undefined : whyUnjudged(skill, engine, cues));
    skills[data.id] = { ...skill, unjudged };
  }
  return skills;
}
