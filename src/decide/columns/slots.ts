/**
 * Slots come in blocks of 32, and a set of them is a block number and a bit mask. So a condition narrows a mask, and
 * "which of these are not worked out yet?" is one AND. Loops over a set run
 * `for (let left = mask | 0; left !== 0; left &= left - 1)`.
 *
 * Files with hot loops copy these functions into constants of their own: V8 looks an import up again at every use.
 */

export function lowestBit(mask: number): number {
  return mask & ~(mask - 1);
}

/** The lowest slot in a set. */
export function firstSlot(block: number, mask: number): number {
  return (block << 5) | (31 - Math.clz32(mask ^ (mask - 1)));
}
