/** A game as the engine reads it: types erased, and the reserved facts filled in with their defaults. */
import { showValue } from "../brain/shape.js";
import type { AnyGame, FactKind, Id } from "./game.js";
import { agrees, isSameValue, plainId } from "./identity.js";
import { type ByAction, byActionOf } from "./listing.js";

export type Reader = (subject: unknown, state?: unknown, self?: unknown) => unknown;

interface Plain {
  readonly id?: Id;
  readonly name?: string;
  readonly team?: unknown;
  readonly alive?: boolean;
  readonly tags?: readonly string[];
}

const NO_TAGS: readonly string[] = [];

/** For a field that is read by default. A method of that name would pass for a value that everyone shares. */
function refuseMethod(name: string): never {
  throw new TypeError(`"${name}" is a method, where a field was expected. Add the fact ${name}: (it) => it.${name}()`);
}

// The defaults are written out one by one, because each function is compiled for the objects that it has met.
const FIELDS = {
  id(it: unknown): unknown {
    const id = typeof it === "object" && it !== null ? (it as Plain).id : it;
    return typeof id === "function" ? refuseMethod("id") : id;
  },
  idField: ({ id }: Plain): unknown => id,
  name: ({ name }: Plain): unknown => (typeof name === "function" ? refuseMethod("name") : name),
  team: ({ team }: Plain): unknown => (typeof team === "function" ? refuseMethod("team") : team),
  alive: ({ alive }: Plain): unknown => (typeof alive === "function" ? refuseMethod("alive") : (alive ?? true)),
  actionId: (it: Plain): unknown => it.id ?? (typeof it === "object" ? it.name : it),
  tags: ({ tags }: Plain): unknown => tags,
} as Record<"id" | "idField" | "name" | "team" | "alive" | "actionId" | "tags", Reader>;

/** For the readers that battles and tools call too. A promise would pass for true, or for a team of its own. */
function refusingPromises(read: Reader, name: string): Reader {
  return (unit, state, self) => {
    const found = read(unit, state, self);
    if (found instanceof Promise)
      throw new TypeError(`The unit fact "${name}" is a promise. A reader cannot be async.`);
    return found;
  };
}

export class Binding {
  readonly game: AnyGame;
  /** With no game to check a brain against, any fact may exist. */
  readonly isOpen: boolean;
  readonly byAction: ByAction | undefined;
  readonly facts: Readonly<Record<FactKind, ReadonlyMap<string, unknown>>>;
  readonly unitId: Reader;
  /** As `unitId`, for units that are objects with plain ids, and with no checks. */
  readonly idField: Reader;
  readonly unitName: Reader;
  readonly team: Reader;
  readonly alive: Reader;
  readonly actionId: Reader;
  readonly actionTags: Reader;
  readonly cellId: Reader;
  readonly cellName: Reader | undefined;

  constructor(game: AnyGame | undefined) {
    this.game = game ?? { options: () => [] };
    this.isOpen = !game;
    this.byAction = byActionOf(this.game);
    const { unit = {}, action = {}, cell = {}, world = {}, option = {} } = game?.facts ?? {};
    const { team = FIELDS.team, alive = FIELDS.alive } = unit;
    this.unitId = unit.id ?? FIELDS.id;
    this.idField = unit.id ?? FIELDS.idField;
    this.unitName = unit.name ?? ((it, state, self) => FIELDS.name(it) ?? this.unitId(it, state, self));
    this.team = refusingPromises(team, "team");
    this.alive = refusingPromises(alive, "alive");
    this.actionId = action.id ?? FIELDS.actionId;
    this.actionTags = action.tags ?? FIELDS.tags;
    this.cellId = (cell.id as Reader | undefined) ?? plainId;
    this.cellName = typeof cell.name === "function" ? (cell.name as Reader) : undefined;
    const actionName: Reader = (it, state, self) => (it as Plain).name ?? this.actionId(it, state, self);
    const table = (readers: object): Map<string, unknown> => new Map(Object.entries(readers));
    this.facts = {
      unit: table({ id: this.unitId, name: this.unitName, team, alive, ...unit }),
      action: table({ id: this.actionId, name: actionName, tags: (it: unknown) => this.tagsOf(it), ...action }),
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
    for (const other of units) if (isSameValue(this.keyOf(other), key)) return other;
    return undefined;
  }

  /** For two cells with one id. An `x` and a `y` alone do not make them one if another field differs. */
  isSameCell(a: unknown, b: unknown): boolean {
    if (a === b || this.cellId !== plainId || (a as Plain).id !== undefined) return true;
    return agrees(a as object, b as object) && agrees(b as object, a as object);
  }

  /** What the game calls this turn. It is kept in a save, so it must be text or a number. */
  turnOf(state: unknown, self: unknown): Id | undefined {
    const turn: unknown = this.game.turn?.(state, self);
    if (turn === undefined || typeof turn === "string" || Number.isFinite(turn)) return turn as Id | undefined;
    throw new TypeError(`The game's "turn" must return text or a number, not ${showValue(turn)}.`);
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
