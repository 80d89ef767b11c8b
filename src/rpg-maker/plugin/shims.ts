/**
 * The standard methods that the bundle calls and MV's old JavaScript engine lacks. Each is added only where it is
 * missing, and is hidden from `for … in` as a built-in one is.
 */

function provide(owner: object, methods: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(methods))
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

function flatten(items: readonly unknown[], depth: number, into: unknown[] = []): unknown[] {
  items.forEach((item) => void (depth > 0 && Array.isArray(item) ? flatten(item, depth - 1, into) : into.push(item)));
  return into;
}

type Test = (item: unknown, index: number, items: unknown[]) => unknown;

function lastIndex(items: unknown[], test: Test): number {
  let index = items.length - 1;
  while (index >= 0 && !test(items[index], index, items)) index--;
  return index;
}

function at(this: ArrayLike<unknown>, index: number): unknown {
  return this[index < 0 ? this.length + index : index];
}

provide(Array.prototype, {
  at,
  flat(this: unknown[], depth = 1) {
    return flatten(this, depth);
  },
  flatMap(this: unknown[], map: Test, self?: unknown) {
    return flatten(this.map(map, self), 1);
  },
  findLast(this: unknown[], test: Test) {
    return this[lastIndex(this, test)];
  },
  findLastIndex(this: unknown[], test: Test) {
    return lastIndex(this, test);
  },
});

provide(String.prototype, {
  at,
  trimStart: String.prototype.trimLeft,
  trimEnd: String.prototype.trimRight,
  *matchAll(this: string, pattern: RegExp) {
    const own = new RegExp(pattern);
    for (let match = own.exec(this); match; match = own.global ? own.exec(this) : null) {
      if (match[0] === "") own.lastIndex++;
      yield match;
    }
  },
  replaceAll(this: string, sought: string | RegExp, replacement: string) {
    const literal = (text: string): RegExp => new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "g");
    return this.replace(typeof sought === "string" ? literal(sought) : sought, replacement);
  },
});

provide(Object, {
  hasOwn: (object: object, key: PropertyKey) => Object.getOwnPropertyDescriptor(object, key) !== undefined,
  fromEntries(entries: Iterable<[PropertyKey, unknown]>) {
    const object = {};
    for (const [key, value] of entries)
      Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
    return object;
  },
});
