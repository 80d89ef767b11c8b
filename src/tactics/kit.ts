import { Reach } from "../grid/index.js";
import type { Action } from "./actions.js";
import { Battlefield } from "./battlefield.js";
import { CellCache } from "./hash.js";
import { groundOf, type TacticsRules } from "./rules.js";
import { type Scratch, Survey } from "./survey.js";
import { type Terrain, Terrains } from "./terrain.js";

const FIRING_CELLS = 1 << 15;

/** What outlasts a decision. */
export class Kit<State, Unit> {
  private readonly terrains = new Terrains();
  private readonly scratch: Scratch;
  private latest: Survey<State, Unit> | undefined = undefined;

  constructor(
    readonly rules: TacticsRules<State, Unit>,
    readonly actions: readonly Action<State, Unit>[],
  ) {
    this.scratch = {
      firingCells: rules.canSee ? undefined : new CellCache(FIRING_CELLS),
      floods: { goal: new Reach(), fight: new Reach(), healing: new Reach(), crowd: new Reach() },
    };
  }

  forget(): void {
    this.latest = undefined;
  }

  /** Every decision starts by listing its options, and so with a new survey. */
  begin(state: State, self: Unit): Survey<State, Unit> {
    this.forget();
    this.latest = this.aside(state, self, true);
    return this.latest;
  }

  /** The survey of the decision in hand, made again if another has come between. */
  survey(state: State, self: Unit): Survey<State, Unit> {
    const { latest } = this;
    return latest !== undefined && latest.field.state === state && latest.field.self === self
      ? latest
      : this.begin(state, self);
  }

  /** A survey for a question of the game's, which leaves that of a decision as it is. */
  aside(state: State, self: Unit, afterOrders: boolean): Survey<State, Unit> {
    const field = new Battlefield(this.rules, this.actions, this.terrainOf(state), state, self);
    return new Survey(field, this.scratch, afterOrders);
  }

  terrainOf(state: State): Terrain {
    return this.terrains.of(groundOf(this.rules, state));
  }
}
