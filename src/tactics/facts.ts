/** The facts that the kit gives every brain. docs/tactics.md says what each one means. */
import type { Facts, OptionContext } from "../decide/game.js";
import { NO_CELL } from "../grid/index.js";
import { NO_COVER } from "./cover.js";
import { seesUnit } from "./fog.js";
import { heightAt, nameOf } from "./ground.js";
import type { Kit } from "./kit.js";
import {
  deathChanceOn,
  effectOf,
  followUpOf,
  jointGainOf,
  jointKillChanceOf,
  leastRisk,
  recoveryOn,
  rescueChanceOf,
  riskOf,
  riskOn,
  tollOf,
} from "./outlook.js";
import { MOVE, type TacticsOption, teamOf, valueFor } from "./rules.js";
import type { Exposure, Result, Spot, Use } from "./spot.js";
import type { Survey } from "./survey.js";

type KitFacts<State, Unit> = Required<Facts<State, Unit, TacticsOption<Unit>>>;
type UnitFacts<State, Unit> = KitFacts<State, Unit>["unit"];

/** What may be known of a unit that is out of sight. */
const OPEN_FACTS = ["id", "name", "team", "alive"];

/** A better kit would judge these otherwise, and that must not make a stored replay differ. */
export const ESTIMATES = {
  unit: ["worth", "range", "hpLeft", "doomed", "pressure"],
  world: ["incomingHere", "leastRisk", "meanWorth", "battleWorth", "goal", "goalWorth", "goalTurns", "isGoalAtStake"],
};

function unitFacts<State, Unit>(kit: Kit<State, Unit>): UnitFacts<State, Unit> {
  const { rules } = kit;
  return {
    ...(rules.id && { id: rules.id }),
    team: (unit, state) => teamOf(rules, unit, state),
    alive: (unit, state) => rules.hp(unit, state) > 0,
    hp: (unit, state) => rules.hp(unit, state),
    maxHp: (unit, state) => valueFor(rules.maxHp, unit, state),
    movement: (unit, state) => valueFor(rules.movement, unit, state),
    fullMovement: (unit, state) => valueFor(rules.fullMovement ?? rules.movement, unit, state),
    canAct: (unit, state) => valueFor(rules.canAct ?? true, unit, state),
    isVital: (unit, state) => valueFor(rules.isVital ?? false, unit, state),
    worth: (unit, state, self) => kit.survey(state, self).appraised(unit)?.worth ?? 0,
    range: (unit, state, self) => kit.survey(state, self).field.pieceOf(unit)?.mainWeapon?.range ?? 0,
    hpLeft: (unit, state, self) => Math.max(kit.survey(state, self).field.pieceOf(unit)?.hp ?? 0, 0),
    doomed: (unit, state, self) => (kit.survey(state, self).field.pieceOf(unit)?.hp ?? 0) <= 0,
    pressure(unit, state, self) {
      const { field } = kit.survey(state, self);
      const piece = field.pieceOf(unit);
      if (!piece || field.allies.length === 0) return 0;
      let guns = piece.ordersAgainst;
      if (guns === 0) for (const ally of field.allies) if (field.hasInSights(ally, piece)) guns++;
      return guns / field.allies.length;
    },
    ...rules.facts?.unit,
  };
}

/** A unit out of sight is in no list and has no facts, so that not even a brain of the user's own can read it. */
function behindFog<State, Unit>({ rules }: Kit<State, Unit>, facts: UnitFacts<State, Unit>): UnitFacts<State, Unit> {
  const isSeen = (unit: Unit, state: State, self: Unit): boolean =>
    seesUnit(rules, state, teamOf(rules, self, state), unit);
  const veiled = Object.entries(facts).map(([name, read]): [string, typeof read] => [
    name,
    OPEN_FACTS.includes(name)
      ? read
      : (unit, state, self) => (isSeen(unit, state, self) ? read(unit, state, self) : undefined),
  ]);
  return {
    ...Object.fromEntries(veiled),
    alive: (unit, state, self) => isSeen(unit, state, self) && facts.alive(unit, state, self),
  };
}

function cellFacts<State, Unit>(kit: Kit<State, Unit>): KitFacts<State, Unit>["cell"] {
  const { rules } = kit;
  const exposureOn = (cell: number, state: State, self: Unit): Exposure => {
    const survey = kit.survey(state, self);
    const spot = survey.spotAt(cell);
    return spot.exposure ?? survey.danger.exposureOf(spot);
  };
  const ofSpot =
    (read: (survey: Survey<State, Unit>, spot: Spot<State, Unit>) => number) =>
    (cell: number, state: State, self: Unit): number => {
      const survey = kit.survey(state, self);
      return read(survey, survey.spotAt(cell));
    };
  return {
    name: (cell, state) => nameOf(rules.grid(state), cell),
    moveCost: (cell, state, self) => kit.survey(state, self).spotAt(cell).moveCost,
    height: (cell, state) => heightAt(rules.grid(state), cell),
    hazard: (cell, state, self) => kit.survey(state, self).harmOn(cell),
    pathDamage: (cell, state, self) => kit.survey(state, self).pathDamageTo(cell),
    toll: ofSpot(tollOf),
    cover: (cell, state, self) => exposureOn(cell, state, self).cover,
    coverFacing(cell, state, self) {
      const { cover, nearestFoe } = exposureOn(cell, state, self);
      return cover === NO_COVER || nearestFoe === NO_CELL
        ? 1
        : kit.survey(state, self).field.cover.facing(cell, nearestFoe);
    },
    flanked: (cell, state, self) => exposureOn(cell, state, self).flanked,
    seenBy: (cell, state, self) => exposureOn(cell, state, self).seenBy,
    threats: (cell, state, self) => exposureOn(cell, state, self).threats,
    foeDistance: (cell, state, self) => exposureOn(cell, state, self).foeDistance,
    incoming: ofSpot((survey, spot) => survey.danger.perilOf(spot).incoming),
    deathChance: ofSpot(deathChanceOn),
    risk: ofSpot(riskOn),
    retaliation: ofSpot((survey, spot) => survey.danger.retaliationOn(spot, survey.appraisal)),
    attention: ofSpot((survey, spot) => survey.danger.attentionOn(spot)),
    blocking: ofSpot((survey, { cell }) => survey.teamwork.blockedBy(cell, survey.appraisal)),
    control: ofSpot((survey, spot) => survey.control.shareAt(spot, true)),
    crowd: (cell, state, self) => kit.survey(state, self).crowdAt(cell),
    goalWorth: (cell, state, self) => kit.survey(state, self).goals?.worthOn(cell) ?? 0,
    progress(cell, state, self) {
      const survey = kit.survey(state, self);
      return survey.progressAt(cell, survey.goals?.own ? "goal" : "fight");
    },
    foeProgress: (cell, state, self) => kit.survey(state, self).progressAt(cell, "fight"),
    healing: (cell, state, self) => kit.survey(state, self).healing?.get(cell) ?? 0,
    recovery: (cell, state, self) => recoveryOn(kit.survey(state, self), cell),
    healingProgress: (cell, state, self) => (rules.healing ? kit.survey(state, self).progressAt(cell, "healing") : 0),
    shelterCost: {
      values(state, self) {
        const { terrain, cover, me } = kit.survey(state, self).field;
        return terrain.shelterField(cover, me.walker.movement);
      },
    },
    ...rules.facts?.cell,
  };
}

function worldFacts<State, Unit>(kit: Kit<State, Unit>): KitFacts<State, Unit>["world"] {
  return {
    incomingHere(state, self) {
      const survey = kit.survey(state, self);
      return survey.danger.perilOf(survey.spotAt(survey.field.me.place.cell)).incoming;
    },
    leastRisk: (state, self) => leastRisk(kit.survey(state, self)),
    meanWorth: (state, self) => kit.survey(state, self).appraisal.meanWorth,
    battleWorth: (state, self) => kit.survey(state, self).appraisal.battleWorth,
    goal: (state, self) => kit.survey(state, self).goals?.own?.goal.kind,
    goalWorth: (state, self) => kit.survey(state, self).goals?.own?.appeal ?? 0,
    goalTurns: (state, self) => kit.survey(state, self).goals?.turns ?? 0,
    isGoalAtStake: (state, self) => kit.rules.goals !== undefined && kit.survey(state, self).defence.isGoalAtStake,
    hasFog: () => kit.rules.fog !== undefined,
    canRecover: (state, self) => (kit.survey(state, self).healing?.size ?? 0) > 0,
    ...kit.rules.facts?.world,
  };
}

function optionFacts<State, Unit>(kit: Kit<State, Unit>): KitFacts<State, Unit>["option"] {
  type Context = OptionContext<State, Unit, TacticsOption<Unit>>;
  const surveyOf = ({ state, self }: Context): Survey<State, Unit> => kit.survey(state, self);
  const useOf = (context: Context): Use<State, Unit> | undefined => {
    const { target } = context;
    if (target === undefined || target === null) return undefined;
    const survey = surveyOf(context);
    const action = survey.field.actionOf(context.action);
    return (
      action && survey.useOf(action, target, context.cell, action.aimsAt === "cell" ? context.option.aim : undefined)
    );
  };
  const resultOf = (context: Context): Result<State, Unit> | undefined => {
    const use = useOf(context);
    return use && (use.result ?? surveyOf(context).resultOf(use));
  };
  const { rules } = kit;
  const areas = kit.actions.filter(({ isArea, push }) => isArea || push !== undefined).map(({ id }) => id);
  const isSingle = (id: string): boolean => !areas.includes(id);
  // Most options are blows that can cost nothing, and need not be played out to know it.
  const isPlain = ({ action, amount }: Use<State, Unit>): boolean => action.isPlain && !rules.counter && amount >= 0;
  const costlyResultOf = (context: Context): Result<State, Unit> | undefined => {
    const use = useOf(context);
    return use && !isPlain(use) ? surveyOf(context).resultOf(use) : undefined;
  };
  const ofUse =
    (read: (survey: Survey<State, Unit>, use: Use<State, Unit>) => number) =>
    (context: Context): number => {
      const use = useOf(context);
      return use ? read(surveyOf(context), use) : 0;
    };
  const risk = (context: Context): number => {
    const [survey, use] = [surveyOf(context), useOf(context)];
    return use ? riskOf(survey, use) : riskOn(survey, survey.spotAt(context.cell));
  };
  return {
    distance: (context) => useOf(context)?.distance,
    hitChance: (context) => useOf(context)?.chance ?? 0,
    targetCover: (context) => useOf(context)?.cover,
    flanking: (context) => useOf(context)?.flanking ?? false,
    heightAdvantage: (context) => useOf(context)?.height,
    damage(context) {
      const use = useOf(context);
      return use && use.action.kind !== "heal" ? use.amount : 0;
    },
    harm(context) {
      const use = useOf(context);
      if (!use || use.action.kind === "heal" || use.target.hp <= 0) return 0;
      return Math.max(Math.min(use.amount / use.target.hp, 1), 0);
    },
    offRange(context) {
      const use = useOf(context);
      return use && Math.abs(use.distance - valueFor(use.action.idealRange, context.self, context.state));
    },
    healing(context) {
      const use = useOf(context);
      return use?.action.kind === "heal" ? use.amount : 0;
    },
    foesHit(context) {
      const use = useOf(context);
      if (!use) return 0;
      return isPlain(use)
        ? Number(use.chance * use.amount > 0 && use.target.hp > 0)
        : surveyOf(context).resultOf(use).foesHit;
    },
    alliesHit: (context) => costlyResultOf(context)?.alliesHit ?? 0,
    gain: (context) => resultOf(context)?.gain ?? 0,
    loss: (context) => costlyResultOf(context)?.loss ?? 0,
    killChance: (context) => resultOf(context)?.killChance ?? 0,
    deathChance: (context) => costlyResultOf(context)?.deathChance ?? 0,
    friendDeathChance: (context) => costlyResultOf(context)?.friendDeathChance ?? 0,
    winChance(context) {
      const survey = surveyOf(context);
      if (rules.goals && survey.goals?.winsOn(context.cell)) return 1;
      if (context.target === undefined) return 0;
      // One blow can end the battle only if it falls on a vital foe, or on the last.
      const isOutOfReach = !rules.isVital && survey.foesLeft > 1 && isSingle(context.action);
      return isOutOfReach ? 0 : (resultOf(context)?.winChance ?? 0);
    },
    menace(context) {
      const survey = surveyOf(context);
      const target = context.target === undefined ? undefined : survey.appraised(context.target);
      return target ? target.worth / survey.appraisal.meanWorth : 0;
    },
    goalShare(context) {
      if (!rules.goals) return 0;
      const survey = surveyOf(context);
      return (survey.goals?.worthOn(context.cell) ?? 0) / survey.appraisal.meanWorth;
    },
    goalProgress(context) {
      if (!rules.goals) return 0;
      const survey = surveyOf(context);
      return survey.goals?.own ? survey.progressAt(context.cell, "goal") : 0;
    },
    blockedShare(context) {
      const { teamwork, appraisal } = surveyOf(context);
      return teamwork.blockedBy(context.cell, appraisal) / appraisal.meanWorth;
    },
    support(context) {
      const survey = surveyOf(context);
      return survey.control.shareAt(survey.spotAt(context.cell), true);
    },
    fallChance(context) {
      const survey = surveyOf(context);
      return deathChanceOn(survey, survey.spotAt(context.cell));
    },
    goalForgone(context) {
      if (!rules.goals) return 0;
      const survey = surveyOf(context);
      return Math.max(survey.goalInReach - (survey.goals?.worthOn(context.cell) ?? 0), 0) / survey.appraisal.meanWorth;
    },
    rescueChance(context) {
      if (!rules.isVital && !rules.goals) return 0;
      const survey = surveyOf(context);
      return survey.defence.threat > 0 ? rescueChanceOf(survey, survey.spotAt(context.cell), useOf(context)) : 0;
    },
    effect: ofUse(effectOf),
    jointEffect: ofUse((survey, use) => {
      const { target } = use;
      const own = effectOf(survey, use);
      return own > 0 ? Math.min(own + survey.teamwork.damageTo(target) / target.hp, 1) : 0;
    }),
    jointKillChance: ofUse(jointKillChanceOf),
    jointGain: ofUse(jointGainOf),
    followUp: ofUse(followUpOf),
    risk,
    battleRisk(context) {
      if (!rules.isVital || !valueFor(rules.isVital, context.self, context.state)) return 0;
      return Math.min(risk(context) / surveyOf(context).appraisal.battleWorth, 1);
    },
    ...kit.rules.facts?.option,
  };
}

export function tacticsFacts<State, Unit>(kit: Kit<State, Unit>): KitFacts<State, Unit> {
  const { rules } = kit;
  const actions = new Map(kit.actions.map((action) => [action.id, action]));
  const moveTags = [MOVE];
  const unit = unitFacts(kit);
  return {
    unit: rules.fog ? behindFog(kit, unit) : unit,
    action: {
      tags: (id) => actions.get(id)?.tags ?? moveTags,
      range: (id, state, self) => valueFor(actions.get(id)?.range ?? 0, self, state),
      idealRange: (id, state, self) => valueFor(actions.get(id)?.idealRange ?? 0, self, state),
      ...rules.facts?.action,
    },
    cell: cellFacts(kit),
    world: worldFacts(kit),
    option: optionFacts(kit),
  };
}
