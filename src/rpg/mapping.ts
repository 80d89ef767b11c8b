/** What a game tells the kit about its own fighters and skills. */
import { unknownName } from "../brain/nearest.js";
import { showValue } from "../brain/shape.js";
import type { FactReader, Facts, Game, Id } from "../decide/game.js";

export const SKILL_KINDS = [
  "attack",
  "heal",
  "revive",
  "buff",
  "debuff",
  "inflict",
  "cure",
  "guard",
  "special",
] as const;
export const REACHES = ["foe", "ally", "self", "fallen"] as const;
export const ROLES = ["mob", "ally", "boss"] as const;

/** What a skill is mainly for. It is also a tag of the skill, so brains can name it. */
export type SkillKind = (typeof SKILL_KINDS)[number];
/** Whom a skill can be used on. */
export type Reach = (typeof REACHES)[number];
export type Role = (typeof ROLES)[number];

export function usualReach(kind: SkillKind): Reach {
  if (kind === "attack" || kind === "debuff" || kind === "inflict") return "foe";
  if (kind === "heal" || kind === "buff" || kind === "cure") return "ally";
  if (kind === "guard" || kind === "special") return "self";
  if (kind === "revive") return "fallen";
  throw unknownKind(kind satisfies never);
}

export function unknownKind(kind: unknown): TypeError {
  return new TypeError(unknownName("kind of skill", String(kind), SKILL_KINDS));
}

/** For a function of the mapping that returned the wrong thing. */
export function refuse(name: string, wanted: string, value: unknown): never {
  throw new TypeError(`"${name}" must return ${wanted}, not ${showValue(value)}`);
}

/** An all-target skill is one option, whose target is the most wounded of those that it affects. */
export interface RpgOption<Fighter, Skill> {
  readonly action: Skill;
  readonly target: Fighter;
}

type Read<Subject, State, Fighter, Value> = (subject: Subject, state: State, self: Fighter) => Value;

/** The facts that the kit itself reads. Brains can read any others that a game adds beside them. */
export interface FighterFacts<State, Fighter> {
  hp: Read<Fighter, State, Fighter, number>;
  maxHp: Read<Fighter, State, Fighter, number>;
  team: Read<Fighter, State, Fighter, Id | boolean>;
  /** By default, whether it has any HP. */
  alive?: Read<Fighter, State, Fighter, boolean>;
  mp?: Read<Fighter, State, Fighter, number>;
  maxMp?: Read<Fighter, State, Fighter, number>;
  statuses?: Read<Fighter, State, Fighter, readonly Id[] | ReadonlySet<Id>>;
  /** By default, `mob`. */
  role?: Read<Fighter, State, Fighter, Role | undefined>;
}

export interface SkillFacts<State, Fighter, Skill> {
  kind: (skill: Skill) => SkillKind;
  /** In MP. */
  cost?: Read<Skill, State, Fighter, number | undefined>;
  /** By default, what is usual for its kind. */
  reach?: (skill: Skill) => Reach | undefined;
  isArea?: (skill: Skill) => boolean | undefined;
  isItem?: (skill: Skill) => boolean | undefined;
  /** The status that it gives, and those that it takes away. */
  status?: (skill: Skill) => Id | undefined;
  cures?: (skill: Skill) => readonly Id[] | undefined;
  /** Multiplies its score in the stock brain. By default, 1. */
  weight?: Read<Skill, State, Fighter, number | undefined>;
  /** Tags besides those that the kit gives it. */
  tags?: (skill: Skill) => readonly string[] | undefined;
}

/** An estimate for one target. It must not roll dice or change anything. */
export type Estimate<State, Fighter, Skill, Value = number> = (
  user: Fighter,
  skill: Skill,
  target: Fighter,
  state: State,
) => Value;

type MoreFacts<Subject, State, Fighter> = Readonly<Record<string, FactReader<Subject, State, Fighter> | undefined>>;

export interface RpgMapping<State, Fighter, Skill>
  extends Omit<Game<State, Fighter, RpgOption<Fighter, Skill>>, "units" | "options" | "facts"> {
  /** Everyone in the battle, the fallen too. */
  fighters(state: State): readonly Fighter[];
  /** The skills and items that a fighter has. */
  skills(fighter: Fighter, state: State): readonly Skill[];
  readonly facts: Pick<Facts<State, Fighter, RpgOption<Fighter, Skill>>, "world" | "option"> & {
    readonly unit: FighterFacts<State, Fighter> & MoreFacts<Fighter, State, Fighter>;
    readonly action: SkillFacts<State, Fighter, Skill> & MoreFacts<Skill, State, Fighter>;
  };
  /** The HP that an `attack` takes on an average hit, after elements and defences. */
  readonly damage: Estimate<State, Fighter, Skill>;
  /** The HP that a `heal` could restore, however little the target lacks. */
  readonly healing?: Estimate<State, Fighter, Skill>;
  /** From 0 to 1. By default, 1. */
  readonly hitChance?: Estimate<State, Fighter, Skill>;
  /** From 0 to 1, how much a buff, debuff or status would do to this target: 0 if it is immune. By default, 1. */
  readonly potency?: Estimate<State, Fighter, Skill>;
  /** For what stops a skill besides its MP cost, such as silence or an empty bag. */
  canUse?(user: Fighter, skill: Skill, state: State): boolean;
  /** For what keeps a target out of reach, such as a back row. */
  readonly canTarget?: Estimate<State, Fighter, Skill, boolean>;
}
