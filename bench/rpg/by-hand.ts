/**
 * brains/rpg.yaml at its default settings, written straight into TypeScript for the reference RPG: one pass over the
 * skills, reused buffers, no options listed and nothing explained. The suite checks that its chances are the brain's.
 */
import { type RpgChoice, type RpgFighter, type RpgSkill, type RpgState, rpgFormulas } from "turnwise/games";
import { rpgBrain } from "turnwise/rpg";

const { canUse, damage, potency, strength } = rpgFormulas;

function param(name: string): number {
  const found = rpgBrain.params?.[name] ?? Number.NaN;
  return typeof found === "number" ? found : found.value;
}

const [WITS, EARLY, ALLY, BOSS] = ["wits", "earlyWits", "allyWits", "bossWits"].map(param);
const [STATUS, CURE] = ["statusWorth", "cureWorth"].map(param);
const [HEAL, REVIVE, GUARD, ITEM] = ["healWeight", "reviveWeight", "guardWeight", "itemWeight"].map(param);
const [LOW, HIGH] = rpgBrain.bounds as readonly [number, number];
const [HALF_LOW, HALF_HIGH] = [LOW ** 0.5, HIGH ** 0.5];
const [QUARTER_LOW, QUARTER_HIGH] = [LOW ** 0.25, HIGH ** 0.25];

const between = (low: number, high: number, t: number): number => (t >= 1 ? high : low + (high - low) * t);
const hpShare = (fighter: RpgFighter): number => fighter.hp / fighter.profile.maxHp;

function impact(self: RpgFighter, skill: RpgSkill, target: RpgFighter): number {
  if (skill.status === undefined || target.statuses.includes(skill.status.id)) return 0;
  return potency(self, skill, target) * skill.accuracy * hpShare(target);
}

/** The score of `skill` aimed at `group[at]`, before its weight; 0 rules it out. */
function merit(self: RpgFighter, skill: RpgSkill, group: readonly RpgFighter[], at: number): number {
  const target = group[at];
  const from = skill.isArea ? 0 : at;
  const to = skill.isArea ? group.length : at + 1;
  if (skill.kind === "heal") {
    const amount = strength(self, skill);
    let offered = 0;
    let restored = 0;
    for (let index = from; index < to; index++) {
      const { hp, profile } = group[index];
      offered += Math.min(amount, profile.maxHp);
      restored += Math.min(amount, profile.maxHp - hp);
    }
    if (restored === 0) return 0;
    const wound = 1 - hpShare(target);
    const thrift = between(QUARTER_LOW, QUARTER_HIGH, restored / offered);
    const relief = between(QUARTER_LOW, QUARTER_HIGH, restored / target.profile.maxHp);
    return HEAL * thrift * between(HALF_LOW, HALF_HIGH, wound * wound) * relief;
  }
  let worth = 0;
  for (let index = from; index < to; index++) {
    const other = group[index];
    if (skill.kind === "cure") {
      for (const ailment of skill.cures) if (other.statuses.includes(ailment)) worth += CURE;
      continue;
    }
    if (skill.kind === "attack") worth += Math.min(damage(self, skill, other) / other.hp, 1) * skill.accuracy;
    worth += impact(self, skill, other) * STATUS;
  }
  return worth > 0 ? between(LOW, HIGH, worth) : 0;
}

// A row is a useful skill and target. A skill's rows lie together, and so do the skills of one entry in the draw.
const ROOM = 256;
const rowScores = new Float64Array(ROOM);
const rowTargets: RpgFighter[] = [];
const skillScores = new Float64Array(ROOM);
const skillStarts = new Int32Array(ROOM);
const usefulSkills: RpgSkill[] = [];
const entryScores = new Float64Array(ROOM);
const entryStarts = new Int32Array(ROOM);
const weights = new Float64Array(ROOM);
/** What is left of the roll after each step of the draw. */
const remainder = new Float64Array(1);

function softmax(scores: Float64Array, from: number, to: number, intelligence: number): number {
  if (to - from === 1) return from;
  let highest = 0;
  for (let index = from; index < to; index++) highest = Math.max(highest, scores[index]);
  let total = 0;
  for (let index = from; index < to; index++) {
    weights[index] = Math.exp(intelligence * (scores[index] - highest));
    total += weights[index];
  }
  let left = remainder[0] * total;
  let chosen = from;
  while (chosen < to - 1 && left >= weights[chosen]) left -= weights[chosen++];
  remainder[0] = left / weights[chosen];
  return chosen;
}

function mostWounded(group: readonly RpgFighter[]): number {
  let worst = 0;
  for (let index = 1; index < group.length; index++) if (hpShare(group[index]) < hpShare(group[worst])) worst = index;
  return worst;
}

/** The scenario lists skills before items, and items of one kind together. */
export function decideByHand(state: RpgState, self: RpgFighter, roll: number): RpgChoice | undefined {
  const foes: RpgFighter[] = [];
  const allies: RpgFighter[] = [];
  const fallen: RpgFighter[] = [];
  for (const other of state.fighters) {
    if (other.team === self.team) (other.hp > 0 ? allies : fallen).push(other);
    else if (other.hp > 0) foes.push(other);
  }
  let rows = 0;
  let skills = 0;
  let entries = 0;
  let lastBag = "";
  for (const skill of self.profile.skills) {
    if (skill.cost > self.mp || !canUse(self, skill, state)) continue;
    const { kind } = skill;
    const isItem = skill.slot >= 0;
    const weight = skill.weight * (isItem ? ITEM : 1);
    const start = rows;
    if (kind === "revive") {
      const score = weight * REVIVE * between(LOW, HIGH, fallen.length / (fallen.length + allies.length) / 0.4);
      for (const target of fallen) {
        rowTargets[rows] = target;
        rowScores[rows++] = score;
      }
    } else if (kind === "guard") {
      if (allies.length === 1 || hpShare(self) === 1) continue;
      rowTargets[rows] = self;
      rowScores[rows++] = weight * GUARD * between(LOW, HIGH, 1 - hpShare(self));
    } else {
      const group = kind === "attack" || kind === "debuff" || kind === "inflict" ? foes : allies;
      const first = skill.isArea ? mostWounded(group) : 0;
      for (let at = first; at < (skill.isArea ? first + 1 : group.length); at++) {
        const score = weight * merit(self, skill, group, at);
        if (score === 0) continue;
        rowTargets[rows] = group[at];
        rowScores[rows++] = score;
      }
    }
    if (rows === start) continue;
    let best = 0;
    for (let row = start; row < rows; row++) best = Math.max(best, rowScores[row]);
    const bag = isItem ? (kind === "revive" || kind === "heal" ? kind : "other") : "";
    if (bag === "" || bag !== lastBag) {
      entryStarts[entries] = skills;
      entryScores[entries++] = best;
    } else entryScores[entries - 1] = Math.max(entryScores[entries - 1], best);
    lastBag = bag;
    usefulSkills[skills] = skill;
    skillStarts[skills] = start;
    skillScores[skills++] = best;
  }
  if (entries === 0) return undefined;
  entryStarts[entries] = skills;
  skillStarts[skills] = rows;
  remainder[0] = roll;
  const { role } = self.profile;
  const wits =
    WITS * between(EARLY, 1, state.scenario.progress) * (role === "boss" ? BOSS : role === "ally" ? ALLY : 1);
  const entry = softmax(entryScores, 0, entries, wits);
  const skill = softmax(skillScores, entryStarts[entry], entryStarts[entry + 1], wits);
  const row = softmax(rowScores, skillStarts[skill], skillStarts[skill + 1], wits);
  return { action: usefulSkills[skill], target: rowTargets[row] };
}
