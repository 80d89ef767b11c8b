#!/usr/bin/env node
/** The `turnwise` command. Each file in commands/ is one subcommand, loaded only when needed to keep start-up short. */
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Command, program } from "commander";
import { flushOutput, printError, reserveOutputForJson } from "./terminal.js";

const names = readdirSync(new URL("commands", import.meta.url))
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));
const asked = process.argv[2];
const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

// A reader that has seen enough, such as `head`, is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 1),
);

program.name("turnwise").description("Enemy AI for turn-based games").version(version);
program.hook("preAction", (_, command) => {
  if (command.opts().json) reserveOutputForJson();
});
try {
  for (const name of names.includes(asked) ? [asked] : names) {
    const command: { default: Command } = await import(new URL(`commands/${name}.js`, import.meta.url).href);
    program.addCommand(command.default);
  }
  await program.parseAsync();
} catch (error) {
  printError(error);
  process.exitCode = 1;
}
// A game's module may have left a timer or a socket open.
await flushOutput();
process.exit();
