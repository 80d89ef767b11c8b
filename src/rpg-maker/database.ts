/** Reads a project's database, notes and brain files. Whatever has a fault is reported once, and left to the engine. */
import { type Fault, InputError, type Source, toSource } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { isMap } from "../brain/shape.js";
import { type LoadedBrain, loadBrain } from "../decide/compile/load.js";
import { parseYaml } from "../formats/yaml.js";
import { rpgBrains } from "../rpg/index.js";
import { type Battler, type Engine, type Entry, entryOf, rowsOf } from "./engine.js";
import type { Database, Profile } from "./fight.js";
import { bind, type MakerGame } from "./mapping.js";
import { BRAIN_FOLDER, notePlace, type Parameters, parameterPlace, readBattlerTags, readParameters } from "./notes.js";
import { readSkills } from "./skills.js";
import { Statuses } from "./statuses.js";

/** The text of a file, by its path from the game's index.html, or `undefined` if there is none. */
export type ReadFile = (path: string) => string | undefined;

const OFF: Profile = { isOff: true, named: new Set() };

interface Brain {
  readonly source: Source;
  readonly loaded: LoadedBrain;
  readonly named: ReadonlySet<string>;
}

/** What the `do` and `each` of any rule in a file hold, under any difficulty or personality. */
function actionsNamed(data: unknown): string[] {
  if (Array.isArray(data)) return data.flatMap(actionsNamed);
  if (!isMap(data)) return [];
  return Object.entries(data).flatMap(([key, value]) =>
    key === "do" || key === "each" ? [value].flat().map(String) : actionsNamed(value),
  );
}

export class ProjectDatabase implements Database {
  readonly parameters: Parameters;
  readonly statuses: Statuses;
  readonly skills: Database["skills"];
  readonly game: MakerGame;
  /** The brain of those with none of their own. It is `undefined` if the plugin's parameters have a fault. */
  readonly brain: Brain | undefined;
  private readonly profiles = new Map<Entry, Profile>();
  private readonly brains = new Map<string, Brain | undefined>();

  constructor(
    readonly engine: Engine,
    typed: Readonly<Record<string, unknown>>,
    private readonly readFile: ReadFile,
    private readonly report: (faults: readonly Fault[]) => void,
  ) {
    const { values, faults } = readParameters(typed);
    report(faults);
    this.parameters = values;
    this.statuses = new Statuses(engine);
    this.skills = readSkills(engine, this.statuses, values.trustedFunctions, report);
    this.game = bind(this.skills, values.learn ?? false);
    const brain = this.brainNamed(values.brain ?? "rpg", parameterPlace("brain"));
    const isSound = brain && this.hasPersonality(brain, values.personality, parameterPlace("personality"));
    this.brain = isSound && faults.length === 0 ? brain : undefined;
  }

  readonly profileOf = (battler: Battler): Profile =>
    this.profile(battler.isActor() ? "Actor" : "Enemy", entryOf(battler));

  /** Finds every fault now, and not in the middle of a battle. */
  readAllNotes(): void {
    for (const enemy of rowsOf(this.engine.$dataEnemies)) this.profile("Enemy", enemy);
    for (const actor of rowsOf(this.engine.$dataActors)) this.profile("Actor", actor);
  }

  /** The skills that enemies have and Turnwise cannot judge, each with why. */
  unjudgedSkills(): string[] {
    const used = new Set(rowsOf(this.engine.$dataEnemies).flatMap(({ actions }) => actions.map((it) => it.skillId)));
    return this.skills.flatMap(({ data, id, unjudged }) => (unjudged && used.has(data.id) ? `${id}: ${unjudged}` : []));
  }

  /** Leaves a battler, and all of its kind, to the engine from now on. */
  giveUp(battler: Battler): void {
    this.profiles.set(entryOf(battler), OFF);
  }

  private profile(table: "Enemy" | "Actor", entry: Entry): Profile {
    const profile = this.profiles.get(entry) ?? this.readProfile(table, entry);
    this.profiles.set(entry, profile);
    return profile;
  }

  private readProfile(table: "Enemy" | "Actor", entry: Entry): Profile {
    const { values: tags, faults } = readBattlerTags(table, entry);
    this.report(faults);
    const place = notePlace(table, entry);
    const brain = tags.brain === undefined ? this.brain : this.brainNamed(tags.brain, place);
    if (!brain || !this.hasPersonality(brain, tags.personality, place)) return OFF;
    if (!this.brain || tags.off || faults.length > 0) return OFF;
    const wanted = tags.personality ?? (table === "Enemy" ? this.parameters.personality : undefined);
    return {
      isOff: false,
      isTagged: Object.keys(tags).length > 0,
      difficulty: tags.difficulty,
      share: tags.share,
      role: tags.role,
      personality: personalityOf(brain, wanted),
      brain: tags.brain === undefined ? undefined : brain.source,
      named: brain.named,
    };
  }

  private hasPersonality(brain: Brain, name: string | undefined, file: string): boolean {
    if (name === undefined || personalityOf(brain, name)) return true;
    this.report([{ file, message: unknownName("personality", name, brain.loaded.personalities) }]);
    return false;
  }

  /** `place` is where it was asked for. */
  private brainNamed(name: string, place: string): Brain | undefined {
    if (this.brains.has(name)) return this.brains.get(name);
    this.brains.set(name, undefined);
    const named = new Set<string>();
    try {
      const isStock = Object.hasOwn(rpgBrains, name);
      const source = isStock ? toSource(rpgBrains[name as keyof typeof rpgBrains]) : this.readBrain(name, named);
      if (isStock) for (const action of actionsNamed(source.data)) named.add(action);
      this.brains.set(name, { source, loaded: loadBrain(this.game, source), named });
    } catch (error) {
      this.report(error instanceof InputError ? error.faults : [{ file: place, message: (error as Error).message }]);
    }
    return this.brains.get(name);
  }

  private readBrain(name: string, named: Set<string>): Source {
    const typed = name.replace(/\\/g, "/").replace(/^(\.\/)?((data\/)?brains\/)?/, `${BRAIN_FOLDER}/`);
    if (typed.split("/").includes(".."))
      throw new Error(`a brain file must lie inside ${BRAIN_FOLDER}, unlike "${name}"`);
    const file = /\.(ya?ml|json)$/i.test(typed) ? typed : `${typed}.yaml`;
    const text = this.readFile(file);
    if (text === undefined && this.readFile(`${file}.txt`) !== undefined)
      throw new Error(`${file} was saved as ${file}.txt. Take ".txt" off its name`);
    if (text?.includes("\ufffd")) throw new Error(`${file} is not UTF-8 text. Save it with the encoding UTF-8`);
    if (text === undefined)
      throw new Error(`there is no file ${file}, and the stock brains are ${Object.keys(rpgBrains).join(", ")}`);
    const source = parseYaml(text, { file, resolve: (parent) => this.readBrain(parent, named) });
    for (const action of actionsNamed(source.data)) named.add(action);
    return source;
  }
}

function personalityOf({ loaded }: Brain, typed: string | undefined): string | undefined {
  return loaded.personalities.find((name) => name.toLowerCase() === typed?.toLowerCase());
}
