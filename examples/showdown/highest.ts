/** The item with the highest value; of two equals, the first. */
export function highest<Item>(items: readonly Item[], value: (item: Item) => number): Item | undefined {
  const values = items.map(value);
  return items[values.indexOf(Math.max(...values))];
}
