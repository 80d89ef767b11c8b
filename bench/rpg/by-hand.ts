/**
 * brains/rpg.yaml at its default settings, written straight into TypeScript for the reference RPG: one pass over the
 * skills, reused buffers, no options listed and nothing explained. The suite checks that its chances are the brain's.
 */
import { type RpgChoice, type RpgFighter, type RpgSkill, type RpgState, rpgFormulas } from "turnwise/games";
import { rpgBrain } from "turnwise/rpg";
import { netGain, weigh } from "./worth-by-hand.js";

const { canUse } = rpgFormulas;

function param(name: string): number {
  const found = rpgBrain.params?.[name] ?? Number.NaN;
  return typeof found === "number" ? found : found.value;
}

const [WITS, EARLY, ALLY, BOSS] = ["wits", "earlyWits", "allyWits", "bossWits"].map(param);
const [HEAL, REVIVE, GUARD, ITEM] = ["healWeight", "reviveWeight", "guardWeight", "itemWeight"].map(param);
const [LOW, HIGH] = rpgBrain.bounds as readonly [number, number];

const between = (low: number, high: number, t: number): number =>
  t >= 1 ? high : t > 0 ? low + (high - low) * t : low;
const hpShare = (fighter: RpgFighter): number => fighter.hp / fighter.profile.maxHp;

// A row is a useful skill and target. A skill's rows lie together, and so do the skills of one entry in the draw.
const ROOM = 256;
const rowScores = new Float64Array(ROOM);
const rowWeights = new Float64Array(ROOM);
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
  weigh(self, allies, foes, fallen, state.scenario.variance);
  let rows = 0;
  let skills = 0;
  let stakes = 0;
  for (const skill of self.profile.skills) {
    if (skill.cost > self.mp || !canUse(self, skill, state)) continue;
    const { kind } = skill;
    const start = rows;
    if (kind === "guard") {
      if (allies.length === 1 || hpShare(self) === 1) continue;
      rowTargets[rows] = self;
      rowWeights[rows++] = skill.weight * GUARD;
    } else {
      const weight =
        skill.weight * (skill.slot >= 0 ? ITEM : 1) * (kind === "heal" ? HEAL : kind === "revive" ? REVIVE : 1);
      const isHostile = kind === "attack" || kind === "debuff" || kind === "inflict";
      const group = isHostile ? foes : kind === "revive" ? fallen : allies;
      const first = skill.isArea ? mostWounded(group) : 0;
      for (let at = first; at < (skill.isArea ? first + 1 : group.length); at++) {
        const net = netGain(self, skill, group, at);
        if (net <= 0) continue;
        if (net > stakes) stakes = net;
        rowTargets[rows] = group[at];
        rowWeights[rows] = weight;
        rowScores[rows++] = net;
      }
    }
    if (rows === start) continue;
    usefulSkills[skills] = skill;
    skillStarts[skills++] = start;
  }
  skillStarts[skills] = rows;
  let entries = 0;
  let lastBag = "";
  for (let index = 0; index < skills; index++) {
    const { kind, slot } = usefulSkills[index];
    let best = 0;
    for (let row = skillStarts[index]; row < skillStarts[index + 1]; row++) {
      rowScores[row] =
        rowWeights[row] * between(LOW, HIGH, kind === "guard" ? 1 - hpShare(self) : rowScores[row] / stakes);
      best = Math.max(best, rowScores[row]);
    }
    skillScores[index] = best;
    const bag = slot >= 0 ? (kind === "revive" || kind === "heal" ? kind : "other") : "";
    if (bag === "" || bag !== lastBag) {
      entryStarts[entries] = index;
      entryScores[entries++] = best;
    } else entryScores[entries - 1] = Math.max(entryScores[entries - 1], best);
    lastBag = bag;
  }
  if (entries === 0) return undefined;
  entryStarts[entries] = skills;
  remainder[0] = roll;
  const { role } = self.profile;
  const wits =
    WITS * between(EARLY, 1, state.scenario.progress) * (role === "boss" ? BOSS : role === "ally" ? ALLY : 1);
  const entry = softmax(entryScores, 0, entries, wits);
  const skill = softmax(skillScores, entryStarts[entry], entryStarts[entry + 1], wits);
  const row = softmax(rowScores, skillStarts[skill], skillStarts[skill + 1], wits);
  return { action: usefulSkills[skill], target: rowTargets[row] };
}
