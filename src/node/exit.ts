/**
 * From now on `process.exit` throws, since a game that called it would end a command as if all were well, or a thread
 * with no word of the battle. Returns the real one.
 */
export function takeExit(): (code?: number) => never {
  const exit = process.exit.bind(process);
  process.exit = (code) => {
    throw new Error(`the game called process.exit(${code ?? ""})`);
  };
  return exit;
}
