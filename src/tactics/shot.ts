/** The `Shot` that a game's functions are asked about. One is filled in again for each question. */
import { type Cover, type CoverLevel, NO_COVER } from "./cover.js";
import { type Ground, heightAt } from "./ground.js";
import type { Odds, Shot } from "./rules.js";

export class ImaginedShot<State, Unit> implements Shot<State, Unit> {
  action = "";
  from = 0;
  at = 0;
  aim = 0;
  distance = 0;
  cover: CoverLevel = NO_COVER;
  flanking = false;
  height = 0;
  against: string | undefined = undefined;

  constructor(
    readonly state: State,
    public attacker: Unit,
    public target: Unit,
  ) {}

  between(action: string, attacker: Unit, target: Unit): this {
    this.action = action;
    this.attacker = attacker;
    this.target = target;
    this.against = undefined;
    return this;
  }

  /** On level ground, with no cover. */
  inTheOpen(from: number, at: number, distance: number): this {
    this.from = from;
    this.at = this.aim = at;
    this.distance = distance;
    this.cover = NO_COVER;
    this.flanking = false;
    this.height = 0;
    return this;
  }

  withOdds(chance: number, amount: number, strikes: number): Odds<State, Unit> {
    const { state, action, attacker, target, from, at, aim, distance, cover, flanking, height, against } = this;
    return {
      state,
      action,
      attacker,
      target,
      from,
      at,
      aim,
      distance,
      cover,
      flanking,
      height,
      against,
      chance,
      amount,
      strikes,
    };
  }

  across(grid: Ground, cover: Cover, from: number, at: number, distance: number): this {
    this.inTheOpen(from, at, distance);
    if (cover.bestAt(at) !== NO_COVER) {
      this.cover = cover.against(at, from);
      this.flanking = this.cover === NO_COVER;
    }
    this.height = heightAt(grid, from) - heightAt(grid, at);
    return this;
  }
}
