/** What the names in an expression mean. A name reaches a declared fact, a param or a memory, and nothing else. */
import type { Target } from "../../brain/brain.js";
import { unknownName } from "../../brain/nearest.js";
import type { Reader } from "../binding.js";
import type { CellValues, FactKind } from "../game.js";
import { isSameTeam } from "../identity.js";
import { type Node, type Program, SCOPE, type ValueType } from "../program.js";
import type { NodeBuilder } from "./nodes.js";

/** Each list of units, with the `target` that its units would pass. */
const LISTS = new Map<string, Target | undefined>(
  Object.entries({ units: undefined, allies: "ally", foes: "foe", fallen: "fallen" } as const),
);
/** The names that stand before a dot and are not units. */
export const NAMESPACES = ["action", "cell", "world", "params", "memory"];
export const RESERVED_NAMES = ["self", "target", "it", ...LISTS.keys(), ...NAMESPACES];

const SPELLINGS = new Map(
  Object.entries({ true: "true", yes: "true", false: "false", no: "false", null: "not x, to test that x is absent" }),
);

export class NameError extends Error {}

const UNITS = ["self", "target", "it"] as const;

type Own = "self" | "target" | "it" | "action" | "cell";

const absent: Reader = () => undefined;
const isAbsent = (unit: unknown): boolean => unit === undefined;
const isSameUnit = (a: unknown, b: unknown): boolean => a === b;
const valueAt = (values: unknown, cell: unknown): unknown => (values as ArrayLike<number>)[cell as number];

function isOtherTeam(own: unknown, theirs: unknown): boolean {
  if (own === undefined) throw new Error('telling allies from foes needs the unit fact "team"');
  return !isSameTeam(own, theirs);
}

export class Names {
  private readonly isHostile: Reader;

  constructor(
    private readonly program: Pick<Program, "binding" | "params" | "model" | "memory" | "unitMemory" | "contents">,
    private readonly builder: NodeBuilder,
  ) {
    this.isHostile = (other, state, self) => program.binding.game.hostile?.(self, other, state);
  }

  isOptionFact(name: string): boolean {
    return this.program.binding.facts.option.has(name);
  }

  /** A name with no dot, other than a `define`. `wanted` is the type that its place calls for. */
  bare(name: string, defined: Iterable<string>, wanted: ValueType): Node {
    const { binding, params, memory } = this.program;
    const unit = UNITS.find((it) => it === name);
    if (unit) return this.subject(unit);
    if (name === "action" || name === "cell") return this.dotted(name, "id");
    if (NAMESPACES.includes(name)) throw new NameError(`"${name}" needs a name after it, as in ${name}.something`);
    if (LISTS.has(name)) {
      const test = this.isOnSide("it", LISTS.get(name));
      return this.builder.make({ kind: "units", key: name, text: name, type: "list", scope: SCOPE.turn }, [test]);
    }
    const read = binding.facts.option.get(name) ?? (binding.isOpen ? absent : undefined);
    if (read) return this.read("context", read as Reader, name, "option");
    const spelling = SPELLINGS.get(name.toLowerCase());
    if (spelling) throw new NameError(`unknown name "${name}". Write ${spelling}`);
    const owners = { unit: ["self", "target"], action: ["action"], cell: ["cell"], world: ["world"] };
    const meant = Object.entries(owners).flatMap(([kind, roots]) =>
      binding.facts[kind as FactKind].has(name) ? roots : [],
    );
    if (params.includes(name)) meant.push("params");
    if (memory.has(name)) meant.push("memory");
    if (meant.length > 0)
      throw new NameError(
        `unknown name "${name}". Did you mean ${meant.map((root) => `${root}.${name}`).join(" or ")}?`,
      );
    const message = unknownName("name", name, [...binding.facts.option.keys(), ...defined, ...RESERVED_NAMES]);
    if (message.endsWith("?")) throw new NameError(message);
    if (wanted === "number") throw new NameError(`a number is needed here, but found the ${message}`);
    throw new NameError(wanted === "unknown" ? `${message}. For text, write "${name}" in quotes` : message);
  }

  /** `root.name`, for a root that is `self`, `target`, `it` or one of the namespaces. */
  dotted(root: string, name: string): Node {
    const { builder } = this;
    const { binding, params, memory, contents } = this.program;
    const text = `${root}.${name}`;
    switch (root) {
      case "world":
        return this.read("world", this.reader("world", name), text, "turn");
      case "action":
        return this.read("fact", name === "id" ? (it) => binding.idOfAction(it) : this.reader(root, name), text, root);
      case "cell": {
        const read: Reader | CellValues<unknown, unknown> = this.reader(root, name);
        return typeof read === "function" ? this.read("fact", read, text, root) : this.ofAllCells(read, text);
      }
      case "params":
        if (!params.includes(name)) throw new NameError(unknownName("param", name, params));
        contents.paramsRead.add(name);
        return builder.make({ kind: "param", is: params.indexOf(name), key: text, text, type: "number" });
      case "memory":
        if (!memory.has(name)) throw new NameError(unknownName("memory", name, memory.keys()));
        if (this.isPerTarget(name)) throw new NameError(`"${name}" is kept about each target. Write target.${name}`);
        return this.recall(name, text);
      default:
        if (this.isPerTarget(name)) return this.recall(name, text, this.subject(root as Own));
        return this.read("fact", this.reader("unit", name), text, root as Own);
    }
  }

  /** A fact of the unit that `holder` holds. */
  ofHeldUnit(holder: Node, name: string, text: string): Node {
    if (this.isPerTarget(name)) return this.recall(name, text, holder);
    const is = this.reader("unit", name);
    return this.builder.make({ kind: "fact", is, key: `.${name}`, text, subject: "held" }, [holder]);
  }

  /** A plain function. Its result comes from the situation where one was recorded. */
  ofCode(run: Reader, place: string, subject: "turn" | "option"): Node {
    const { binding, contents } = this.program;
    const text = `code at ${place}`;
    const name = contents.code.has(text) ? `${text} (${contents.code.size})` : text;
    const recorded = binding.facts[subject === "turn" ? "world" : "option"].get(name) as Reader | undefined;
    const node = this.read(recorded && subject === "turn" ? "world" : "context", recorded ?? run, name, subject);
    contents.code.set(name, node);
    return node;
  }

  /** Whether a unit is there. It may be the entity number 0. */
  exists(unit: Node, text: string): Node {
    return this.builder.logic("not", [this.test(isAbsent, "absent", [unit])], text);
  }

  /** The test that a rule's `target` stands for. With none, any living unit passes, and so does no unit. */
  isOnSide(root: "target" | "it", side: Target | undefined): Node {
    const logic = (kind: "and" | "or" | "not", ...inputs: Node[]): Node =>
      this.builder.logic(kind, inputs, root, false);
    const whole = (kind: "and" | "or", ...inputs: Node[]): Node => this.builder.logic(kind, inputs, root, true);
    const unit = this.subject(root);
    const alive = this.dotted(root, "alive");
    if (side === undefined) return whole("or", alive, this.test(isAbsent, "absent", [unit]));
    const isSelf = this.test(isSameUnit, "self", [unit, this.subject("self")]);
    if (side === "self") return isSelf;
    const isHostile = this.program.binding.game.hostile
      ? this.read("fact", this.isHostile, `hostile(self, ${root})`, root)
      : this.test(isOtherTeam, "foe", [this.dotted("self", "team"), this.dotted(root, "team")]);
    const isFoe = logic("and", logic("not", isSelf), isHostile);
    if (side !== "fallen") return whole("and", alive, side === "foe" ? isFoe : logic("not", isFoe));
    return whole("and", logic("and", this.exists(unit, root), logic("not", alive)), logic("not", isFoe));
  }

  private isPerTarget(name: string): boolean | undefined {
    return this.program.model.memory?.get(name)?.perTarget;
  }

  private recall(is: string, text: string, ...about: Node[]): Node {
    const type = this.program.unitMemory.includes(is) ? "unit" : undefined;
    return this.builder.make({ kind: "memory", is, key: `memory.${is}`, text, type, isCostly: true }, about);
  }

  private test(is: (a: unknown, b: unknown) => boolean, key: string, inputs: readonly Node[]): Node {
    return this.builder.make(
      { kind: "call", is, key: `is ${key}`, text: key, type: "boolean", isCostly: false },
      inputs,
    );
  }

  private subject(is: Own): Node {
    const type = is === "cell" ? undefined : "unit";
    return this.builder.make({ kind: "subject", is, key: `the ${is}`, text: is, type, scope: scopeOf(is) });
  }

  private read(kind: "fact" | "world" | "context", is: Reader, text: string, subject: Own | "turn" | "option"): Node {
    return this.builder.make({ kind, is, key: `read ${text}`, text, subject, scope: scopeOf(subject) });
  }

  /** A cell fact that is given as one array, which is asked for once a decision. */
  private ofAllCells(fact: CellValues<unknown, unknown>, text: string): Node {
    const { builder } = this;
    const cell = this.subject("cell");
    const values = this.read("world", (state, self) => fact.values(state, self), `the values of ${text}`, "turn");
    const own = builder.make({ kind: "call", is: valueAt, key: "at", text }, [values, cell]);
    const inputs = [this.test(isAbsent, "absent", [cell]), builder.constant(undefined), own];
    return builder.make({ kind: "if", key: "if", text, isCostly: false }, inputs);
  }

  private reader(kind: FactKind, name: string): Reader {
    const { facts, isOpen } = this.program.binding;
    if (!facts[kind].has(name) && !isOpen) throw new NameError(unknownName(`${kind} fact`, name, facts[kind].keys()));
    return (facts[kind].get(name) ?? absent) as Reader;
  }
}

function scopeOf(subject: Own | "turn" | "option"): number {
  return SCOPE[subject === "self" ? "turn" : subject];
}
