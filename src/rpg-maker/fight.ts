/** The state that brains decide on: the engine's battlers as plain facts, and the action that is being chosen. */

import type { Source } from "../brain/fault.js";
import type { Role, RpgOption } from "../rpg/index.js";
import { doubleOf } from "./double.js";
import { type Actor, type Battler, type Enemy, type Engine, entryOf, type GameAction, withDice } from "./engine.js";
import type { Skill } from "./skills.js";
import { namer, type Statuses } from "./statuses.js";
import { snapshot } from "./trace.js";

/** What an enemy's or an actor's note asks for. */
export interface Profile {
  /** It is left to the engine. */
  readonly isOff: boolean;
  /** Its note has a tag for Turnwise. */
  readonly isTagged?: boolean;
  readonly difficulty?: string;
  readonly share?: number;
  readonly personality?: string;
  readonly role?: Role;
  readonly brain?: Source;
  /** The skills and tags that its brain calls by name. */
  readonly named: ReadonlySet<string>;
}

export interface Database {
  readonly engine: Engine;
  readonly statuses: Statuses;
  /** By their numbers. */
  readonly skills: readonly Skill[];
  profileOf(battler: Battler): Profile;
}

export interface Fighter {
  readonly battler: Battler;
  readonly id: string;
  readonly team: "party" | "troop";
  /** Counts from 0, in the order in which fighters were first seen. */
  readonly serial: number;
  /** What estimates are made on. */
  double: Battler;
  /** Changes whenever its stats or statuses do. */
  build: string;
  name: string;
  profile: Profile;
  alive: boolean;
  hp: number;
  maxHp: number;
  mp: number;
  maxMp: number;
  tp: number;
  /** In a time-based battle, each counts its own. */
  turn: number;
  statuses: readonly string[];
}

export type Move = RpgOption<Fighter, Skill>;

/** One of a battler's actions, which the engine has filled in and a brain may change. */
export interface Choice {
  readonly fighter: Fighter;
  readonly action: GameAction;
  /** The action's place among those of its battler. */
  readonly index: number;
  /** The skills on offer, each with how far its rating leans the draw. */
  readonly offers: ReadonlyMap<Skill, number>;
  /** Those whom it cannot aim at this time. */
  readonly overlooked: ReadonlySet<Battler>;
}

export interface Order {
  readonly unit: Fighter;
  readonly option: Move;
  readonly choice: Choice;
  readonly round: number;
}

const middleRoll = (): number => 0.5;

export class Fight {
  /** Those who have appeared and have not fled. */
  fighters: readonly Fighter[] = [];
  round = 0;
  choice: Choice | undefined = undefined;
  orders: Order[] = [];
  /** Estimates, until the battle changes. */
  readonly estimates = new Map<number, unknown>();
  /** Estimates that are kept for as long as both fighters keep these builds. */
  readonly lasting = new Map<number, { user: string; target: string; answer: unknown }>();
  private readonly known = new Map<Battler, Fighter>();
  private readonly nameOf = namer();
  private restore: (() => void) | undefined = undefined;

  /** `enter` makes this the engine's present battle, where there are several. */
  constructor(
    readonly database: Database,
    private readonly enter?: () => void,
  ) {}

  /** Reads the battle afresh. */
  refresh(): void {
    const { engine } = this.database;
    const battlers: Battler[] = [...engine.$gameParty.battleMembers(), ...engine.$gameTroop.members()];
    this.estimates.clear();
    const isTimed = engine.BattleManager.isTpb?.();
    // The engine counts a turn once it starts, which is after everyone has chosen.
    this.round = engine.$gameTroop.turnCount() + (!isTimed && engine.BattleManager.isInTurn?.() ? 0 : 1);
    this.fighters = withDice(engine, middleRoll, () =>
      battlers.filter((battler) => battler && !battler.isHidden()).map((battler) => this.read(battler)),
    );
    // In a battle by turns, an order that a surprise left unused lapses with its round.
    this.orders = this.orders.filter((order) => (isTimed || order.round === this.round) && isWaiting(order.choice));
  }

  private read(battler: Battler): Fighter {
    const { engine, statuses, profileOf } = this.database;
    const [alive, double] = [battler.isAlive(), doubleOf(battler)];
    const held = statuses.heldBy(double);
    return Object.assign(this.fighterOf(battler), {
      double,
      build: [entryOf(battler).id, double.mhp, double.atk, double.def, double.mat, double.mdf, ...held].join(),
      name: battler.name(),
      profile: profileOf(battler),
      alive,
      // An immortal battler fights on at 0 HP.
      hp: alive ? Math.max(battler.hp, 1) : 0,
      maxHp: Math.max(double.mhp, 1),
      mp: battler.mp,
      maxMp: double.mmp,
      tp: battler.tp,
      turn: engine.BattleManager.isTpb?.() ? battler.turnCount() : this.round,
      statuses: held,
    });
  }

  /** Its facts are filled in by `refresh`. */
  fighterOf(battler: Battler): Fighter {
    let fighter = this.known.get(battler);
    if (!fighter) {
      const serial = this.known.size;
      const id = this.nameOf({ id: serial + 1, name: battler.name() });
      fighter = { battler, id, team: battler.isActor() ? "party" : "troop", serial } as Fighter;
      this.known.set(battler, fighter);
    }
    return fighter;
  }

  /** Asks the engine something, with dice that always fall in the middle. What it writes down, `settle` undoes. */
  ask<Result>(question: () => Result): Result {
    const { engine } = this.database;
    this.enter?.();
    this.restore ??= this.snapshot();
    return withDice(engine, middleRoll, question);
  }

  /** Undoes whatever the questions since the last call left behind. */
  settle(): void {
    this.restore?.();
    this.restore = undefined;
  }

  snapshot(): () => void {
    const { $gameVariables, $gameSwitches, $gameSystem, $gameTemp, BattleManager } = this.database.engine;
    return snapshot([...this.known.keys(), $gameVariables, $gameSwitches, $gameSystem, $gameTemp, BattleManager]);
  }

  /** Everything that a fighter can do in this battle, whether or not it may now. */
  skillsOf({ battler }: Fighter): Skill[] {
    const ids = battler.isActor()
      ? [battler.attackSkillId(), ...Array.from((battler as Actor).skills(), ({ id }) => id)]
      : Array.from((battler as Enemy).enemy().actions, ({ skillId }) => skillId);
    return [...new Set(ids)].flatMap((id) => this.database.skills[id] ?? []);
  }

  /** Puts a brain's choice in place of the engine's. */
  order(choice: Choice, option: Move): void {
    const { action: skill, target } = option;
    if (choice.action.item() !== skill.data) choice.action.setSkill(skill.data.id);
    choice.action.setTarget(skill.isAimed ? target.battler.index() : -1);
    this.orders.push({ unit: choice.fighter, option, choice, round: this.round });
  }
}

/** Whether an action is still in its battler's queue. */
export function isWaiting({ fighter: { battler }, action }: Choice): boolean {
  for (let index = 0; index < battler.numActions(); index++) if (battler.action(index) === action) return true;
  return false;
}
