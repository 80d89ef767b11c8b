/** Makes nodes: equal subexpressions share one, constants are folded, and what is worth remembering gets a field. */
import type { Scalar } from "../../brain/expression.js";
import { ARITHMETIC, COMPARISONS, type Numeric, toNumber } from "../operators.js";
import { MEMOS, type Node, type Operation, SCOPE, type Subject, type ValueType } from "../program.js";

/** An expression up to this size is worked out again sooner than it is looked up. */
const MOST_UNREMEMBERED = 8;

const SUBJECTS_BY_SCOPE = new Map(Object.entries(SCOPE).map(([name, scope]) => [scope as number, name as Subject]));

export type Recipe = Operation & {
  /** With the inputs, it tells equal nodes apart. Left out, the node is never shared. */
  readonly key?: string;
  readonly text: string;
  readonly type?: ValueType;
  /** By default, all that its inputs depend on. */
  readonly scope?: number;
  /** What a fact is about. */
  readonly subject?: Subject;
  /** Whether to remember it. By default, only if it is large or holds for the whole turn. */
  readonly isCostly?: boolean;
};

export class NodeBuilder {
  readonly widths = [0, 0, 0, 0, 0];
  private readonly shared = new Map<string, Node>();
  /** By reader, the field of a unit fact. */
  private readonly unitFields = new Map<unknown, number>();
  private count = 0;

  make(recipe: Recipe, inputs: readonly Node[] = []): Node {
    const key = recipe.key && `${recipe.key} ${inputs.map(({ id }) => id)}`;
    const known = key ? this.shared.get(key) : undefined;
    // What is written twice is worked out once.
    if (known?.kind === "numeric" && !known.subject) this.remember(known, SUBJECTS_BY_SCOPE.get(known.scope));
    if (known) return known;
    const { is, text, type = "unknown", scope = scopeOf(inputs) } = recipe;
    const kind = interned(recipe.kind);
    const size = inputs.reduce((sum, input) => sum + (input.subject ? 1 : input.size), 1);
    const depth = inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0) + 1;
    const isInput = kind === "constant" || kind === "param";
    const isFixed = isInput || (inputs.length > 0 && !recipe.subject && inputs.every((it) => it.isFixed));
    const number = kind === "constant" ? toNumber(is) : Number.NaN;
    const id = this.count++;
    const node = {
      kind,
      is,
      id,
      text,
      type,
      inputs,
      number,
      scope,
      isFixed,
      subject: undefined,
      memo: 0,
      field: 0,
      size,
      depth,
    } as Node;
    if (recipe.subject) this.remember(node, interned(recipe.subject));
    else if (recipe.isCostly ?? (size > MOST_UNREMEMBERED || (scope === SCOPE.turn && size > 1)))
      this.remember(node, SUBJECTS_BY_SCOPE.get(scope));
    if (key) this.shared.set(key, node);
    return node;
  }

  constant(value: Scalar | undefined): Node {
    const text = typeof value === "string" ? JSON.stringify(value) : String(value);
    const type = value === undefined ? "unknown" : typeof value === "string" ? "text" : (typeof value as ValueType);
    return this.make({ kind: "constant", is: value, key: Object.is(value, -0) ? "=-0" : `=${text}`, text, type });
  }

  /** An operator or function of numbers. */
  calculate(
    key: string,
    inputs: readonly Node[],
    text: string,
    is: Numeric = ARITHMETIC[key] ?? COMPARISONS[key],
  ): Node {
    if (inputs.every(({ kind, type }) => kind === "constant" && type === "number")) {
      const result = is(...(inputs.map((input) => input.is) as [number, number, number]));
      // NaN may lie in a branch that is never taken. If it is, it fails then, naming the rule and the option.
      if (!Number.isNaN(result)) return this.constant(result);
    }
    return this.make({ kind: "numeric", is, key, text, type: key in COMPARISONS ? "boolean" : "number" }, inputs);
  }

  logic(kind: "and" | "or" | "not", inputs: readonly Node[], text: string, isCostly?: boolean): Node {
    return this.make({ kind, key: kind, text, type: "boolean", isCostly }, inputs);
  }

  /** Gives the node a field in a memo. What depends on both `it` and the option has no subject, and gets none. */
  private remember(node: Node, subject: Subject | undefined): void {
    if (!subject) return;
    const memo = MEMOS[subject];
    const unitReader = node.kind === "fact" && memo === MEMOS.self ? node.is : undefined;
    const field = this.unitFields.get(unitReader) ?? this.widths[memo]++;
    if (unitReader) this.unitFields.set(unitReader, field);
    Object.assign(node, { subject, memo, field });
  }
}

/** A word cut from a brain's text is compared letter by letter, and a property's name at a glance. */
function interned<Word extends string>(word: Word): Word {
  return Object.keys({ [word]: true })[0] as Word;
}

export function scopeOf(nodes: readonly Pick<Node, "scope">[]): number {
  const scope = nodes.reduce((all, node) => all | node.scope, 0);
  const ofOption = scope & SCOPE.option;
  return ofOption & (ofOption - 1) ? scope | SCOPE.option : scope;
}
