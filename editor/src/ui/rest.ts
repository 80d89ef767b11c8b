/** Does `work` once the page has been drawn and this long has passed, unless the function that it returns is called first. */
export function afterRest(milliseconds: number, work: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // Counted from the frame, or a slow edit would use up the rest, and the work would come between it and the next.
  const frame = requestAnimationFrame(() => {
    timer = setTimeout(() => {
      timer = setTimeout(work, milliseconds);
    });
  });
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}
