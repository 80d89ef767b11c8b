#!/usr/bin/env node
/** The `turnwise` command. Each file in commands/ is one subcommand, loaded only when needed to keep start-up short. */
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { type Command, program } from "commander";
import { takeExit } from "../node/exit.js";
import { VERSION } from "../node/version.js";
import { withProjectOptions } from "./project-options.js";
import { flushOutput, printError, reserveOutputForJson } from "./terminal.js";

const names = readdirSync(new URL("commands", import.meta.url))
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));
const asked = process.argv[2];
let exit = process.exit;

async function end(): Promise<void> {
  // A game's module may have left a timer or a socket open.
  await flushOutput();
  exit();
}

function fail(error: unknown): void {
  printError(error);
  process.exitCode = 1;
}

// A reader that has seen enough, such as `head`, is no failure, and no reason to leave a file unwritten.
for (const output of [process.stdout, process.stderr]) {
  output.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = 1;
  });
}
// Node would print the whole of the game's bundle.
process.on("uncaughtException", (error) => {
  fail(error);
  end();
});

program.name("turnwise").description("Enemy AI for turn-based games").version(VERSION);
program.hook("preAction", (_, command) => {
  exit = takeExit();
  if (command.opts().json) reserveOutputForJson();
});
try {
  for (const name of names.includes(asked) ? [asked] : names) {
    const command: { default: Command } = await import(new URL(`commands/${name}.js`, import.meta.url).href);
    program.addCommand(withProjectOptions(command.default));
  }
  await program.parseAsync();
} catch (error) {
  fail(error);
}
await end();
