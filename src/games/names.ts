/** No two start with the same letter, which is all that a drawn board has room for. */
const NAMES = [
  ["Anvil", "Brand", "Cinder", "Dirk", "Ember", "Flint", "Grit", "Hatchet"],
  ["Sleet", "Tide", "Umbra", "Vapor", "Wisp", "Xenon", "Yonder", "Zephyr"],
];

/** For the unit at this place in the first or second side, where no scenario names it. */
export function unitName(side: number, place: number): string {
  const lap = Math.floor(place / NAMES[side].length);
  return NAMES[side][place % NAMES[side].length] + (lap > 0 ? ` ${lap + 1}` : "");
}
