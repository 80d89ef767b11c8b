/** The battle as one fighter finds it when it decides: who is on which side, and what it can use on whom. */
import { type Estimates, NO_IDS } from "./estimates.js";
import { isHostile, type Reach, refuse } from "./mapping.js";
import { Member, Move } from "./member.js";
import { followOrders } from "./orders.js";

/** A foe that the orders leave standing less often than this is left to them, while there is another to attack. */
export const DOOMED = 0.25;
/** Stands in for endless HP and damage, which would make every share NaN. */
export const MOST_HP = 1e15;

const NOBODY: readonly never[] = [];
const UNNAMED = [undefined];

export class Survey<State, Fighter, Skill> {
  state!: State;
  self!: Member<Fighter>;
  skills: readonly Skill[] = NOBODY;
  /** The living, and the fallen friends. */
  friends: Member<Fighter>[] = [];
  foes: Member<Fighter>[] = [];
  fallen: Member<Fighter>[] = [];
  /** What is left after the fighter's own orders. */
  mp = 0;
  /** The ids of the items that orders use, once for each use. */
  itemsOrdered: readonly string[] = NOBODY;
  hasOrders = false;
  /** Counts decisions, so that what was worked out for an earlier one is known to be stale. */
  decision = 0;

  private isCurrent = false;
  private readonly members: Member<Fighter>[] = [];
  private memberCount = 0;
  private readonly moves: Move<Fighter, Skill>[] = [];
  private lastMove = 0;

  constructor(readonly estimates: Estimates<State, Fighter, Skill>) {}

  expire(): void {
    this.isCurrent = false;
  }

  /** A search, or a fact that asks for a decision of its own, may have surveyed another battle in between. */
  of(state: State, self: Fighter): this {
    return this.isCurrent && state === this.state && self === this.self.fighter ? this : this.begin(state, self);
  }

  begin(state: State, self: Fighter): this {
    const { estimates } = this;
    const { mapping, unit } = estimates;
    this.isCurrent = false;
    this.decision++;
    this.state = state;
    this.friends = [];
    this.foes = [];
    this.fallen = [];
    this.memberCount = 0;
    const team = estimates.teamOf(self, state);
    let own: Member<Fighter> | undefined;
    for (const fighter of mapping.fighters(state)) {
      const member = this.enlist(fighter, self, !estimates.isFoe(fighter, state, self, team));
      if (member.hp > 0) (member.isFriend ? this.friends : this.foes).push(member);
      else if (member.isFriend) this.fallen.push(member);
      if (fighter === self) own = member;
    }
    this.self = own ?? this.enlist(self, self, true);
    this.skills = mapping.skills(self, state) ?? refuse("skills", "a list", undefined);
    this.mp = unit.mp ? unit.mp(self, state, self) : 0;
    this.itemsOrdered = NOBODY;
    this.hasOrders = false;
    if (mapping.orders) this.follow();
    this.isCurrent = true;
    return this;
  }

  /** Also for a fighter that the game does not list, such as a door. */
  memberOf(fighter: Fighter): Member<Fighter> {
    const { members, estimates, state } = this;
    for (let index = 0; index < this.memberCount; index++)
      if (members[index].fighter === fighter) return members[index];
    const self = this.self.fighter;
    return this.enlist(fighter, self, !estimates.isFoe(fighter, state, self, estimates.teamOf(self, state)));
  }

  /** A fighter that is yet to be summoned, as it will arrive. */
  helperOf(fighter: Fighter): Member<Fighter> {
    const helper = this.enlist(fighter, this.self.fighter, true);
    helper.hp ||= helper.fullHp;
    return helper;
  }

  moveOf(skill: Skill): Move<Fighter, Skill> {
    const { skills } = this;
    // Skills are mostly asked about in order.
    const next = this.lastMove + 1;
    const index = next < skills.length && skills[next] === skill ? next : skills.indexOf(skill);
    return index < 0 ? this.fill(new Move(), skill) : this.moveAt(index);
  }

  moveAt(index: number): Move<Fighter, Skill> {
    const { moves } = this;
    while (moves.length <= index) moves.push(new Move());
    this.lastMove = index;
    return moves[index].decision === this.decision ? moves[index] : this.fill(moves[index], this.skills[index]);
  }

  private enlist(fighter: Fighter, self: Fighter, isFriend: boolean): Member<Fighter> {
    const { estimates, state, members } = this;
    if (this.memberCount === members.length) members.push(new Member());
    const member = members[this.memberCount++];
    // Where `alive` is the game's own, a fighter may stand with no HP, or be out of the battle with some.
    const { alive } = estimates.unit;
    const hp = !alive
      ? estimates.hp(fighter, state, self)
      : alive(fighter, state, self)
        ? Math.max(estimates.hp(fighter, state, self), 1 / MOST_HP)
        : 0;
    member.fighter = fighter;
    member.isFriend = isFriend;
    member.unclaimed = 1;
    member.worth = 0;
    member.hp = hp > 0 ? Math.min(hp, MOST_HP) : 0;
    if (hp <= 0 && !isFriend) return member;
    const fullHp = estimates.unit.maxHp(fighter, state, self);
    if (!(fullHp > 0) && fighter === self) refuse("facts.unit.maxHp", "a number above 0", fullHp);
    member.fullHp = fullHp > member.hp ? Math.min(fullHp, MOST_HP) : member.hp || 1;
    member.statuses = estimates.statuses(fighter, state, self);
    return member;
  }

  private follow(): void {
    const { count, mpSpent, items } = followOrders(this.estimates, this.state, this.self.fighter, [
      ...this.friends,
      ...this.foes,
      ...this.fallen,
    ]);
    this.hasOrders = count > 0;
    if (mpSpent > 0) this.mp -= mpSpent;
    this.itemsOrdered = items;
  }

  private fill(move: Move<Fighter, Skill>, skill: Skill): Move<Fighter, Skill> {
    const { estimates, state } = this;
    const { action } = estimates;
    const kind = action.kind(skill);
    move.skill = skill;
    move.kind = kind;
    move.cost = action.cost?.(skill, state, this.self.fighter) ?? 0;
    move.isItem = Boolean(action.isItem?.(skill));
    move.reach = estimates.reach(skill, kind);
    move.isArea = move.reach === "all" || Boolean(action.isArea?.(skill));
    move.targets = this.canUse(move) ? this.targetsOf(move) : NOBODY;
    move.aim = move.isArea ? aimOf(move) : undefined;
    const gives = estimates.gives(skill);
    const isLasting = kind === "buff" || kind === "debuff" || kind === "inflict" || (kind === "guard" && move.isItem);
    move.gives = gives.length === 0 && isLasting ? UNNAMED : gives;
    move.cures = action.cures?.(skill) ?? NO_IDS;
    move.changesStatuses = move.gives.length > 0 || move.cures.length > 0;
    move.decision = this.decision;
    return move;
  }

  private canUse({ skill, cost, isItem }: Move<Fighter, Skill>): boolean {
    const { canUse } = this.estimates.mapping;
    if (cost > 0 && typeof this.mp !== "number") refuse("facts.unit.mp", "a number", this.mp);
    if ((cost > 0 && cost > this.mp) || (canUse && !canUse(this.self.fighter, skill, this.state))) return false;
    return this.itemsOrdered.length === 0 || !isItem || this.stockOf(skill) > 0;
  }

  /** Why a skill gives no option now, if it gives none. */
  whyWithheld(skill: Skill): string | undefined {
    const move = this.moveOf(skill);
    const { targets, isArea, aim, cost } = move;
    if (isArea ? aim : targets.length > 0) return undefined;
    if (cost > 0 && cost > this.mp) return `it costs ${cost} MP, and there is ${this.mp} to spend`;
    if (this.estimates.mapping.canUse?.(this.self.fighter, skill, this.state) === false)
      return "the game does not allow it now";
    return this.canUse(move) ? "there is nobody to use it on" : "those that are left have been ordered";
  }

  /** How many of an item the orders leave. */
  stockOf(item: Skill): number {
    const { mapping, ids } = this.estimates;
    let stock = mapping.stock ? mapping.stock(this.self.fighter, item, this.state) : 1;
    if (!(stock >= 0)) refuse("stock", "a number from 0 up", stock);
    for (const id of this.itemsOrdered) if (id === ids.idOfAction(item)) stock--;
    return stock;
  }

  private targetsOf({ skill, reach, isArea }: Move<Fighter, Skill>): readonly Member<Fighter>[] {
    const group = this.inReach(reach);
    const allowed = this.estimates.mapping.canTarget ? this.allowed(skill, group) : group;
    // The options must not depend on what one agent has learnt.
    const mayBeClaimed = reach === "fallen" || (!isArea && !this.estimates.mapping.learning);
    if (!this.hasOrders || !mayBeClaimed) return allowed;
    const open = allowed.filter(({ unclaimed }) => unclaimed >= DOOMED);
    return open.length > 0 || reach === "fallen" ? open : allowed;
  }

  /** Makes a new list only if someone is left out. */
  private allowed(skill: Skill, group: readonly Member<Fighter>[]): readonly Member<Fighter>[] {
    const { canTarget } = this.estimates.mapping;
    let kept: Member<Fighter>[] | undefined;
    for (let index = 0; index < group.length; index++) {
      if (canTarget?.(this.self.fighter, skill, group[index].fighter, this.state)) kept?.push(group[index]);
      else kept ??= index === 0 ? [] : group.slice(0, index);
    }
    return kept ?? group;
  }

  private inReach(reach: Reach): readonly Member<Fighter>[] {
    if (reach === "foe") return this.foes;
    if (reach === "ally") return this.friends;
    if (reach === "self") return this.self.hp > 0 ? [this.self] : NOBODY;
    return reach === "fallen" ? this.fallen : [...this.friends, ...this.foes];
  }
}

/** The most wounded target. A skill that hits both sides is aimed at the side that its kind is meant for. */
function aimOf<Fighter, Skill>({ targets, reach, kind }: Move<Fighter, Skill>): Member<Fighter> | undefined {
  const isForFoes = isHostile(kind);
  let aim: Member<Fighter> | undefined;
  for (const target of targets) {
    if (reach === "all" && target.isFriend === isForFoes) continue;
    if (!aim || target.hp / target.fullHp < aim.hp / aim.fullHp) aim = target;
  }
  return aim;
}
