/** Plays one use of an action out on paper, unit by unit, and adds up what it is worth. */
import { Blows, Fight, Forecast, resourcePrice } from "../forecast/index.js";
import { type Action, checked, hitChanceOf, numberFor, readBlows, readOutcomes } from "./actions.js";
import { caughtBy, type Push, pushIn } from "./areas.js";
import type { Battlefield } from "./battlefield.js";
import type { Piece, Place } from "./piece.js";
import { type Effect, valueFor } from "./rules.js";
import type { Result } from "./spot.js";
import type { Appraisal } from "./worth.js";

/** One unit's use of an action. */
export interface Deed<State, Unit> {
  readonly action: Action<State, Unit>;
  readonly user: Piece<State, Unit>;
  readonly from: Place;
  readonly target: Piece<State, Unit>;
  readonly aim: number;
}

const blows = new Blows();
const fight = new Fight();
const forecast = new Forecast();

function outcomesIn(hpOf: (row: number) => number): Effect<unknown>["outcomes"] {
  const chances = new Map<number, number>();
  for (let row = 0; row < fight.size; row++)
    chances.set(hpOf(row), (chances.get(hpOf(row)) ?? 0) + fight.chanceOf(row));
  return [...chances].map(([hp, chance]) => ({ hp, chance })).sort((a, b) => a.hp - b.hp);
}

/** What came of the blows at one piece, besides what is left in `fight`. */
interface Impact<State, Unit> {
  /** That at least one blow lands. */
  readonly hitChance: number;
  readonly status: number;
  readonly push: Push<State, Unit> | undefined;
}

/** Leaves in `fight` how the user and `piece` stand after the action has been used on it so many times. */
function strike<State, Unit>(
  field: Battlefield<State, Unit>,
  { action, user, from, aim }: Deed<State, Unit>,
  piece: Piece<State, Unit>,
  times: number,
): Impact<State, Unit> {
  const cellOf = (other: Piece<State, Unit>): number => (other === user ? from.cell : other.place.cell);
  const at = cellOf(piece);
  const shot = field.imagine(action, user, from.cell, piece, at);
  shot.aim = aim;
  // A game's functions may run fights of their own, so all are asked before this one begins.
  const outcomes = readOutcomes(action, shot);
  readBlows(action, shot, blows);
  const counter = outcomes ? undefined : field.counterTo(action)?.blows;
  const status = numberFor(action, "status", shot, 0);
  const origin = action.isArea && aim !== at && !action.area ? aim : from.cell;
  const push = pushIn(field, action, piece, origin, cellOf);
  const hitChance = hitChanceOf(blows);

  fight.begin(user, piece);
  for (let time = 0; time < times; time++) outcomes ? fight.apply(outcomes) : fight.exchange(blows, counter);
  if (push && push.harm > 0) fight.followHits(push.harm, blows.amount === 0 ? hitChance : 0);
  return { hitChance, status, push };
}

function piecesHit<State, Unit>(field: Battlefield<State, Unit>, deed: Deed<State, Unit>): Piece<State, Unit>[] {
  return deed.action.isArea ? caughtBy(field, deed.action, deed.user, deed.from, deed.aim) : [deed.target];
}

function meanOf(hpOf: (row: number) => number): number {
  let mean = 0;
  for (let row = 0; row < fight.size; row++) mean += fight.chanceOf(row) * hpOf(row);
  return mean;
}

/** Changes the pieces as an order is expected to. A foe counts as fallen once it is more likely to fall than not. */
export function carryOut<State, Unit>(field: Battlefield<State, Unit>, deed: Deed<State, Unit>): void {
  for (const piece of piecesHit(field, deed)) {
    strike(field, deed, piece, 1);
    const isDoomed = !piece.isFriend && fight.killChance > 0.5;
    piece.hp = isDoomed ? 0 : meanOf((row) => fight.targetHp(row));
  }
}

function priceOf<State, Unit>({ action, user }: Deed<State, Unit>, state: State): number {
  if (action.price !== undefined) return checked(action, "price", valueFor(action.price, user.unit, state));
  return action.uses === undefined ? 0 : resourcePrice(1, valueFor(action.uses, user.unit, state), user.worth);
}

/** What `times` uses in a row do. Given `effects`, it adds to that list what happens to each unit. */
export function resultOf<State, Unit>(
  field: Battlefield<State, Unit>,
  appraisal: Appraisal<State, Unit>,
  deed: Deed<State, Unit>,
  times = 1,
  effects?: Effect<Unit>[],
): Result<State, Unit> {
  const { action, user, target } = deed;
  const pieces = piecesHit(field, deed);
  const endings: number[] = [];
  const fallen: Piece<State, Unit>[] | undefined = action.isArea ? [] : undefined;
  let foesHit = 0;
  let alliesHit = 0;
  let deathChance = 0;
  let effect = 0;
  forecast.begin(appraisal.friends, appraisal.foes, appraisal.battleWorth);
  forecast.spend(times * priceOf(deed, field.state));
  for (const piece of pieces) {
    const { hitChance, status, push } = strike(field, deed, piece, times);
    const falls = forecast.target(piece, fight);
    const statusShare = status * Math.max(hitChance - falls, 0);
    if (status !== 0) forecast.change(piece, action.kind === "heal" ? statusShare : -statusShare);
    if (piece === target) effect = 1 - meanOf((row) => fight.targetHp(row)) / piece.hp + statusShare;
    let isHurt = status > 0 && action.kind !== "heal";
    let isUserChanged = false;
    for (let row = 0; row < fight.size; row++) {
      const hp = piece === user ? fight.targetHp(row) : fight.attackerHp(row);
      isHurt ||= fight.targetHp(row) < piece.hp;
      isUserChanged ||= hp !== user.hp;
      if (!action.isArea || piece === user) endings.push(fight.chanceOf(row), hp, fight.targetHp(row));
    }
    if (isHurt && piece.isFriend) alliesHit++;
    else if (isHurt) foesHit++;
    if (falls > 0.5 && !piece.isFriend) fallen?.push(piece);
    effects?.push({
      unit: piece.unit,
      outcomes: outcomesIn((row) => fight.targetHp(row)),
      ...(push && { pushedTo: push.to }),
    });
    if (piece === user) deathChance = falls;
    else if (isUserChanged && !action.isArea) {
      deathChance = forecast.attacker(user, fight);
      effects?.push({ unit: user.unit, outcomes: outcomesIn((row) => fight.attackerHp(row)) });
    }
    if (push?.into && push.collision > 0 && !pieces.includes(push.into)) {
      const { into, collision } = push;
      fight.begin(user, into).apply([{ chance: hitChance, damage: collision }]);
      forecast.target(into, fight);
      effects?.push({ unit: into.unit, outcomes: outcomesIn((row) => fight.targetHp(row)) });
    }
  }
  if (endings.length === 0) endings.push(1, user.hp, target.hp);
  const { gain, loss, killChance, friendDeathChance, winChance } = forecast;
  return {
    gain,
    loss,
    killChance,
    deathChance,
    friendDeathChance,
    winChance,
    endings,
    fallen,
    effect,
    foesHit,
    alliesHit,
  };
}
