/**
 * Enemies that find weaknesses, resistances and immunities out. Until the agent has seen an element or a status land on
 * a kind of foe, the mapping's estimates are replaced by those for an ordinary target.
 */
import { refuseUnknownKeys } from "../brain/nearest.js";
import type { TurnContext } from "../decide/game.js";
import { isObject, isSameValue } from "../decide/identity.js";
import type { GameEvent } from "../decide/play.js";
import type { Estimates } from "./estimates.js";
import type { Learning, RpgMapping } from "./mapping.js";

export class Learner<State, Fighter, Skill> {
  /** The mapping as the deciding fighter believes it to be. */
  readonly mapping: RpgMapping<State, Fighter, Skill>;
  private self: Fighter | undefined = undefined;
  private learnt: ReadonlySet<string> | undefined = undefined;
  /** Whether skills are objects, so that an event's action cannot be one if it is text. */
  private hasSkillObjects = false;

  constructor(
    private readonly truth: Estimates<State, Fighter, Skill>,
    private readonly learning: Learning<State, Fighter, Skill>,
  ) {
    refuseUnknownKeys('the RPG mapping\'s "learning"', learning, ["element", "damage", "potency", "species", "learns"]);
    if (typeof learning.element !== "function" || typeof learning.damage !== "function")
      throw new TypeError('"learning" needs the functions "element" and "damage".');
    this.mapping = {
      ...truth.mapping,
      damage: (user, skill, target, state) =>
        (this.isUnknown(target, learning.element(skill), state) ? learning : truth.mapping).damage(
          user,
          skill,
          target,
          state,
        ),
      potency: (user, skill, target, state, status) => {
        const { potency } = this.isUnknown(target, statusTopic(status), state) ? learning : truth.mapping;
        return potency ? potency(user, skill, target, state, status) : 1;
      },
    };
  }

  /** Takes on a decision's point of view. Returns whether that has changed. */
  adopt({ self, learnt, action }: TurnContext<State, Fighter> & { action: Skill }): boolean {
    if (self === this.self && learnt === this.learnt) return false;
    this.self = self;
    this.learnt = learnt;
    this.hasSkillObjects = isObject(action);
    return true;
  }

  isUntried(skill: Skill, target: Fighter, state: State): boolean {
    return this.topicsOf(skill).some((topic) => this.isUnknown(target, topic, state));
  }

  lessonsFrom(event: GameEvent<Fighter>): string[] {
    if (event.type !== "attack" || event.missed || event.action === undefined) return [];
    return this.topicsOf(this.skillOf(event.action)).map((topic) => this.lesson(event.target, topic));
  }

  private skillOf(action: unknown): Skill {
    if (isObject(action)) return action as Skill;
    const { mapping, ids } = this.truth;
    const listed = mapping.actions?.find((skill) => isSameValue(ids.idOfAction(skill), action));
    if (listed !== undefined || !this.hasSkillObjects) return listed ?? (action as Skill);
    throw new TypeError(`To learn from "${action}", report the skill itself, or list it in the mapping's "actions".`);
  }

  private topicsOf(skill: Skill): unknown[] {
    const element = this.learning.element(skill) ?? undefined;
    return [...(element === undefined ? [] : [element]), ...this.truth.gives(skill).map(statusTopic)];
  }

  private isUnknown(target: Fighter, topic: unknown, state: State): boolean {
    const { self, truth } = this;
    if (topic === undefined || topic === null || self === undefined) return false;
    if (!truth.isFoe(target, state, self, truth.teamOf(self, state))) return false;
    return (this.learning.learns?.(self, state) ?? true) && !this.learnt?.has(this.lesson(target, topic));
  }

  private lesson(target: Fighter, topic: unknown): string {
    const { species } = this.learning;
    const kind = species ? species(target) : this.truth.ids.keyOf(target);
    if (typeof kind === "string" || typeof kind === "number") return `${kind}: ${topic}`;
    throw new TypeError(
      'To learn about a fighter, it needs an "id", or "learning.species" must give text or a number.',
    );
  }
}

function statusTopic(status: unknown): string | undefined {
  return status === undefined ? undefined : `status ${status}`;
}
