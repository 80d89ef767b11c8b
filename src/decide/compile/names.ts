/** What the names in an expression mean. A name reaches a declared fact, a param or a memory, and nothing else. */
import { unknownName } from "../../brain/nearest.js";
import type { Reader } from "../binding.js";
import { ACTION, CELL, type Column, ITEM, OPTION, TARGET, TURN, type ValueType } from "../columns/column.js";
import {
  cellValues,
  heldUnitFact,
  optionFact,
  selfFact,
  subjectFact,
  turnValue,
  unitsStanding,
  worldFact,
} from "../columns/readers.js";
import { type Frame, STANDINGS } from "../frame.js";
import type { FactKind } from "../game.js";
import type { ColumnBuilder } from "./builder.js";

/** The names that stand before a dot and are not units. */
export const NAMESPACES = ["action", "cell", "world", "params", "memory"];
export const RESERVED_NAMES = ["self", "target", "it", ...Object.keys(STANDINGS), ...NAMESPACES];

const SPELLINGS = new Map(
  Object.entries({ true: "true", yes: "true", false: "false", no: "false", null: "not x, to test that x is absent" }),
);

export class NameError extends Error {}

const itself: Reader = (subject) => subject;
const absent: Reader = () => undefined;

export class Names {
  /** The params that the brain reads. */
  readonly paramsRead = new Set<string>();
  /** The brain's plain functions, by the names under which a situation records their results. */
  readonly code = new Map<string, Column>();

  constructor(
    private readonly frame: Frame,
    private readonly builder: ColumnBuilder,
    /** With no game to check against, any fact may exist. */
    private readonly isOpen: boolean,
  ) {}

  /** A name with no dot, other than a `define`. */
  bare(name: string, defined: Iterable<string>): Column {
    const { table, binding } = this.frame;
    if (name === "self") return this.ofTurn(name, (frame) => frame.self, "unit");
    if (name === "target" || name === "it")
      return this.ofSubject(name, name === "it" ? ITEM : TARGET, table.units, itself, "unit");
    if (name === "action" || name === "cell") return this.dotted(name, "id");
    if (NAMESPACES.includes(name)) throw new NameError(`"${name}" needs a name after it, as in ${name}.something`);
    if (Object.hasOwn(STANDINGS, name)) {
      const standing = STANDINGS[name as keyof typeof STANDINGS];
      return this.ofTurn(name, (frame) => unitsStanding(frame, standing), "list");
    }
    const read = binding.facts.option.get(name) ?? (this.isOpen ? absent : undefined);
    if (read) return this.builder.make({ key: name, kernel: optionFact, setting: read, text: name }, OPTION);
    const spelling = SPELLINGS.get(name.toLowerCase());
    if (spelling) throw new NameError(`unknown name "${name}". Write ${spelling}`);
    const owners = { unit: ["self", "target"], action: ["action"], cell: ["cell"], world: ["world"] };
    const meant = Object.entries(owners).flatMap(([kind, roots]) =>
      binding.facts[kind as FactKind].has(name) ? roots : [],
    );
    if (this.frame.params.has(name)) meant.push("params");
    if (this.frame.memoryNames().includes(name)) meant.push("memory");
    if (meant.length > 0)
      throw new NameError(
        `unknown name "${name}". Did you mean ${meant.map((root) => `${root}.${name}`).join(" or ")}?`,
      );
    const message = unknownName("name", name, [...binding.facts.option.keys(), ...defined, ...RESERVED_NAMES]);
    throw new NameError(message.endsWith("?") ? message : `${message}. For text, write "${name}" in quotes`);
  }

  /** `root.name`, for a root that is `self`, `target`, `it` or one of the namespaces. */
  dotted(root: string, name: string): Column {
    const { frame, builder } = this;
    const { table } = frame;
    const text = `${root}.${name}`;
    switch (root) {
      case "self":
        return builder.make({ key: text, kernel: selfFact, setting: this.reader("unit", name), text }, TURN);
      case "world":
        return builder.make({ key: text, kernel: worldFact, setting: this.reader("world", name), text }, TURN);
      case "action": {
        const read: Reader = name === "id" ? (action) => frame.binding.idOfAction(action) : this.reader("action", name);
        return this.ofSubject(text, ACTION, table.actions, read);
      }
      case "cell": {
        const read = this.reader("cell", name);
        if (typeof read === "function") return this.ofSubject(text, CELL, table.cells, read);
        return builder.make({ key: text, kernel: cellValues, setting: read, text }, CELL);
      }
      case "params":
        if (!frame.params.has(name)) throw new NameError(unknownName("param", name, frame.params.keys()));
        this.paramsRead.add(name);
        return frame.binding.game.params
          ? this.ofTurn(text, () => frame.param(name))
          : builder.constant(frame.param(name));
      case "memory":
        if (!frame.memoryNames().includes(name)) throw new NameError(unknownName("memory", name, frame.memoryNames()));
        return this.ofTurn(text, () => frame.recall(name), frame.unitMemory.includes(name) ? "unit" : undefined);
      default:
        return this.ofSubject(text, root === "it" ? ITEM : TARGET, table.units, this.reader("unit", name));
    }
  }

  /** A fact of the unit that `holder` holds. */
  ofHeldUnit(holder: Column, name: string, text: string): Column {
    const recipe = { key: `.${name}`, kernel: heldUnitFact, setting: this.reader("unit", name), text };
    return this.builder.make(recipe, holder.reads, [holder]);
  }

  /** A plain function. Its result comes from the situation where one was recorded. */
  ofCode(run: Reader, place: string, scope: typeof TURN | typeof OPTION): Column {
    const { facts } = this.frame.binding;
    const text = `code at ${place}`;
    const name = this.code.has(text) ? `${text} (${this.code.size})` : text;
    const recorded = facts[scope === TURN ? "world" : "option"].get(name) as Reader | undefined;
    const column =
      scope === OPTION
        ? this.builder.make({ kernel: optionFact, setting: recorded ?? run, text }, OPTION)
        : this.ofTurn(name, (frame) => (recorded ? recorded(frame.state, frame.self) : run(frame.context)));
    this.code.set(name, column);
    return column;
  }

  private reader(kind: FactKind, name: string): Reader {
    const readers = this.frame.binding.facts[kind];
    if (!readers.has(name) && !this.isOpen) throw new NameError(unknownName(`${kind} fact`, name, readers.keys()));
    return (readers.get(name) ?? absent) as Reader;
  }

  private ofTurn(text: string, read: (frame: Frame) => unknown, type?: ValueType): Column {
    return this.builder.make({ key: text, kernel: turnValue, setting: read, text, type }, TURN);
  }

  private ofSubject(text: string, scope: number, subjects: unknown[], read: Reader, type?: ValueType): Column {
    return this.builder.make({ key: text, kernel: subjectFact, setting: { subjects, read }, text, type }, scope);
  }
}
