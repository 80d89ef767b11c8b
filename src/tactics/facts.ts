/** The facts that the kit gives every brain. docs/tactics.md says what each one means. */
import type { Facts, OptionContext } from "../decide/game.js";
import { NO_CELL } from "../grid/index.js";
import { NO_COVER } from "./cover.js";
import { seesUnit } from "./fog.js";
import { heightAt, nameOf } from "./ground.js";
import type { Kit } from "./kit.js";
import type { Aim } from "./pieces.js";
import { MOVE, type TacticsOption, teamOf, valueFor } from "./rules.js";

type KitFacts<State, Unit> = Required<Facts<State, Unit, TacticsOption<Unit>>>;
type UnitFacts<State, Unit> = KitFacts<State, Unit>["unit"];

/** What may be known of a unit that is out of sight. */
const OPEN_FACTS = ["id", "name", "team", "alive"];

function unitFacts<State, Unit>(kit: Kit<State, Unit>): UnitFacts<State, Unit> {
  const { rules } = kit;
  return {
    team: (unit, state) => teamOf(rules, unit, state),
    alive: (unit, state) => rules.hp(unit, state) > 0,
    hp: (unit, state) => rules.hp(unit, state),
    maxHp: (unit, state) => valueFor(rules.maxHp, unit, state),
    movement: (unit, state) => valueFor(rules.movement, unit, state),
    range: (unit, state, self) => Math.max(kit.survey(state, self).pieceOf(unit)?.range ?? 0, 0),
    hpLeft: (unit, state, self) => Math.max(kit.survey(state, self).pieceOf(unit)?.hpLeft ?? 0, 0),
    doomed: (unit, state, self) => (kit.survey(state, self).pieceOf(unit)?.hpLeft ?? 0) <= 0,
    pressure(unit, state, self) {
      const survey = kit.survey(state, self);
      const piece = survey.pieceOf(unit);
      if (!piece || survey.allies.length === 0) return 0;
      let guns = piece.ordersAgainst;
      if (guns === 0) for (const ally of survey.allies) if (survey.hasInSights(ally, piece)) guns++;
      return guns / survey.allies.length;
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
  return {
    name: (cell, state) => nameOf(rules.grid(state), cell),
    moveCost: (cell, state, self) => kit.survey(state, self).spotAt(cell).moveCost,
    height: (cell, state) => heightAt(rules.grid(state), cell),
    hazard: (cell, state) => rules.hazards?.(state).get(cell) ?? 0,
    cover: (cell, state, self) => kit.survey(state, self).assess(cell).cover,
    coverFacing(cell, state, self) {
      const survey = kit.survey(state, self);
      const { cover, nearestFoe } = survey.assess(cell);
      return cover === NO_COVER || nearestFoe === NO_CELL ? 1 : survey.cover.facing(cell, nearestFoe);
    },
    flanked: (cell, state, self) => kit.survey(state, self).assess(cell).flanked,
    seenBy: (cell, state, self) => kit.survey(state, self).assess(cell).seenBy,
    threats: (cell, state, self) => kit.survey(state, self).assess(cell).threats,
    incoming: (cell, state, self) => kit.survey(state, self).assess(cell).incoming,
    foeDistance: (cell, state, self) => kit.survey(state, self).assess(cell).foeDistance,
    crowd: (cell, state, self) => kit.survey(state, self).crowdAt(cell),
    progress: (cell, state, self) => kit.survey(state, self).progressAt(cell),
    shelterCost: {
      values(state, self) {
        const { cover, movementType } = kit.survey(state, self);
        return kit.atlas.shelterField(cover, movementType);
      },
    },
    ...rules.facts?.cell,
  };
}

function optionFacts<State, Unit>(kit: Kit<State, Unit>): KitFacts<State, Unit>["option"] {
  type Context = OptionContext<State, Unit, TacticsOption<Unit>>;
  const aimOf = ({ state, self, index, action, target, cell }: Context): Aim<State, Unit> | undefined =>
    kit.survey(state, self).aimOf(index, action, target, cell);
  return {
    distance: (context) => aimOf(context)?.distance,
    hitChance: (context) => aimOf(context)?.chance ?? 0,
    targetCover: (context) => aimOf(context)?.cover,
    flanking: (context) => aimOf(context)?.flanking ?? false,
    heightAdvantage: (context) => aimOf(context)?.height,
    damage(context) {
      const aim = aimOf(context);
      return aim && aim.ability.kind !== "heal" ? aim.amount : 0;
    },
    harm(context) {
      const aim = aimOf(context);
      if (!aim || aim.ability.kind === "heal") return 0;
      const left = kit.survey(context.state, context.self).pieceOf(aim.target)?.hpLeft ?? 0;
      return left > 0 ? Math.min(aim.amount / left, 1) : 0;
    },
    offRange(context) {
      const aim = aimOf(context);
      return aim && Math.abs(aim.distance - valueFor(aim.ability.idealRange, context.self, context.state));
    },
    healing(context) {
      const aim = aimOf(context);
      return aim?.ability.kind === "heal" ? aim.amount : 0;
    },
    foesHit(context) {
      const aim = aimOf(context);
      if (aim?.ability.kind !== "blast") return aim?.ability.kind === "attack" ? 1 : 0;
      const survey = kit.survey(context.state, context.self);
      return survey.caught(aim, survey.foes);
    },
    alliesHit(context) {
      const aim = aimOf(context);
      if (aim?.ability.kind !== "blast") return 0;
      const survey = kit.survey(context.state, context.self);
      return survey.caught(aim, survey.allies) + (aim.distance <= aim.ability.radius ? 1 : 0);
    },
    ...kit.rules.facts?.option,
  };
}

export function tacticsFacts<State, Unit>(kit: Kit<State, Unit>): KitFacts<State, Unit> {
  const { rules } = kit;
  const abilities = new Map(kit.abilities.map((ability) => [ability.id, ability]));
  const moveTags = [MOVE];
  const unit = unitFacts(kit);
  const own = (state: State, self: Unit): number => kit.survey(state, self).me.spot.cell;
  return {
    unit: rules.fog ? behindFog(kit, unit) : unit,
    action: {
      tags: (id) => abilities.get(id)?.tags ?? moveTags,
      range: (id, state, self) => valueFor(abilities.get(id)?.range ?? 0, self, state),
      idealRange: (id, state, self) => valueFor(abilities.get(id)?.idealRange ?? 0, self, state),
      ...rules.facts?.action,
    },
    cell: cellFacts(kit),
    world: {
      incomingHere: (state, self) => kit.survey(state, self).assess(own(state, self)).incoming,
      ...rules.facts?.world,
    },
    option: optionFacts(kit),
  };
}
