/** The parts of RPG Maker's engine and database that Turnwise uses. They are the same in MV and MZ unless marked. */

export interface Entry {
  readonly id: number;
  readonly name: string;
  readonly note?: string;
}

export interface Effect {
  readonly code: number;
  readonly dataId: number;
  readonly value1: number;
  readonly value2: number;
}

export interface Trait {
  readonly code: number;
  readonly dataId: number;
  readonly value: number;
}

export interface SkillData extends Entry {
  readonly scope: number;
  readonly stypeId: number;
  readonly hitType: number;
  readonly effects: readonly Effect[];
  readonly damage: {
    readonly type: number;
    readonly elementId: number;
    readonly formula: string;
    readonly variance: number;
  };
}

export interface StateData extends Entry {
  readonly restriction: number;
  readonly autoRemovalTiming: number;
  readonly minTurns: number;
  readonly maxTurns: number;
  readonly removeByDamage: boolean;
  readonly chanceByDamage: number;
  readonly traits: readonly Trait[];
}

/** A row of an enemy's "Action Patterns". */
export interface ActionPattern {
  readonly skillId: number;
  readonly rating: number;
  readonly conditionType: number;
  readonly conditionParam1: number;
}

export interface EnemyData extends Entry {
  readonly actions: readonly ActionPattern[];
  params: number[];
}

export interface EventCommand {
  readonly code: number;
  readonly parameters: readonly unknown[];
}

export interface TroopData extends Entry {
  readonly members: readonly { readonly enemyId: number }[];
  readonly pages: readonly { readonly list: readonly EventCommand[] }[];
}

type Stats = "hp" | "mhp" | "mp" | "mmp" | "tp" | "atk" | "def" | "mat" | "mdf" | "agi" | "luk" | "tgr" | "rec" | "grd";

export interface Battler extends Readonly<Record<Stats, number>> {
  readonly _stateTurns: Readonly<Record<number, number>>;
  name(): string;
  index(): number;
  isActor(): boolean;
  isAlive(): boolean;
  isHidden(): boolean;
  isConfused(): boolean;
  states(): StateData[];
  buff(param: number): number;
  stateRate(id: number): number;
  debuffRate(param: number): number;
  isStateResist(id: number): boolean;
  attackSkillId(): number;
  skillMpCost(skill: SkillData): number;
  skillTpCost(skill: SkillData): number;
  /** In MZ only. */
  turnCount(): number;
  numActions(): number;
  action(index: number): GameAction;
  result(): { used: boolean; hpDamage: number; addedStates: number[]; isHit(): boolean };
}

export interface Enemy extends Battler {
  enemy(): EnemyData;
  selectAllActions(patterns: ActionPattern[]): void;
}

export interface Actor extends Battler {
  actor(): Entry;
  skills(): SkillData[];
  makeActionList(): GameAction[];
  makeAutoBattleActions(): void;
}

export interface GameAction {
  subject(): Battler;
  item(): SkillData | null;
  setSubject(subject: Battler): void;
  setSkill(id: number): void;
  setTarget(index: number): void;
  numRepeats(): number;
  makeDamageValue(target: Battler, isCritical: boolean): number;
  itemHit(target: Battler): number;
  itemEva(target: Battler): number;
  itemCri(target: Battler): number;
  itemCnt(target: Battler): number;
  itemMrf(target: Battler): number;
  lukEffectRate(target: Battler): number;
  apply(target: Battler): void;
  applyGlobal(): void;
  evaluate(): number;
}

/** A table of the database. Its first row is empty, so that a row's place is its id. */
export type Table<Row> = readonly (Row | null)[];

/** The global object of a running game. */
export interface Engine {
  readonly Math: { random(): number };
  readonly $dataActors: Table<Entry>;
  readonly $dataEnemies: Table<EnemyData>;
  readonly $dataSkills: Table<SkillData>;
  readonly $dataStates: Table<StateData>;
  readonly $dataTroops: Table<TroopData>;
  readonly $dataCommonEvents: Table<Entry & { readonly list: readonly EventCommand[] }>;
  readonly $gameParty: { battleMembers(): Actor[] };
  readonly $gameTroop: { members(): Enemy[]; turnCount(): number };
  readonly $gameVariables: { value(id: number): unknown };
  readonly $gameSwitches: object;
  readonly $gameSystem: object;
  readonly $gameTemp: { isPlaytest?(): boolean } | null;
  /** `isTpb` is MZ's: whether battles are time-based. */
  readonly BattleManager: { isTpb?(): boolean; isInTurn?(): boolean };
  readonly Game_Action: { prototype: GameAction };
  readonly Game_Item: new (skill: SkillData) => object;
  readonly Game_Actor: { prototype: Actor };
  readonly Game_Enemy: { prototype: Enemy };
}

export const EFFECT = {
  recoverHp: 11,
  addState: 21,
  removeState: 22,
  addBuff: 31,
  addDebuff: 32,
  removeBuff: 33,
  removeDebuff: 34,
  commonEvent: 44,
} as const;

/** In the order of the engine's parameter ids. */
export const PARAMS = ["hp", "mp", "attack", "defense", "magic", "magicDefense", "agility", "luck"] as const;

export function rowsOf<Row>(table: Table<Row>): Row[] {
  return Array.from(table).filter((row) => row !== null && row !== undefined);
}

export function entryOf(battler: Battler): Entry {
  return battler.isActor() ? (battler as Actor).actor() : (battler as Enemy).enemy();
}

type Method = (...parameters: never[]) => unknown;

/** Wraps a method as plugins do, so that whatever was there before still runs, when `wrapper` calls `original`. */
export function extend<Owner extends Record<Name, Method>, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  wrapper: (
    self: Owner,
    original: () => ReturnType<Owner[Name]>,
    ...parameters: Parameters<Owner[Name]>
  ) => ReturnType<Owner[Name]>,
): void {
  // An inherited method is looked up at each call, since a later plugin may wrap it in the parent class.
  const own = Object.getOwnPropertyDescriptor(owner, name)?.value;
  owner[name] = function (this: Owner, ...parameters: Parameters<Owner[Name]>) {
    return wrapper(this, () => (own ?? Object.getPrototypeOf(owner)[name]).apply(this, parameters), ...parameters);
  } as unknown as Owner[Name];
}

/** Runs `work` with other dice in place of the game's. */
export function withDice<Result>(engine: Engine, dice: () => number, work: () => Result): Result {
  const { random } = engine.Math;
  engine.Math.random = dice;
  try {
    return work();
  } finally {
    engine.Math.random = random;
  }
}
