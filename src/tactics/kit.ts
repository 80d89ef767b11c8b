import { Reach } from "../grid/index.js";
import { Atlas } from "./atlas.js";
import type { Cover } from "./cover.js";
import { groundOf } from "./ground.js";
import type { Ability } from "./pieces.js";
import type { TacticsRules } from "./rules.js";
import { Survey } from "./survey.js";

/** What outlasts a decision. Only the latest survey may use the buffers. */
export class Kit<State, Unit> {
  readonly atlas = new Atlas();
  readonly reach = new Reach();
  readonly nearFriends = new Reach();
  readonly nearGoals = new Reach();
  /** By cell, its place in the latest survey's spots. It is never cleared: an entry counts only if that spot agrees. */
  places = new Int32Array(0);
  /** The attacks, and then the blasts. */
  readonly weapons: readonly Ability<State, Unit>[];
  private latest: Survey<State, Unit> | undefined = undefined;

  constructor(
    readonly rules: TacticsRules<State, Unit>,
    readonly abilities: readonly Ability<State, Unit>[],
  ) {
    this.weapons = ["attack", "blast"].flatMap((wanted) => abilities.filter(({ kind }) => kind === wanted));
  }

  forget(): void {
    this.latest = undefined;
  }

  /** Every decision starts by listing its options, and so with a new survey. */
  begin(state: State, self: Unit): Survey<State, Unit> {
    this.forget();
    this.latest = new Survey(this, state, self);
    return this.latest;
  }

  /** The survey of the decision in hand, made again if another has come between. */
  survey(state: State, self: Unit): Survey<State, Unit> {
    const { latest } = this;
    return latest !== undefined && latest.state === state && latest.self === self ? latest : this.begin(state, self);
  }

  atlasFor(state: State): Atlas {
    if (this.atlas.turnTo(groundOf(this.rules, state))) this.forget();
    return this.atlas;
  }

  coverOf(state: State): Cover {
    const atlas = this.atlasFor(state);
    return this.rules.cover ? this.rules.cover(state) : atlas.defaultCover();
  }
}
