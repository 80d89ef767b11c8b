/** Finds or adds a name's entry. Lists of pairs, unlike objects, take any name and survive JSON. */
export function entryIn<Value>(entries: [string, Value][], name: string, blank: Value): [string, Value] {
  return entries.find(([other]) => other === name) ?? entries[entries.push([name, blank]) - 1];
}
