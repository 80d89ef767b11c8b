/** What an agent decided, and what carrying it out does to the unit's memory. */
import type { Explanation, Line } from "./explain/explanation.js";
import type { CellOf, GameOption, Id, TargetOf } from "./game.js";
import { type Held, isSideLimited, type Memories, type Memory, type Remembered, type Standoff } from "./memory.js";
import { entryName, type ProgramRule } from "./program.js";

interface Reasons<Unit> {
  readonly unit: Unit;
  /** The rule that was taken; `null` for the fallback, and for nothing. */
  readonly rule: string | null;
  /** That rule's rank, or else −Infinity. */
  readonly rank: number;
  readonly score: number;
  readonly roll: number;
  readonly say: string | undefined;
  readonly line: Line | undefined;
  /** There if the decision was made with `explain`. */
  readonly explanation: Explanation | undefined;
}

export interface Chosen<Unit, Option extends GameOption> extends Reasons<Unit> {
  readonly option: Option;
  /** The option's place in the game's list. With `targetsOf`, read it before the state changes: it may have to ask. */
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

export type Write = readonly [name: string, value: Remembered, isShared: boolean | undefined];

/** What few decisions need. */
interface Extras {
  writes?: readonly Write[];
  /** The unit's side and its turn, for a brain that shares memory. */
  side?: { readonly team: unknown; readonly turn: number };
  /** What the unit is to do next, and the intent that this decision gives again. */
  intent?: Held;
  keeps?: Held;
  held?: Held;
  standoff?: Standoff;
  unnamedRules?: Memory["unnamedRules"];
  /** It is an earlier decision, given again. */
  isKept?: boolean;
  countIndex?(): number;
}

const COUNTED_INDEX = {
  enumerable: true,
  get(this: AgentDecision): number | undefined {
    return this.extras.countIndex?.();
  },
};

/** A `Decision` as the engine sees it. */
export class AgentDecision {
  readonly action: unknown;
  readonly target: unknown;
  readonly cell: unknown;
  rule: string | null;
  score = 0;
  say: string | undefined = undefined;
  line: Line | undefined = undefined;
  explanation: Explanation | undefined = undefined;
  declare index: number;

  // Private, so that a decision prints and serialises as the plain data that it is to its user.
  readonly #taken: ProgramRule | undefined;
  readonly #actionId: string | undefined;
  readonly #gameTurn: Id | undefined;
  #extras: Extras | undefined = undefined;
  #countedIn: Memory | undefined = undefined;

  constructor(
    readonly unit: unknown,
    readonly option: GameOption | undefined,
    readonly roll: number,
    taken: ProgramRule | undefined,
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

  get rank(): number {
    return this.#taken?.rank ?? -Infinity;
  }

  get extras(): Extras {
    this.#extras ??= {};
    return this.#extras;
  }

  /** Makes `index` a getter. Decisions share it, since an object with a getter of its own is slow in every way. */
  countIndexLater(count: () => number): void {
    this.extras.countIndex = count;
    Object.defineProperty(this, "index", COUNTED_INDEX);
  }

  /** Returns false if it has been counted already, as a kept decision was when it was first made. */
  applyTo(memory: Memory, targetKey: unknown, memories: Memories): boolean {
    const rule = this.#taken;
    const actionId = this.#actionId;
    const extras = this.#extras;
    if (extras?.keeps && extras.keeps === memory.intent) {
      memory.intent = extras.intent;
      memory.lastTarget = targetKey;
    }
    if (extras?.isKept || this.#countedIn === memory) return false;
    this.#countedIn = memory;
    memory.turns = memory.turnAt(this.#gameTurn);
    memory.gameTurn = this.#gameTurn;
    memory.held = extras?.held;
    memory.standoff = extras?.standoff;
    memory.intent = extras?.intent;
    const { streak } = memory;
    memory.streak = undefined;
    const side = extras?.side ? memories.openSide(extras.side.team) : memory;
    if (extras?.side) {
      side.turns = memory.sideTurn = Math.max(extras.side.turn, side.turns);
      side.gameTurn = this.#gameTurn;
    }
    if (actionId === undefined) return true;
    memory.lastAction = actionId;
    memory.lastTarget = targetKey;
    if (this.line) memory.lastLine = this.line.key;
    if (rule?.isLimited) {
      const entry = entryName(rule, actionId);
      memory.use(entry, rule.model.cooldown ?? 0);
      if (isSideLimited(rule.model)) side.use(entry, 0);
      if (rule.model.limit?.inARow) memory.streak = { entry, count: streak?.entry === entry ? streak.count + 1 : 1 };
    }
    if (rule?.isCycled) memory.cycle = new Map(memory.cycle).set(String(rule.rank), rule.name);
    if (extras?.unnamedRules) memory.unnamedRules = extras.unnamedRules;
    if (extras?.writes)
      for (const [name, value, isShared] of extras.writes) (isShared ? side : memory).remember(name, value);
    return true;
  }
}
