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
export const REACHES = ["foe", "ally", "self", "fallen", "all"] as const;
export const ROLES = ["mob", "ally", "boss"] as const;

/** What a skill is mainly for. It is also a tag of the skill, so brains can name it. */
export type SkillKind = (typeof SKILL_KINDS)[number];
/** Whom a skill can be used on. `all` hits both sides at once. */
export type Reach = (typeof REACHES)[number];
export type Role = (typeof ROLES)[number];

export function isHostile(kind: SkillKind): kind is "attack" | "debuff" | "inflict" {
  return kind === "attack" || kind === "debuff" || kind === "inflict";
}

export function usualReach(kind: SkillKind): Reach {
  if (isHostile(kind)) return "foe";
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
  /** The status or statuses that it gives, and those that it takes away. */
  status?: (skill: Skill) => Id | readonly Id[] | undefined;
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

/** What a status does to one bearer. */
export interface StatusEffect<Skill = unknown> {
  /** The bearer's turns that it lasts or, if the bearer has it already, has left. By default, the whole battle. */
  readonly turns?: number;
  /** The HP that it gives each turn or, below 0, takes. */
  readonly hpEachTurn?: number;
  /** `true` if the bearer loses its turns, or a test for the skills that it cannot use. */
  readonly stops?: boolean | ((skill: Skill) => boolean);
  /** Whether, or with what chance, damage ends it. */
  readonly endsWhenHit?: boolean | number;
  /** Multiply what the bearer does, and the damage that it takes. */
  readonly dealt?: number;
  readonly taken?: number;
}

/** A choice that is made and not yet carried out. A decision is one. */
export interface RpgOrder<Fighter, Skill> {
  readonly unit: Fighter;
  readonly option: RpgOption<Fighter, Skill> | undefined;
}

/** For enemies that start out not knowing weaknesses, resistances and immunities. */
export interface Learning<State, Fighter, Skill> {
  /** What a foe may be weak or resistant to. A skill with none holds no surprises. */
  element(skill: Skill): Id | undefined;
  /** The mapping's `damage` and `potency`, as they would be if the target had no weakness, resistance or immunity. */
  readonly damage: Estimate<State, Fighter, Skill>;
  readonly potency?: RpgMapping<State, Fighter, Skill>["potency"];
  /** What is learnt of one fighter holds for all of its species. By default, its id. */
  species?(fighter: Fighter): Id;
  /** False for a fighter who knows everything from the start. */
  learns?(fighter: Fighter, state: State): boolean;
}

type MoreFacts<Subject, State, Fighter> = Readonly<Record<string, FactReader<Subject, State, Fighter> | undefined>>;

export interface RpgMapping<State, Fighter, Skill>
  extends Omit<
    Game<State, Fighter, RpgOption<Fighter, Skill>>,
    "units" | "options" | "actionsOf" | "targetsOf" | "facts"
  > {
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
  /** The HP that a `heal` could restore, however little the target lacks. Below 0, it hurts. */
  readonly healing?: Estimate<State, Fighter, Skill>;
  /** From 0 to 1. By default, 1. */
  readonly hitChance?: Estimate<State, Fighter, Skill>;
  /**
   * From 0 to 1, how much a buff, debuff or status would do to this target: 0 if it is immune. By default, 1.
   * For a status that `statusEffect` describes, it is the chance that the status takes.
   */
  potency?(user: Fighter, skill: Skill, target: Fighter, state: State, status: Id | undefined): number;
  /** The blows in one attack. `damage` and `hitChance` are for each. By default, 1. */
  readonly strikes?: Estimate<State, Fighter, Skill>;
  /** How far luck moves damage up or down, as a share of it. By default, 0. */
  readonly variance?: Estimate<State, Fighter, Skill>;
  /** The share of the HP taken that goes to the user. Below 0, it is recoil. */
  readonly drain?: Estimate<State, Fighter, Skill>;
  /** The HP that a `revive` brings its target back with. By default, a quarter. */
  readonly revival?: Estimate<State, Fighter, Skill>;
  /** The chance that the skill lands on its user instead. */
  readonly reflection?: Estimate<State, Fighter, Skill>;
  /** The skill with which the target of an attack strikes back if it lives, and how often. By default, always. */
  readonly counter?: Estimate<State, Fighter, Skill, Skill | undefined>;
  readonly counterChance?: Estimate<State, Fighter, Skill>;
  /** The fighters that a skill would bring to its user's side. */
  summons?(user: Fighter, skill: Skill, state: State): readonly Fighter[] | undefined;
  /** What a status does. One that it leaves out is taken to serve whoever gives it. */
  statusEffect?(status: Id, bearer: Fighter, state: State): StatusEffect<Skill> | undefined;
  /** What it is worth to fell a fighter, in any unit. By default, its share of what its side can do in a turn. */
  worth?(fighter: Fighter, state: State): number;
  /** Its side loses if it falls. */
  isVital?(fighter: Fighter, state: State): boolean;
  /** For games in which a party chooses before anyone acts. Only the orders of the deciding side are read. */
  orders?(state: State): Iterable<RpgOrder<Fighter, Skill>>;
  readonly learning?: Learning<State, Fighter, Skill>;
  /** How many of an item are left. Without it, an item that is ordered is taken for the last one. */
  stock?(user: Fighter, item: Skill, state: State): number;
  /** For what stops a skill besides its MP cost, such as silence or an empty bag. */
  canUse?(user: Fighter, skill: Skill, state: State): boolean;
  /** For what keeps a target out of reach, such as a back row. */
  readonly canTarget?: Estimate<State, Fighter, Skill, boolean>;
}
