/** A game as the engine reads it: types erased, and the reserved facts filled in with their defaults. */
import type { AnyGame, FactKind, Id } from "./game.js";
import { agrees, isObject, plainId } from "./likeness.js";

export type Reader = (subject: unknown, state?: unknown, self?: unknown) => unknown;

interface Plain {
  readonly id?: Id;
  readonly name?: string;
  readonly team?: unknown;
  readonly alive?: boolean;
  readonly tags?: readonly string[];
}

const NO_TAGS: readonly string[] = [];

/** The value of a field that is read by default. A method of that name would pass for a value that everyone shares. */
function unlessMethod<Value>(value: Value, name: string): Value {
  if (typeof value !== "function") return value;
  throw new TypeError(`"${name}" is a method, where a field was expected. Add the fact ${name}: (it) => it.${name}()`);
}

export class Binding {
  readonly facts: Readonly<Record<FactKind, ReadonlyMap<string, unknown>>>;
  readonly unitId: Reader;
  readonly unitName: Reader;
  readonly team: Reader;
  readonly alive: Reader;
  readonly actionId: Reader;
  readonly actionTags: Reader;
  readonly cellId: Reader;
  readonly cellName: Reader | undefined;

  constructor(readonly game: AnyGame) {
    const { unit = {}, action = {}, cell = {}, world = {}, option = {} } = game.facts ?? {};
    // The defaults are written out one by one, because each function is compiled for the objects that it has met.
    this.unitId = unit.id ?? ((it) => (isObject(it) ? unlessMethod((it as Plain).id, "id") : it));
    this.unitName =
      unit.name ?? ((it, state, self) => unlessMethod((it as Plain).name, "name") ?? this.unitId(it, state, self));
    this.team = unit.team ?? ((it) => unlessMethod((it as Plain).team, "team"));
    this.alive = unit.alive ?? ((it) => unlessMethod((it as Plain).alive, "alive") ?? true);
    this.actionId = action.id ?? ((it) => (isObject(it) ? ((it as Plain).id ?? (it as Plain).name) : it));
    this.actionTags = action.tags ?? ((it) => (it as Plain).tags ?? NO_TAGS);
    this.cellId = (cell.id as Reader | undefined) ?? plainId;
    this.cellName = typeof cell.name === "function" ? (cell.name as Reader) : undefined;
    const actionName: Reader = (it, state, self) => (it as Plain).name ?? this.actionId(it, state, self);
    const table = (readers: object): Map<string, unknown> => new Map(Object.entries(readers));
    this.facts = {
      unit: table({ id: this.unitId, name: this.unitName, team: this.team, alive: this.alive, ...unit }),
      action: table({ id: this.actionId, name: actionName, tags: this.actionTags, ...action }),
      cell: table({ id: this.cellId, ...cell }),
      world: table(world),
      option: table(option),
    };
  }

  /** What memory knows a unit by: its id or, failing that, the unit itself. */
  keyOf(unit: unknown): unknown {
    return this.unitId(unit) ?? unit;
  }

  /** The one of `units` that is `unit`, or its copy in another state. */
  findAmong<Unit>(units: readonly Unit[], unit: unknown): Unit | undefined {
    const key = this.keyOf(unit);
    for (const other of units) if (this.keyOf(other) === key) return other;
    return undefined;
  }

  /** For two cells with one id. An `x` and a `y` alone do not make them one if another field differs. */
  isSameCell(a: unknown, b: unknown): boolean {
    if (a === b || this.cellId !== plainId || (a as Plain).id !== undefined) return true;
    return agrees(a as object, b as object) && agrees(b as object, a as object);
  }

  idOfAction(action: unknown): string {
    const id = action === undefined || action === null ? undefined : this.actionId(action);
    if (typeof id === "string") return id;
    if (typeof id === "number") return String(id);
    throw new TypeError(
      'Every option needs an "action": an id, or an object with an "id". For others, add the action fact "id".',
    );
  }

  tagsOf(action: unknown): readonly string[] {
    const tags = this.actionTags(action) ?? NO_TAGS;
    if (Array.isArray(tags)) return tags;
    throw new TypeError(`The tags of the action "${this.idOfAction(action)}" must be a list.`);
  }

  /** The ids and tags that a brain may name, if the game lists its actions. */
  vocabulary(): Set<string> | undefined {
    const { actions, tags = [] } = this.game;
    return (
      actions && new Set([...actions.flatMap((action) => [this.idOfAction(action), ...this.tagsOf(action)]), ...tags])
    );
  }
}
