/** A mapping as the kit reads it: defaults filled in, and answers checked. It keeps nothing between calls. */
import { refuseUnknownKeys, unknownName } from "../brain/nearest.js";
import type { Binding } from "../decide/binding.js";
import type { Id } from "../decide/game.js";
import { isSameTeam } from "../decide/identity.js";
import {
  REACHES,
  type Reach,
  type RpgMapping,
  type RpgOption,
  refuse,
  type StatusEffect,
  usualReach,
} from "./mapping.js";

const EFFECT_KEYS = ["turns", "hpEachTurn", "stops", "endsWhenHit", "dealt", "taken"];
/** A game may make up new ids for ever. */
const MOST_CHECKED = 10_000;

export const NO_IDS: readonly Id[] = [];

/** A chance given in percent would otherwise pass, and skew every choice. */
export function checkShare(name: string, value: number): number {
  return value >= 0 && value <= 1 ? value : refuse(name, "a number from 0 to 1", value);
}

export function checkNumber(name: string, value: number, wanted = "a number of HP"): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, wanted, value);
}

export class Estimates<State, Fighter, Skill> {
  readonly unit: RpgMapping<State, Fighter, Skill>["facts"]["unit"];
  readonly action: RpgMapping<State, Fighter, Skill>["facts"]["action"];
  readonly alive: (fighter: Fighter, state: State, self: Fighter) => boolean;

  private readonly readsStatuses: boolean;
  /** The statuses whose effects have had their keys checked. */
  private readonly checked = new Set<Id>();

  constructor(
    readonly mapping: RpgMapping<State, Fighter, Skill>,
    readonly ids: Binding,
  ) {
    this.unit = mapping.facts.unit;
    this.action = mapping.facts.action;
    this.readsStatuses = Boolean(this.action.status ?? this.action.cures ?? mapping.statusEffect);
    this.alive = this.unit.alive ?? ((fighter, state, self) => this.hp(fighter, state, self) > 0);
  }

  /** A misspelt field would otherwise pass for a fighter who has fallen. */
  hp(fighter: Fighter, state: State, self: Fighter): number {
    return checkNumber("facts.unit.hp", this.unit.hp(fighter, state, self), "a number");
  }

  teamOf(self: Fighter, state: State): unknown {
    const team = this.unit.team(self, state, self);
    return team === undefined && !this.mapping.hostile ? refuse("facts.unit.team", "a team", team) : team;
  }

  isFoe(other: Fighter, state: State, self: Fighter, ownTeam: unknown): boolean {
    const { hostile } = this.mapping;
    return hostile
      ? other !== self && hostile(self, other, state)
      : !isSameTeam(this.unit.team(other, state, self), ownTeam);
  }

  statuses(fighter: Fighter, state: State, self: Fighter): readonly Id[] {
    const held = this.readsStatuses && this.unit.statuses?.(fighter, state, self);
    if (!held) return NO_IDS;
    if (Array.isArray(held) && (held.length === 0 || typeof held[0] !== "object")) return held;
    if (typeof held === "object" && "has" in held) return [...held.keys()];
    return refuse("facts.unit.statuses", "ids in a list or a set", Array.isArray(held) ? held[0] : held);
  }

  statusEffect(status: Id, bearer: Fighter, state: State): StatusEffect<Skill> | undefined {
    const effect = this.mapping.statusEffect?.(status, bearer, state) ?? undefined;
    if (effect === undefined || this.checked.has(status)) return effect;
    refuseUnknownKeys(`the effect of the status "${status}"`, effect, EFFECT_KEYS);
    if (this.checked.size < MOST_CHECKED) this.checked.add(status);
    return effect;
  }

  reach(skill: Skill, kind = this.action.kind(skill)): Reach {
    const reach = this.action.reach?.(skill) ?? usualReach(kind);
    if (reach === "foe" || reach === "ally" || reach === "self" || reach === "fallen" || reach === "all") return reach;
    throw new TypeError(unknownName("reach", String(reach), REACHES));
  }

  isArea(skill: Skill): boolean {
    return Boolean(this.action.isArea?.(skill)) || this.action.reach?.(skill) === "all";
  }

  /** The statuses that a skill gives. */
  gives(skill: Skill): readonly Id[] {
    const given = this.action.status?.(skill) ?? NO_IDS;
    return Array.isArray(given) ? given : [given as Id];
  }

  damage(user: Fighter, skill: Skill, target: Fighter, state: State): number {
    return checkNumber("damage", this.mapping.damage(user, skill, target, state));
  }

  healing(user: Fighter, skill: Skill, target: Fighter, state: State): number {
    const { healing } = this.mapping;
    if (!healing) throw new TypeError('a game with skills of the kind "heal" needs a "healing" function');
    return checkNumber("healing", healing(user, skill, target, state));
  }

  hitChance(user: Fighter, skill: Skill, target: Fighter, state: State): number {
    const { hitChance } = this.mapping;
    return hitChance ? checkShare("hitChance", hitChance(user, skill, target, state)) : 1;
  }

  potency(user: Fighter, skill: Skill, target: Fighter, state: State, status: Id | undefined): number {
    const { potency } = this.mapping;
    return potency ? checkShare("potency", potency(user, skill, target, state, status)) : 1;
  }

  strikes(user: Fighter, skill: Skill, target: Fighter, state: State): number {
    const { strikes } = this.mapping;
    if (!strikes) return 1;
    const count = strikes(user, skill, target, state);
    return Number.isInteger(count) && count >= 0 && count <= 1000
      ? count
      : refuse("strikes", "a whole number from 0 to 1,000", count);
  }

  affected(state: State, user: Fighter, { action, target }: RpgOption<Fighter, Skill>): readonly Fighter[] {
    if (!this.isArea(action)) return [target];
    const { fighters, canTarget } = this.mapping;
    const reach = this.reach(action);
    const team = this.teamOf(user, state);
    return (reach === "self" ? [user] : fighters(state)).filter(
      (other) =>
        (reach === "all" || this.isFoe(other, state, user, team) === (reach === "foe")) &&
        !this.alive(other, state, user) === (reach === "fallen") &&
        (!canTarget || canTarget(user, action, other, state)),
    );
  }
}
