/** Makes columns: equal subexpressions share one, constants are folded, and inputs are brought into one scope. */
import type { Scalar } from "../../brain/expression.js";
import { ARITHMETIC, arithmetic } from "../columns/arithmetic.js";
import { Column, ITEM, type Kernel, OPTION, type Recipe, scopeOf, TURN } from "../columns/column.js";
import { inFocus } from "../columns/lists.js";
import { perOption } from "../columns/operators.js";
import type { Frame } from "../frame.js";

const nothing: Kernel = () => {};

export class ColumnBuilder {
  private readonly shared = new Map<string, Column>();
  private count = 0;

  constructor(private readonly frame: Frame) {}

  /** A column that depends on `reads`, with its inputs as they are. */
  make(recipe: Recipe, reads: number, inputs: readonly Column[] = []): Column {
    const key = recipe.key && `${recipe.key} ${inputs.map(({ index }) => index)}`;
    let column = key ? this.shared.get(key) : undefined;
    if (column) return column;
    column = new Column(this.count++, recipe, inputs, reads);
    this.frame.columns.push(column);
    if (key) this.shared.set(key, column);
    return column;
  }

  constant(value: Scalar | undefined): Column {
    const text = typeof value === "string" ? JSON.stringify(value) : String(value);
    const type = typeof value === "string" ? "text" : value === undefined ? "unknown" : "number";
    const column = this.make({ key: `=${text}`, kernel: nothing, text, type }, TURN);
    column.set(0, value);
    this.keep(column);
    return column;
  }

  /** A column that depends on its inputs alone. */
  derive(recipe: Recipe, inputs: readonly Column[]): Column {
    const reads = readsOf(inputs);
    const aligned = inputs.map((input) => this.align(input, scopeOf(reads)));
    const column = this.make(recipe, reads, aligned);
    if (inputs.every(({ isConstant }) => isConstant)) this.fold(column);
    return column;
  }

  calculate(operator: string, a: Column, b: Column, text: string): Column {
    const setting = ARITHMETIC.indexOf(operator);
    const isFlag = operator[0] === "<" || operator[0] === ">";
    return this.derive({ key: operator, kernel: arithmetic, setting, text, type: "number", isFlag }, [a, b]);
  }

  /** `input` as a column of `scope` can read it. */
  align(input: Column, scope: number): Column {
    if (input.scope === scope || input.scope === TURN) return input;
    const { text, type, isFlag } = input;
    if (scope === ITEM)
      return this.make({ key: "in focus", kernel: inFocus, text, type, isFlag }, input.reads | ITEM, [input]);
    return this.make({ key: "per option", kernel: perOption, text, type, isFlag }, OPTION, [input]);
  }

  private keep(column: Column): void {
    // Only a new column can turn out to be constant, and that is the frame's last.
    if (!column.isConstant) this.frame.columns.pop();
    column.keep();
  }

  private fold(column: Column): void {
    try {
      column.kernel(column, this.frame, 0, 1);
      column.get(0);
      this.keep(column);
    } catch {
      // It may lie in a branch that is never taken. If it is, it fails then, naming the rule and the option.
    }
  }
}

export function readsOf(columns: readonly Column[]): number {
  return columns.reduce((reads, column) => reads | column.reads, TURN);
}
