/** Bytes in use after a full collection, typed arrays included. The runner starts Node with --expose-gc. */
export function bytesInUse(): number {
  const collect = globalThis.gc as () => void;
  // The second pass waits for the first to free its array buffers.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
