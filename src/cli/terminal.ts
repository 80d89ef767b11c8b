/** Writing to the terminal. */

/** Users' text with its control characters made visible, so that it cannot move the cursor or recolour the screen. */
export function plain(text: unknown): string {
  return String(text).replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** JSON escapes most control characters itself, and reads `plain`'s escapes for the rest back as they were. */
export function printJson(value: unknown): void {
  console.log(plain(JSON.stringify(value)));
}

/** The message alone. `TURNWISE_TRACE=1` adds the stack, for a fault in a game's own code. */
export function printError(error: unknown): void {
  const text = error instanceof Error ? (process.env.TURNWISE_TRACE && error.stack) || error.message : String(error);
  console.error(text.split("\n").map(plain).join("\n"));
}
