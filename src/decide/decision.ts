/** What an agent decided, and what carrying it out does to the unit's memory. */

import { type CompiledRule, entryName } from "./compile/program.js";
import type { Explanation } from "./explain/explanation.js";
import type { Line } from "./explain/speak.js";
import type { CellOf, GameOption, Id, TargetOf } from "./game.js";
import type { Held, Mind, Remembered, Standoff } from "./mind.js";

interface Reasons<Unit> {
  readonly unit: Unit;
  /** The rule that was taken; `null` for the fallback, and for nothing. */
  readonly rule: string | null;
  readonly score: number;
  readonly roll: number;
  readonly say: string | undefined;
  readonly line: Line | undefined;
  /** There if the decision was made with `explain`. */
  readonly explanation: Explanation | undefined;
}

export interface Chosen<Unit, Option extends GameOption> extends Reasons<Unit> {
  readonly option: Option;
  /** The option's place in the game's list. */
  readonly index: number;
  readonly action: Option["action"];
  readonly target: TargetOf<Unit, Option>;
  readonly cell: CellOf<Option>;
}

export interface Nothing<Unit> extends Reasons<Unit> {
  readonly option: undefined;
  readonly index: -1;
  readonly action: undefined;
  readonly target: undefined;
  readonly cell: undefined;
}

export type Decision<Unit = unknown, Option extends GameOption = GameOption<Unit>> =
  Chosen<Unit, Option> | Nothing<Unit>;

export class Verdict {
  readonly action: unknown;
  readonly target: unknown;
  readonly cell: unknown;
  rule: string | null;
  score = 0;
  say: string | undefined = undefined;
  line: Line | undefined = undefined;
  explanation: Explanation | undefined = undefined;

  // Private, so that a decision prints and serialises as the plain data that it is to its user.
  readonly #taken: CompiledRule | undefined;
  readonly #actionId: string | undefined;
  readonly #gameTurn: Id | undefined;
  #extras: Extras | undefined = undefined;
  #countedIn: Mind | undefined = undefined;

  constructor(
    readonly unit: unknown,
    readonly option: GameOption | undefined,
    readonly index: number,
    readonly roll: number,
    taken: CompiledRule | undefined,
    actionId: string | undefined,
    gameTurn: Id | undefined,
  ) {
    this.action = option?.action;
    this.target = option?.target;
    this.cell = option?.cell;
    this.rule = taken ? taken.name : null;
    this.#taken = taken;
    this.#actionId = actionId;
    this.#gameTurn = gameTurn;
  }

  get extras(): Extras {
    this.#extras ??= {};
    return this.#extras;
  }

  /** Returns false if it has been counted already, as a kept decision was when it was first made. */
  applyTo(mind: Mind, targetKey: unknown): boolean {
    const rule = this.#taken;
    const actionId = this.#actionId;
    const extras = this.#extras;
    if (extras?.isKept || this.#countedIn === mind) return false;
    this.#countedIn = mind;
    mind.turns = mind.turnAt(this.#gameTurn);
    mind.gameTurn = this.#gameTurn;
    mind.held = extras?.held;
    mind.standoff = extras?.standoff;
    if (actionId === undefined) return true;
    mind.lastAction = actionId;
    mind.lastTarget = targetKey;
    if (this.line) mind.lastLine = this.line.key;
    if (rule?.isRationed) mind.use(entryName(rule, actionId), rule.model.cooldown ?? 0);
    if (rule?.isCycled) mind.cycle = new Map(mind.cycle).set(String(rule.rank), rule.name);
    if (extras?.writes) for (const [name, value] of extras.writes) mind.remember(name, value);
    return true;
  }
}

/** What few decisions need. */
interface Extras {
  writes?: readonly (readonly [name: string, value: Remembered])[];
  held?: Held;
  standoff?: Standoff;
  isKept?: boolean;
}
