/**
 * Plays battles on a booted engine, through its own BattleManager, and stops whenever there is an action to choose. The
 * engine keeps its battle in globals, so each battle here owns a set of them, which it puts in place when it is touched.
 */
import type { GameEvent, Outcome } from "../../decide/play.js";
import { Random } from "../../math/random.js";
import { hookChoices } from "../choices.js";
import { type Battler, type EnemyData, extend } from "../engine.js";
import { type Choice, type Database, Fight, type Fighter, isWaiting, type Move } from "../fight.js";
import { limitEvents } from "./events.js";
import type { Loose, WholeEngine } from "./realm.js";
import { idleScene, idleWindow } from "./screen.js";

export interface Member {
  readonly actorId: number;
  /** By default, the actor's own starting equipment. */
  readonly equips?: readonly number[];
}

export interface Encounter {
  readonly troopId: number;
  readonly party: readonly Member[];
  readonly level: number;
  readonly share: number;
  /** Stats in place of the database's. */
  readonly params: ReadonlyMap<EnemyData, number[]>;
}

const MOST_ROUNDS = 100;
/** A battle in which nobody can choose for this many frames is stalled too. */
const MOST_IDLE_FRAMES = 20_000;
/** In a time-based battle, the frames that the fastest actor's gauge takes to fill. The engine's 240 would be slow. */
const GAUGE_FRAMES = 24;

const nothing = (): void => {};

export class StagedFight extends Fight {
  outcome: Outcome | undefined = undefined;
  /** What happened since the last choice. */
  log: string[] = [];
  waiting: Choice[] = [];
  /** The engine wanted to start the turn, and was made to wait for the choices. */
  isTurnHeld = false;
  dice: Random;
  report: (event: GameEvent<Fighter>) => void = nothing;
  isFresh = false;
  globals: Loose = {};
  manager: Loose = {};

  constructor(
    database: Database,
    readonly encounter: Encounter,
    seed: number,
    enter: (fight: StagedFight) => void,
  ) {
    super(database, () => enter(this));
    this.dice = new Random(seed);
  }
}

function fieldsOf(owner: Loose, isWanted: (name: string) => boolean): Loose {
  return Object.fromEntries(Object.keys(owner).flatMap((name) => (isWanted(name) ? [[name, owner[name]]] : [])));
}

export class Stage {
  private present: StagedFight | undefined = undefined;
  private readonly databaseParams = new Map<EnemyData, number[]>();
  private readonly idleManager: Loose;

  /** `queues` are lists on BattleManager that scripts add to, and that nothing here reads. */
  constructor(
    private readonly engine: WholeEngine,
    private readonly database: Database,
    private readonly queues: readonly string[],
  ) {
    limitEvents(engine);
    this.idleManager = this.managerFields();
    engine.Math.random = () => this.present?.dice.next() ?? 0.5;
    (engine.Game_Actor.prototype as Loose).isAutoBattle = () => true;
    engine.Game_Battler.prototype.startDamagePopup = nothing;
    engine.Game_Message.prototype.isBusy = () => false;
    engine.Game_Party.prototype.tpbReferenceTime = () => GAUGE_FRAMES;
    engine.SceneManager._scene = idleScene(engine);
    this.hookCourse();
    this.hookLog();
    hookChoices(engine, {
      fightFor: (battler) => {
        const { fight } = this;
        if (database.profileOf(battler).isOff) return undefined;
        if (!fight.isFresh) fight.refresh();
        fight.isFresh = true;
        return fight;
      },
      share: () => this.fight.encounter.share,
      choose: (choice) => this.fight.waiting.push(choice),
      observe: (event) => this.fight.report(event(this.fight)),
      guard: (_, work) => {
        work();
        this.fight.settle();
      },
    });
  }

  start(encounter: Encounter, seed: number): StagedFight {
    const { engine } = this;
    const fight = new StagedFight(this.database, encounter, seed, (entered) => this.enter(entered));
    fight.manager = this.idleManager;
    this.enter(fight);
    engine.DataManager.createGameObjects();
    for (const { actorId, equips } of encounter.party) {
      const actor = engine.$gameActors.actor(actorId);
      actor.changeLevel(encounter.level, false);
      actor.initSkills();
      if (equips) actor.initEquips(equips);
      actor.recoverAll();
      engine.$gameParty.addActor(actorId);
    }
    const { BattleManager } = engine;
    BattleManager.setup(encounter.troopId, false, true);
    Object.assign(BattleManager, { _logWindow: idleWindow(), _statusWindow: idleWindow(), _spriteset: idleWindow() });
    for (const name of this.queues) BattleManager[name] ??= [];
    BattleManager.startBattle();
    this.advance(fight);
    return fight;
  }

  /** With no move, the engine's own choice stands. */
  apply(fight: StagedFight, move: Move | undefined, dice: Random, report: StagedFight["report"]): void {
    this.enter(fight);
    fight.settle();
    Object.assign(fight, { dice, report, log: [] });
    if (move && fight.choice) fight.order(fight.choice, move);
    this.advance(fight);
  }

  private get fight(): StagedFight {
    return this.present as StagedFight;
  }

  private advance(fight: StagedFight): void {
    const { BattleManager, $gameTroop } = this.engine;
    let frames = 0;
    while (!fight.outcome && fight.waiting.length === 0) {
      fight.isFresh = false;
      if ($gameTroop.turnCount() > MOST_ROUNDS || frames++ > MOST_IDLE_FRAMES) this.end(null, true);
      else if (fight.isTurnHeld) BattleManager.startTurn();
      else BattleManager.update(true);
      fight.waiting = fight.waiting.filter(isWaiting);
    }
    if (frames > 0) fight.refresh();
    fight.choice = fight.outcome ? undefined : fight.waiting.shift();
  }

  private end(winner: "party" | "troop" | null, stalled = false): void {
    this.fight.outcome ??= stalled ? { winner, stalled } : { winner };
  }

  private managerFields(): Loose {
    const { BattleManager } = this.engine;
    return fieldsOf(BattleManager, (name) => name.startsWith("_") && typeof BattleManager[name] !== "function");
  }

  private enter(fight: StagedFight): void {
    const { engine, present, databaseParams } = this;
    if (present === fight) return;
    const manager = this.managerFields();
    if (present) Object.assign(present, { manager, globals: fieldsOf(engine, (name) => name.startsWith("$game")) });
    for (const name of Object.keys(manager)) engine.BattleManager[name] = undefined;
    Object.assign(engine.BattleManager, fight.manager);
    Object.assign(engine, fight.globals);
    for (const [enemy, params] of databaseParams) enemy.params = params;
    databaseParams.clear();
    for (const [enemy, params] of fight.encounter.params) {
      databaseParams.set(enemy, enemy.params);
      enemy.params = params;
    }
    this.present = fight;
  }

  private hookCourse(): void {
    const { BattleManager, Game_Action } = this.engine;
    BattleManager.processVictory = () => this.end("party");
    BattleManager.processDefeat = () => this.end("troop");
    BattleManager.processAbort = () => this.end(null);
    BattleManager.displayStartMessages = nothing;
    // The order of a turn depends on the skills that are chosen.
    extend(BattleManager as Loose as { startTurn(): void }, "startTurn", (_, original) => {
      this.fight.isTurnHeld = this.fight.waiting.length > 0;
      if (!this.fight.isTurnHeld) original();
    });
    // MV throws on an action that an event forces when nobody is left to aim at. MZ passes it over.
    extend(BattleManager as Loose as { forceAction(battler: Battler): void }, "forceAction", (_, original, battler) => {
      if (battler.action(0)?.item()) original();
    });
    // Auto battle runs every formula to weigh it, side effects and all. A person's party would suffer none of them.
    extend(Game_Action.prototype, "evaluate", (action, original) => {
      const skill = this.database.skills[action.item()?.id ?? 0];
      if (!skill?.unjudged || skill.hasFormula) return original();
      this.fight.refresh();
      const restore = this.fight.snapshot();
      const value = original();
      restore();
      return value;
    });
  }

  private hookLog(): void {
    const { prototype } = this.engine.Game_Action;
    const say = (battler: Battler, words: string, indent = ""): unknown =>
      this.fight.log.push(`${indent}${battler.name()} ${words}.`);
    extend(prototype, "applyGlobal", (action, original) => {
      say(action.subject(), `uses ${action.item()?.name}`);
      return original();
    });
    extend(prototype, "apply", (_, original, target) => {
      original();
      const result = target.result();
      const { hpDamage, addedStates } = result;
      const states = Array.from(addedStates, (id) => this.database.statuses.ofState(id)?.id);
      if (result.used && !result.isHit()) say(target, "is missed", "  ");
      if (hpDamage) say(target, `${hpDamage > 0 ? "loses" : "regains"} ${Math.abs(hpDamage)} HP`, "  ");
      if (states.length > 0) say(target, target.isAlive() ? `now has ${states.join(", ")}` : "falls", "  ");
    });
  }
}
