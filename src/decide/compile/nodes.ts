/** Makes nodes: equal subexpressions share one, constants are folded, and what is worth remembering gets a field. */
import type { Scalar } from "../../brain/expression.js";
import { ARITHMETIC, COMPARISONS, type Numeric } from "../operators.js";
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
    if (known) return known;
    const { kind, is, text, type = "unknown", scope = scopeOf(inputs) } = recipe;
    let size = 1;
    let depth = 0;
    for (const input of inputs) {
      size += input.subject ? 1 : input.size;
      depth = Math.max(depth, input.depth);
    }
    const isWorthIt = recipe.isCostly ?? (size > MOST_UNREMEMBERED || (scope === SCOPE.turn && size > 1));
    // What depends on both `it` and the option has no memo.
    const subject = recipe.subject ?? (isWorthIt ? SUBJECTS_BY_SCOPE.get(scope) : undefined);
    const memo = MEMOS[subject ?? "turn"];
    const field = subject ? this.fieldFor(memo, kind === "fact" && memo === MEMOS.self ? is : undefined) : 0;
    const isFixed =
      kind === "constant" ||
      kind === "param" ||
      (inputs.length > 0 && !recipe.subject && inputs.every((it) => it.isFixed));
    const id = this.count++;
    const node = {
      kind,
      is,
      id,
      text,
      type,
      inputs,
      scope,
      isFixed,
      subject,
      memo,
      field,
      size,
      depth: depth + 1,
    } as Node;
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

  logic(kind: "and" | "or" | "not", inputs: readonly Node[], text: string): Node {
    return this.make({ kind, key: kind, text, type: "boolean" }, inputs);
  }

  private fieldFor(memo: number, unitReader: unknown): number {
    const field = this.unitFields.get(unitReader) ?? this.widths[memo]++;
    if (unitReader) this.unitFields.set(unitReader, field);
    return field;
  }
}

export function scopeOf(nodes: readonly Pick<Node, "scope">[]): number {
  const scope = nodes.reduce((all, node) => all | node.scope, 0);
  const ofOption = scope & SCOPE.option;
  return ofOption & (ofOption - 1) ? scope | SCOPE.option : scope;
}
