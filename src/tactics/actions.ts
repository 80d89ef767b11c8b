/** A game's actions: checked once, with their defaults filled in, and then read for each shot. */
import { refuseUnknownKeys, unknownName } from "../brain/nearest.js";
import type { Blows } from "../forecast/index.js";
import { refuse } from "../grid/checks.js";
import { ACTION_KINDS, type ByShot, MOVE, type Shot, type ShotOutcome, type TacticsAction } from "./rules.js";

const NUMBER = ["number", "function"];
const FLAG = ["boolean", "function"];

/** The types that each key of an action may have. */
const ACTION_KEYS = {
  kind: ["string"],
  range: NUMBER,
  minRange: NUMBER,
  idealRange: NUMBER,
  needsSight: ["boolean"],
  ready: FLAG,
  tags: ["object"],
  amount: NUMBER,
  chance: NUMBER,
  strikes: NUMBER,
  criticalChance: NUMBER,
  criticalAmount: NUMBER,
  drain: NUMBER,
  slowsTo: NUMBER,
  firstStrike: FLAG,
  inARow: NUMBER,
  rounds: NUMBER,
  scalesWithHp: FLAG,
  outcomes: ["function"],
  status: NUMBER,
  push: NUMBER,
  collision: NUMBER,
  radius: ["number"],
  area: ["function"],
  aimsAt: ["string"],
  sparesFriends: ["boolean"],
  moveBefore: NUMBER,
  moveAfter: NUMBER,
  cost: NUMBER,
  uses: NUMBER,
  price: NUMBER,
} satisfies Record<keyof TacticsAction<unknown, unknown>, string[]>;

const RARE_KEYS = ["criticalChance", "drain", "slowsTo", "firstStrike", "inARow", "rounds", "scalesWithHp"] as const;
const SIDE_EFFECTS = ["outcomes", "status", "push", "uses", "price"] as const;
const AIMS = ["unit", "cell"];
const MOST_STRIKES = 1000;

type Key = keyof typeof ACTION_KEYS;
type Limit = readonly [expected: string, holds: (value: number) => boolean];

const whole = (least: number): Limit => [
  `a whole number from ${least} to ${MOST_STRIKES}`,
  (value) => Number.isInteger(value) && value >= least && value <= MOST_STRIKES,
];
const ANY: Limit = ["a number", (value) => !Number.isNaN(value)];
const AMOUNT: Limit = ["0 or more", (value) => value >= 0];
const CHANCE: Limit = ["from 0 to 1", (value) => value >= 0 && value <= 1];

const LIMITS = {
  range: AMOUNT,
  minRange: AMOUNT,
  idealRange: AMOUNT,
  amount: ANY,
  chance: CHANCE,
  strikes: whole(0),
  criticalChance: CHANCE,
  criticalAmount: ANY,
  drain: ANY,
  slowsTo: AMOUNT,
  inARow: whole(1),
  rounds: whole(1),
  status: ["a share of the target's worth, from -1 to 1", (value) => Math.abs(value) <= 1],
  push: whole(-MOST_STRIKES),
  collision: AMOUNT,
  radius: AMOUNT,
  moveBefore: AMOUNT,
  moveAfter: AMOUNT,
  cost: AMOUNT,
  uses: AMOUNT,
  price: AMOUNT,
} satisfies Partial<Record<Key, Limit>>;

export type NumberKey = keyof typeof LIMITS;
type Defaulted = "kind" | "minRange" | "idealRange" | "needsSight" | "ready" | "chance" | "strikes" | "radius" | "tags";

export interface Action<State, Unit>
  extends Omit<TacticsAction<State, Unit>, Defaulted>,
    Required<Pick<TacticsAction<State, Unit>, Defaulted>> {
  readonly id: string;
  readonly isArea: boolean;
  /** An attack that does nothing but take HP from one foe, for free. */
  readonly isPlain: boolean;
  /** Whether it has any of the keys of `Blows` that most games never use. */
  readonly isIntricate: boolean;
}

/** Checks that some keys of an object are there, and have one of these types. */
export function demand(owner: string, settings: object, names: readonly string[], types: readonly string[]): void {
  for (const name of names) {
    if (!types.includes(typeof (settings as Record<string, unknown> | undefined)?.[name]))
      throw new TypeError(`${owner} needs "${name}": a ${types.join(" or a ")}.`);
  }
}

/** Checks the types of those keys that are given. */
export function checkTypes(owner: string, settings: object, types: Readonly<Record<string, readonly string[]>>): void {
  for (const [name, value] of Object.entries(settings))
    if (value !== undefined && Object.hasOwn(types, name)) demand(owner, settings, [name], types[name]);
}

/** A value that the game gave for a key of an action, if it makes sense there. */
export function checked({ id }: { readonly id: string }, key: NumberKey, value: number): number {
  const [expected, holds] = LIMITS[key];
  return typeof value === "number" && holds(value) ? value : refuse(`The ${key} of "${id}"`, expected, value);
}

function readAction<State, Unit>(id: string, given: TacticsAction<State, Unit>): Action<State, Unit> {
  const owner = `The action "${id}"`;
  if (id === MOVE) throw new TypeError(`"${MOVE}" is the kit's own action. Give yours another name.`);
  demand(owner, given, ["range", "amount"], NUMBER);
  refuseUnknownKeys(`the action "${id}"`, given, Object.keys(ACTION_KEYS));
  checkTypes(owner, given, ACTION_KEYS);
  for (const key of Object.keys(LIMITS) as NumberKey[]) {
    const value = given[key];
    if (typeof value === "number") checked({ id }, key, value);
  }
  const hasPattern = given.area !== undefined || given.aimsAt === "cell";
  const { kind = hasPattern ? "blast" : "attack", aimsAt = "unit", range, tags = [] } = given;
  if (!ACTION_KINDS.includes(kind))
    throw new TypeError(`In the action "${id}": ${unknownName("kind", kind, ACTION_KINDS)}`);
  if (!AIMS.includes(aimsAt)) throw new TypeError(`In the action "${id}": ${unknownName("aimsAt", aimsAt, AIMS)}`);
  if (id !== kind && ACTION_KINDS.some((name) => name === id))
    throw new TypeError(`${owner} needs kind: "${id}", or another name.`);
  if (hasPattern && kind === "attack") throw new TypeError(`${owner} covers an area, so it needs kind: "blast".`);
  if (given.area && given.radius !== undefined) throw new TypeError(`${owner} may have "area" or "radius", not both.`);
  // Every action has every key, in one order, so that all have one shape.
  const all = Object.fromEntries(Object.keys(ACTION_KEYS).map((key) => [key, given[key as Key]])) as typeof given &
    Record<string, never>;
  const { minRange = 0, idealRange = range, needsSight = true, ready = true, chance = 1, strikes = 1 } = given;
  return {
    ...all,
    ...{ id, kind, aimsAt, minRange, idealRange, needsSight, ready, chance, strikes },
    radius: given.radius ?? 1,
    tags: [kind, ...tags],
    isArea: kind === "blast" || (kind === "heal" && (hasPattern || given.radius !== undefined)),
    isPlain: kind === "attack" && [...RARE_KEYS, ...SIDE_EFFECTS].every((key) => given[key] === undefined),
    isIntricate: RARE_KEYS.some((key) => given[key] !== undefined),
  };
}

export function readActions<State, Unit>(
  actions: Readonly<Record<string, TacticsAction<State, Unit>>>,
): Action<State, Unit>[] {
  if (Array.isArray(actions)) throw new TypeError('Give "actions" by id, as in { rifle: { range: 8, amount: 3 } }.');
  return Object.entries(actions).map(([id, action]) => readAction(id, action));
}

function settingFor<State, Unit, Value extends number | boolean | undefined>(
  setting: ByShot<State, Unit, Value>,
  shot: Shot<State, Unit>,
): Value {
  return typeof setting === "function" ? setting(shot) : setting;
}

type ShotKey = "criticalChance" | "criticalAmount" | "drain" | "slowsTo" | "inARow" | "rounds";

/** One of an action's rarer numbers for a shot. */
export function numberFor<State, Unit>(
  action: Action<State, Unit>,
  key: ShotKey | "status" | "push" | "collision",
  shot: Shot<State, Unit>,
  otherwise: number,
): number {
  const value = settingFor(action[key], shot);
  return value === undefined && (key === "slowsTo" || action[key] === undefined)
    ? otherwise
    : checked(action, key, value as number);
}

/** The part of `readBlows` that matters where nobody strikes back. It leaves the rest of `blows` as it was. */
export function readHits<State, Unit>(action: Action<State, Unit>, shot: Shot<State, Unit>, blows: Blows): Blows {
  const amount = typeof action.amount === "function" ? action.amount(shot) : action.amount;
  const chance = typeof action.chance === "function" ? action.chance(shot) : action.chance;
  if (!(chance >= 0 && chance <= 1)) checked(action, "chance", chance);
  if (!(amount >= 0)) checked(action, "amount", amount);
  const sign = action.kind === "heal" ? -1 : 1;
  blows.amount = sign * amount;
  blows.chance = chance;
  blows.strikes =
    typeof action.strikes === "function" ? checked(action, "strikes", action.strikes(shot)) : action.strikes;
  const { isIntricate } = action;
  blows.criticalChance = isIntricate ? numberFor(action, "criticalChance", shot, 0) : 0;
  blows.criticalAmount = blows.criticalChance > 0 ? sign * numberFor(action, "criticalAmount", shot, 2 * amount) : 0;
  blows.rounds = isIntricate ? numberFor(action, "rounds", shot, 1) : 1;
  return blows;
}

/** Fills in `blows` with what an action does in one shot. A heal's amount is below 0 there. */
export function readBlows<State, Unit>(action: Action<State, Unit>, shot: Shot<State, Unit>, blows: Blows): Blows {
  readHits(action, shot, blows);
  const { isIntricate } = action;
  blows.drain = isIntricate ? numberFor(action, "drain", shot, 0) : 0;
  blows.slowsTo = isIntricate ? numberFor(action, "slowsTo", shot, -1) : -1;
  blows.inARow = isIntricate ? numberFor(action, "inARow", shot, 1) : 1;
  blows.firstStrike = isIntricate && Boolean(settingFor(action.firstStrike, shot));
  blows.scalesWithHp = isIntricate && Boolean(settingFor(action.scalesWithHp, shot));
  return blows;
}

/** The HP that blows can be expected to take in one round, if nobody falls. */
export function expectedDamage({ amount, chance, strikes, criticalChance, criticalAmount }: Blows): number {
  if (chance * strikes === 0) return 0;
  return (
    chance * strikes * (criticalChance > 0 ? amount * (1 - criticalChance) + criticalAmount * criticalChance : amount)
  );
}

/** That at least one of the blows lands. */
export function hitChanceOf({ chance, strikes }: Blows): number {
  let missChance = 1;
  for (let blow = 0; blow < strikes; blow++) missChance *= 1 - chance;
  return 1 - missChance;
}

export function readOutcomes<State, Unit>(
  action: Action<State, Unit>,
  shot: Shot<State, Unit>,
): readonly ShotOutcome[] | undefined {
  const outcomes = action.outcomes?.(shot);
  if (outcomes === undefined) return undefined;
  const place = `the outcomes of "${action.id}"`;
  if (!Array.isArray(outcomes)) refuse(`The outcomes of "${action.id}"`, "a list", outcomes);
  let total = 0;
  for (const { chance, damage, damageTaken = 0 } of outcomes) {
    if (!(chance >= 0)) refuse(`Each chance in ${place}`, "from 0 to 1", chance);
    for (const hp of [damage, damageTaken])
      if (typeof hp !== "number" || Number.isNaN(hp)) refuse(`Each damage in ${place}`, "a number", hp);
    total += chance;
  }
  return total <= 1 + 1e-6 ? outcomes : refuse(`The sum of the chances in ${place}`, "at most 1", total);
}
