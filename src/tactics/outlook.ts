/** What follows an option, in worth: the harm on the way, the foes' next turn, a later move, and what friends can add. */
import { worthAt } from "../forecast/index.js";
import { checked } from "./actions.js";
import type { DamageSpread } from "./assault.js";
import { resultOf } from "./effects.js";
import type { Ability } from "./piece.js";
import { rangeOf } from "./ranges.js";
import type { Spot, Use } from "./spot.js";
import type { Survey } from "./survey.js";

/** The worth that the unit loses to the way to a spot and the hazard on it. */
export function tollOf<State, Unit>(survey: Survey<State, Unit>, spot: Spot<State, Unit>): number {
  const { me } = survey.field;
  const harm = survey.harmOn(spot.cell);
  return harm > 0 ? survey.appraisal.lossOf(me, me.hp, harm) : 0;
}

function expectedLoss<State, Unit>(
  survey: Survey<State, Unit>,
  { amounts, chances }: DamageSpread,
  hp: number,
): number {
  const { appraisal, field } = survey;
  let loss = 0;
  for (let index = 0; index < amounts.length; index++)
    loss += chances[index] * appraisal.lossOf(field.me, hp, amounts[index]);
  return loss;
}

export function deathChanceOn<State, Unit>(survey: Survey<State, Unit>, spot: Spot<State, Unit>): number {
  return survey.danger.spreadOn(spot).chanceOf(survey.field.me.hp - survey.harmOn(spot.cell));
}

/** The worth that the unit can expect to lose on a spot in the foes' next turn, if all that can strike it do. */
export function riskOn<State, Unit>(survey: Survey<State, Unit>, spot: Spot<State, Unit>): number {
  if (spot.risk >= 0) return spot.risk;
  const isSafe = survey.danger.perilOf(spot).attacks.length === 0;
  spot.risk = isSafe
    ? 0
    : expectedLoss(survey, survey.danger.spreadOn(spot), survey.field.me.hp - survey.harmOn(spot.cell));
  return spot.risk;
}

function safestOf<State, Unit>(survey: Survey<State, Unit>, spots: readonly Spot<State, Unit>[]): Spot<State, Unit> {
  let [safest, least] = [spots[0], Infinity];
  for (const spot of spots) {
    const risk = riskOn(survey, spot) + tollOf(survey, spot);
    if (risk < least) [safest, least] = [spot, risk];
    if (risk === 0) break;
  }
  return safest;
}

export function leastRisk<State, Unit>(survey: Survey<State, Unit>): number {
  if (survey.leastRisk < 0) survey.leastRisk = riskOn(survey, safestOf(survey, survey.stops));
  return survey.leastRisk;
}

function abilityOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): Ability<State, Unit> | undefined {
  return survey.field.me.abilities.find(({ action }) => action === use.action);
}

/** How many more times action points would pay for it. */
function repeatsOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  const cost = use.action.cost === undefined ? 0 : (abilityOf(survey, use)?.cost ?? 0);
  if (cost === 0 || use.action.moveAfter !== undefined) return 0;
  return Math.max(Math.floor((survey.field.me.movement - use.spot.moveCost) / cost + 1e-9) - 1, 0);
}

/** The movement that the unit has once it has done acting. */
function movementAfter<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  const { action, spot } = use;
  const { moveAfter } = action;
  if (moveAfter === undefined && action.cost === undefined) return 0;
  const { me, state } = survey.field;
  const cost = abilityOf(survey, use)?.cost ?? 0;
  const left = Math.max(me.movement - spot.moveCost - cost * (1 + repeatsOf(survey, use)), 0);
  return typeof moveAfter === "function"
    ? checked(action, "moveAfter", moveAfter(left, me.unit, state))
    : (moveAfter ?? left);
}

export function followUpOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  const repeats = repeatsOf(survey, use);
  if (repeats === 0) return 0;
  const once = survey.resultOf(use);
  const all = resultOf(survey.field, survey.appraisal, survey.deedOf(use), 1 + repeats);
  return Math.max(all.gain - all.loss - once.gain + once.loss, 0);
}

/** The risk on a spot with the HP that an action leaves, and without the foes that it kills. */
function riskAfter<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>, spot: Spot<State, Unit>): number {
  const { danger } = survey;
  if (danger.perilOf(spot).attacks.length === 0) return 0;
  const { endings, fallen, winChance } = survey.resultOf(use);
  const { target } = use;
  const harm = survey.harmOn(spot.cell);
  let risk = 0;
  for (let at = 0; at < endings.length; at += 3) {
    const isKill = !fallen && !target.isFriend && endings[at + 2] <= 0;
    if (isKill && target.isDecisive) continue;
    risk +=
      endings[at] * expectedLoss(survey, danger.spreadOn(spot, isKill ? [target] : fallen), endings[at + 1] - harm);
  }
  return fallen ? risk * (1 - winChance) : risk;
}

/** As `riskOn`, after an action, and on the safest cell of the move that may follow it. */
export function riskOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  const { field } = survey;
  const { spot } = use;
  const staying = riskAfter(survey, use, spot);
  const budget = staying > 0 ? movementAfter(survey, use) : 0;
  if (budget === 0) return staying;
  if (spot.refuge?.budget !== budget)
    spot.refuge = { budget, spot: safestOf(survey, survey.stopsIn(rangeOf(field, field.me, spot, budget))) };
  return Math.min(staying, riskAfter(survey, use, spot.refuge.spot) + tollOf(survey, spot.refuge.spot));
}

/** That the target falls to this option and the attacks of friends who have yet to act. */
export function jointKillChanceOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  if (use.jointKillChance >= 0) return use.jointKillChance;
  const { target, action, spot } = use;
  const { endings, killChance } = survey.resultOf(use);
  use.jointKillChance = killChance;
  if (action.kind !== "attack" || killChance === 1 || target.hp <= 0) return killChance;
  const spread = survey.teamwork.spreadOn(target, spot.cell);
  let chance = 0;
  for (let at = 0; at < endings.length; at += 3) chance += endings[at] * spread.chanceOf(endings[at + 2]);
  use.jointKillChance = Math.min(Math.max(chance, killChance), 1);
  return use.jointKillChance;
}

/** The worth of the kill that friends may finish, in the share of the target's HP that this option takes. */
export function jointGainOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  const { target } = use;
  const { endings, killChance } = survey.resultOf(use);
  const added = jointKillChanceOf(survey, use) - killChance;
  if (added <= 0) return 0;
  let left = 0;
  for (let at = 0; at < endings.length; at += 3) left += endings[at] * endings[at + 2];
  return added * Math.max(1 - left / target.hp, 0) * survey.appraisal.lossOf(target, Number.MIN_VALUE, Infinity);
}

/** The chance of losing the battle in the foes' next turn that standing on a spot, and acting from it, takes away. */
export function rescueChanceOf<State, Unit>(
  survey: Survey<State, Unit>,
  at: Spot<State, Unit>,
  use: Use<State, Unit> | undefined,
): number {
  const { defence } = survey;
  if (defence.threat === 0) return 0;
  if (at.defeatChance < 0) at.defeatChance = defence.defeatChance({ at });
  let chance = at.defeatChance;
  if (use && chance > 0) {
    const { target } = use;
    const { fallen = [target], ...result } = survey.resultOf(use);
    // A vital friend may yet step away, but a goal cannot, so there even the first of several blows counts.
    const killChance = defence.isRunner(target)
      ? (result.killChance + jointKillChanceOf(survey, use)) / 2
      : result.killChance;
    if (use.action.kind === "heal") {
      const healed = { piece: target, hp: Math.min(target.hp + Math.max(use.amount, 0), target.maxHp) };
      chance += use.chance * (defence.defeatChance({ at, healed }) - chance);
    } else if (killChance > 0) chance += killChance * (defence.defeatChance({ at, fallen }) - chance);
  }
  return Math.max(defence.threat - chance, 0);
}

/** The share of its target's HP that an option should take, with a status counted as its share of the target's worth. */
export function effectOf<State, Unit>(survey: Survey<State, Unit>, use: Use<State, Unit>): number {
  const { action, target, chance, amount } = use;
  if (action.kind === "heal" || target.hp <= 0) return 0;
  if (action.isPlain && action.strikes === 1) return chance * Math.max(Math.min(amount / target.hp, 1), 0);
  return Math.max(Math.min(survey.resultOf(use).effect, 1), 0);
}

/** The worth that a turn on a healing cell gives back. */
export function recoveryOn<State, Unit>(survey: Survey<State, Unit>, cell: number): number {
  const hp = survey.healing?.get(cell) ?? 0;
  const me = hp > 0 ? survey.appraised(survey.field.self) : undefined;
  return me ? worthAt(me, me.hp + hp) - worthAt(me, me.hp) : 0;
}
