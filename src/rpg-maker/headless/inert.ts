/** Stands in for whatever draws or sounds: it can be read, called, extended and constructed, and does nothing. */
// biome-ignore lint/suspicious/noExplicitAny: it takes the place of any object.
export function inert(): any {
  const children = new Map<PropertyKey, unknown>();
  // biome-ignore lint/complexity/useArrowFunction: an arrow function cannot be constructed.
  return new Proxy(function () {}, {
    get(target, key) {
      if (key !== "length" && key !== "name" && Object.hasOwn(target, key)) return Reflect.get(target, key);
      if (key === Symbol.toPrimitive) return (hint: string) => (hint === "string" ? "" : 0);
      if (key === Symbol.iterator) return () => [].values();
      if (key === "then" || typeof key === "symbol") return undefined;
      if (!children.has(key)) children.set(key, key === "length" ? 0 : inert());
      return children.get(key);
    },
    set(target, key, value) {
      if (key === "prototype") target.prototype = value;
      else children.set(key, value);
      return true;
    },
    apply: () => inert(),
    construct: (_, __, type) => (type.prototype?.constructor === type ? Object.create(type.prototype) : inert()),
  });
}
