/** Keeps, for each owner, the last few things that were made for it. */
export class Recent<Owner extends object, Value> {
  private readonly kept = new WeakMap<Owner, Map<string, Value>>();

  constructor(private readonly most: number) {}

  /** Every job brings its own copy of what it asks for, so that is recognised by content. */
  get(owner: Owner, content: unknown, make: () => Value): Value {
    const values = this.kept.get(owner) ?? new Map<string, Value>();
    const key = JSON.stringify(content);
    const value = values.get(key) ?? make();
    values.delete(key);
    this.kept.set(owner, values.set(key, value));
    if (values.size > this.most) values.delete(values.keys().next().value as string);
    return value;
  }
}
