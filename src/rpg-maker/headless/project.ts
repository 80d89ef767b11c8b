/** A project with no screen: its engine, with every plugin that can run so, and each of its troops as a game. */
import { type Fault, formatFault, InputError } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import type { AnyGame } from "../../decide/game.js";
import { Random } from "../../math/random.js";
import { ProjectDatabase } from "../database.js";
import { EFFECT, type EnemyData, type Entry, rowsOf, type TroopData } from "../engine.js";
import { type Booted, boot, culpritOf, reasonOf } from "./boot.js";
import { drawFight } from "./draw.js";
import { eventsNotRun } from "./events.js";
import type { Loose, ProjectFiles } from "./realm.js";
import { encounterOf, settingsOf } from "./settings.js";
import { type Member, Stage, type StagedFight } from "./stage.js";

/** A troop and actors are given by number or by name. What is missing is as in the editor's last Battle Test. */
export interface Selection {
  readonly troop?: string;
  readonly party?: readonly string[];
  readonly level?: number;
  /** Plugins to leave out. */
  readonly skip?: readonly string[];
}

/** The plugins are tried on this many troops, for this many choices each. */
const TRIAL_TROOPS = 6;
const TRIAL_STEPS = 40;

function findEntry<Row extends Entry>(kind: string, rows: readonly Row[], typed: string): Row {
  const found = /^\d+$/.test(typed)
    ? rows.filter(({ id }) => id === Number(typed))
    : rows.filter(({ name }) => name.trim().toLowerCase() === typed.trim().toLowerCase());
  if (found.length === 1) return found[0];
  if (found.length > 1)
    throw new Error(
      `More than one ${kind} is called "${typed}". Give its number: ${found.map(({ id }) => id).join(", ")}`,
    );
  const known = rows.map(({ id, name }) => (/^\d+$/.test(typed) ? `${id} (${name})` : name));
  throw new Error(unknownName(kind, typed, known));
}

export class Project {
  readonly database: ProjectDatabase;
  /** What is wrong with its notes, brains and parameters. */
  readonly faults: Fault[] = [];
  private readonly stage: Stage;
  /** The errors that plugins caught and logged in the trial battles. */
  private readonly caught = new Set<string>();

  /** `skipped` has the plugins that were left out, each with why. */
  private constructor(
    private readonly booted: Booted,
    files: ProjectFiles,
    readonly skipped: ReadonlyMap<string, string>,
  ) {
    const { engine, parameters } = booted;
    this.database = new ProjectDatabase(engine, parameters, files.read, (faults) => this.faults.push(...faults));
    this.database.readAllNotes();
    if (!this.database.brain) throw new InputError(this.faults);
    this.stage = new Stage(engine, this.database, booted.queues);
  }

  /** Starts it again without each plugin that throws, as it loads or in some trial battles, until none does. */
  static open(files: ProjectFiles, known: ReadonlyMap<string, string> = new Map()): Project {
    const skipped = new Map(known);
    for (;;) {
      const booted = boot(files, skipped);
      for (const [name, reason] of booted.failed) skipped.set(name, reason);
      if (booted.failed.size > 0) continue;
      const project = new Project(booted, files, skipped);
      try {
        project.tryPlugins();
        return project;
      } catch (error) {
        const culprit = culpritOf(error);
        if (!culprit || skipped.has(culprit)) throw error;
        skipped.set(culprit, reasonOf(error));
      }
    }
  }

  /** Those with anyone in them. */
  get troops(): TroopData[] {
    return rowsOf(this.booted.engine.$dataTroops).filter((troop) => this.enemiesOf(troop).length > 0);
  }

  troopOf({ troop }: Selection): TroopData {
    const { troops } = this;
    if (troop !== undefined) return findEntry("troop", troops, troop);
    if (troops.length === 0) throw new Error("This project has no troop with an enemy in it.");
    return troops.find(({ id }) => id === this.system.testTroopId) ?? troops[0];
  }

  game(selection: Selection): AnyGame {
    const { stage, database } = this;
    const troop = this.troopOf(selection);
    const party = this.partyOf(selection);
    const enemies = this.enemiesOf(troop);
    const settings = settingsOf(enemies, selection.level ?? this.levelOf(party), database.parameters.share ?? 100);
    return {
      ...database.game,
      name: troop.name.trim() || `Troop ${troop.id}`,
      notices: this.noticesFor(troop, party),
      brain: database.brain?.source,
      settings,
      players: { engine: () => ({ decide: () => ({ option: undefined, rule: "left to the engine" }) }) },
      draw: drawFight,
      play: {
        teams: ["party", "troop"],
        start: (seed, values) =>
          stage.start({ troopId: troop.id, party, ...encounterOf(enemies, settings, values) }, seed),
        toMove: ({ choice }: StagedFight) => (choice ? [choice.fighter] : []),
        apply: (fight, [move], dice, report) => stage.apply(fight, move, dice, report),
        outcome: (fight: StagedFight) => fight.outcome,
      },
    };
  }

  private get system(): Loose {
    return this.booted.engine.$dataSystem;
  }

  private get testers(): (Member & { level: number })[] {
    const { $dataActors } = this.booted.engine;
    return Array.from<Member & { level: number }>(this.system.testBattlers ?? []).filter(
      (it) => $dataActors[it.actorId],
    );
  }

  private enemiesOf({ members }: TroopData): EnemyData[] {
    return [...new Set(Array.from(members).flatMap(({ enemyId }) => this.booted.engine.$dataEnemies[enemyId] ?? []))];
  }

  private partyOf({ party }: Selection): Member[] {
    const { testers } = this;
    const actors = rowsOf(this.booted.engine.$dataActors);
    const usual: number[] = testers.length > 0 ? testers.map(({ actorId }) => actorId) : this.system.partyMembers;
    const ids = [...new Set(party?.map((typed) => findEntry("actor", actors, typed).id) ?? usual)];
    if (ids.length === 0) throw new Error("This project has no party to start with. Give one with --party.");
    return ids.map((actorId) => testers.find((tester) => tester.actorId === actorId) ?? { actorId });
  }

  private levelOf(party: readonly Member[]): number {
    const actors: Loose = this.booted.engine.$dataActors;
    return Math.max(...party.map((member: Loose) => member.level ?? actors[member.actorId].initialLevel));
  }

  private tryPlugins(): void {
    const { troops } = this;
    const stride = Math.ceil(troops.length / TRIAL_TROOPS);
    const { console } = this.booted.engine;
    const { error: log } = console;
    console.error = (error: unknown) => this.caught.add(`${culpritOf(error) ?? "a plugin"} (${reasonOf(error)})`);
    for (const { id } of troops.filter((_, index) => index % stride === 0)) {
      const { play } = this.game({ troop: String(id) }) as Required<AnyGame>;
      const [fight, dice] = [play.start?.(id, {}), new Random(id)];
      for (let step = 0; step < TRIAL_STEPS && !play.outcome(fight); step++) play.apply(fight, [], dice, () => {});
    }
    console.error = log;
  }

  private noticesFor(troop: TroopData, party: readonly Member[]): string[] {
    const { engine, overruled, rivals } = this.booted;
    const learnt = party.flatMap(({ actorId }) => [
      ...engine.$dataClasses[(engine.$dataActors as Loose)[actorId].classId].learnings,
    ]);
    const used = [...this.enemiesOf(troop).flatMap(({ actions }) => Array.from(actions)), ...learnt];
    const effects = used.flatMap(({ skillId }) => Array.from(engine.$dataSkills[skillId]?.effects ?? []));
    const called = new Set(effects.filter(({ code }) => code === EFFECT.commonEvent).map(({ dataId }) => dataId));
    const lists = {
      "Plugins not run": [...this.skipped].map(([name, reason]) => `${name} (${reason})`),
      "Plugins run without their changes to turn order and action sequences": overruled,
      "Plugins that may choose enemies' actions in Turnwise's place": rivals,
      "Scripts that stopped at an error in trial battles": [...this.caught],
      "Battle events not run in full": eventsNotRun(engine, troop, called),
    };
    return [
      ...Object.entries(lists).flatMap(([title, items]) => (items.length > 0 ? `${title}: ${items.join(", ")}.` : [])),
      ...this.faults.map((fault) => `Left to the engine: ${formatFault(fault)}`),
    ];
  }
}
