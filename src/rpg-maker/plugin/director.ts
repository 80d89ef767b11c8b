/** Decides in a running game. All that it knows lives here and not on the game's objects, so no save holds any of it. */
import { type Fault, InputError } from "../../brain/fault.js";
import { type Agent, createAgent } from "../../decide/agent.js";
import { type LoadedBrain, loadBrain } from "../../decide/compile/load.js";
import type { Decision } from "../../decide/decision.js";
import { why } from "../../decide/explain/explanation.js";
import type { GameEvent } from "../../decide/play.js";
import { rpgBrain } from "../../rpg/index.js";
import type { Host } from "../choices.js";
import { ProjectDatabase, type ReadFile } from "../database.js";
import type { Battler, Engine, GameAction } from "../engine.js";
import { type Choice, Fight, type Fighter, type Move } from "../fight.js";
import type { MakerGame } from "../mapping.js";
import { DIFFICULTIES } from "../notes.js";

export interface Surroundings {
  readonly engine: Engine;
  readonly parameters: Readonly<Record<string, unknown>>;
  readonly readFile: ReadFile;
  isPlaytest(): boolean;
  report(faults: readonly Fault[]): void;
}

type MakerAgent = Agent<Fight, Fighter, Move>;
type Decided = Decision<Fighter, Move>;

interface Loaded {
  readonly database: ProjectDatabase;
  readonly game: MakerGame;
  readonly brain: LoadedBrain;
}

interface Battle {
  /** Each battle has new enemy objects, which tells it from the last. */
  readonly firstEnemy: Battler | undefined;
  readonly fight: Fight;
  /** By turn, fighter and action. */
  readonly decided: Map<string, Decided>;
  agent?: MakerAgent;
}

export class Director implements Host {
  /** What each action's user says as it starts. */
  readonly lines = new WeakMap<GameAction, string>();
  private loaded: Loaded | undefined = undefined;
  private battle: Battle | undefined = undefined;
  private isBroken = false;
  /** While a whole side chooses, nothing happens in the battle, so it is read once for all. */
  private isSideChoosing = false;
  private isFresh = false;

  constructor(private readonly surroundings: Surroundings) {}

  /** Reads the database and every note, which would otherwise wait for the first battle. */
  prepare(): void {
    this.guard(undefined, () => {
      const { database } = this.load();
      database.readAllNotes();
      const unjudged = database.unjudgedSkills();
      if (this.isExplaining() && unjudged.length > 0)
        console.log(`Turnwise: these skills keep the chance that their rating gives them.\n${unjudged.join("\n")}`);
    });
  }

  whileSideChooses(work: () => void): void {
    this.isSideChoosing = true;
    this.isFresh = false;
    try {
      work();
    } finally {
      this.isSideChoosing = false;
    }
  }

  fightFor(battler: Battler): Fight | undefined {
    const { database } = this.load();
    const { isOff, isTagged } = database.profileOf(battler);
    if (isOff || (battler.isActor() && !database.parameters.autoBattle && !isTagged)) return undefined;
    const { fight } = this.presentBattle();
    if (!this.isSideChoosing || !this.isFresh) fight.refresh();
    this.isFresh = true;
    return fight;
  }

  share(): number {
    return this.load().database.parameters.share ?? 100;
  }

  choose(choice: Choice, fight: Fight, seed: number): void {
    const { fighter, action } = choice;
    const { game, brain, database } = this.load();
    const battle = this.presentBattle();
    battle.agent ??= createAgent(game, brain, { seed, search: false, speak: database.parameters.speech ?? false });
    battle.agent.configure({ difficulty: this.difficultyFor(fighter) });
    fight.choice = choice;
    const { option, say, explanation } = this.decide(choice, battle, battle.agent);
    fight.settle();
    if (option) fight.order(choice, option);
    if (option && say) this.lines.set(action, `${fighter.name}: ${say}`);
    if (!explanation) return;
    const move = option && `uses ${option.action.id}${option.action.isAimed ? ` on ${option.target.id}` : ""}`;
    console.log(`Turnwise: turn ${fight.round}, ${fighter.id} ${move ?? "is left to the engine"}. ${why(explanation)}`);
  }

  /**
   * Some plugins have enemies choose again before every action of a turn. A brain's cooldowns and rotations must move on
   * only once, so its first decision stands for as long as it can.
   */
  private decide(
    choice: Choice,
    { fight, decided }: Battle,
    agent: MakerAgent,
  ): Pick<Decided, "option" | "say" | "explanation"> {
    const { fighter, index, offers, overlooked } = choice;
    const { BattleManager } = this.surroundings.engine;
    const key = `${fight.round} ${fighter.serial} ${index}`;
    const earlier = !BattleManager.isTpb?.() && BattleManager.isInTurn?.() ? decided.get(key) : undefined;
    if (!earlier) {
      const decision = agent.decide(fight, fighter, { explain: this.isExplaining() });
      decided.set(key, decision);
      return decision;
    }
    const { option, say } = earlier;
    const stands =
      option &&
      offers.has(option.action) &&
      fight.fighters.includes(option.target) &&
      option.target.alive === (option.action.reach !== "fallen") &&
      !overlooked.has(option.target.battler);
    return stands ? { option, say, explanation: undefined } : agent.consider(fight, fighter);
  }

  observe(event: (fight: Fight) => GameEvent<Fighter>): void {
    const { battle } = this;
    if (battle?.agent && battle.firstEnemy === this.firstEnemy()) battle.agent.observe(event(battle.fight));
  }

  /** The engine's own choice is already in place, so after a fault the battle simply goes on with it. */
  guard(battler: Battler | undefined, work: () => void): void {
    if (this.isBroken) return;
    try {
      work();
    } catch (error) {
      if (battler && this.loaded) this.loaded.database.giveUp(battler);
      else this.isBroken = true;
      const fault = { file: battler?.name(), message: String((error as Error | undefined)?.message ?? error) };
      this.surroundings.report(error instanceof InputError ? error.faults : [fault]);
    } finally {
      this.battle?.fight.settle();
    }
  }

  private load(): Loaded {
    if (this.loaded) return this.loaded;
    const { engine, parameters, readFile, report } = this.surroundings;
    const database = new ProjectDatabase(engine, parameters, readFile, report);
    // The agent's own brain is the stock one, which has every difficulty. A maker's need not.
    const shared = database.parameters.brain === undefined ? undefined : database.brain?.source;
    const game: MakerGame = { ...database.game, brainFor: ({ profile }) => profile.brain ?? shared };
    this.loaded = { database, game, brain: loadBrain(game, rpgBrain) };
    return this.loaded;
  }

  private firstEnemy(): Battler | undefined {
    return this.surroundings.engine.$gameTroop.members()[0];
  }

  private presentBattle(): Battle {
    const firstEnemy = this.firstEnemy();
    if (!this.battle || this.battle.firstEnemy !== firstEnemy)
      this.battle = { firstEnemy, fight: new Fight(this.load().database), decided: new Map() };
    return this.battle;
  }

  /** The variable holds 1, 2 or 3, or a difficulty's name. Making enemies easier does not make the party duller. */
  private difficultyFor({ team }: Fighter): string {
    if (team === "party") return "moderate";
    const { difficulty = "moderate", difficultyVariable } = this.load().database.parameters;
    const held = difficultyVariable && this.surroundings.engine.$gameVariables.value(difficultyVariable);
    return (
      DIFFICULTIES.find((name, index) => Number(held) === index + 1 || String(held).toLowerCase() === name) ??
      difficulty
    );
  }

  private isExplaining(): boolean {
    return this.load().database.parameters.explain !== false && this.surroundings.isPlaytest();
  }
}
