/** A least-recently-used cache for each owner, such as the brains that were loaded for a game. */
export class Recent<Owner extends object, Value> {
  private readonly kept = new WeakMap<Owner, Map<string, Value>>();

  constructor(private readonly most: number) {}

  /** The key is `content` as JSON, since each job that reaches a thread has a new copy of the same brain or settings. */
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
