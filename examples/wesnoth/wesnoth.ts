/** Runs one local game of Wesnoth with no window, in which we command one side. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Message, Order } from "./report.js";

/** Wesnoth's own players. Our side borrows the recruiter of the one that it meets, since that alone can win a game. */
export const OPPONENTS = {
  default: { config: "ai/ais/ai_default_rca.cfg", recruiter: "AI_CA_RECRUITMENT" },
  experimental: { config: "ai/ais/ai_experimental.cfg", recruiter: "AI_CA_RECRUIT_RUSHERS" },
};

/** The factions of the default era, each with a leader of its own. */
export const LEADERS = {
  Loyalists: "Lieutenant",
  Rebels: "Elvish Captain",
  Northerners: "Orcish Warrior",
  Undead: "Dark Sorcerer",
  "Knalgan Alliance": "Dwarvish Steelclad",
  Drakes: "Drake Flare",
};

export interface Setup {
  readonly map: string;
  /** Of both sides. */
  readonly faction: keyof typeof LEADERS;
  readonly side: 1 | 2;
  readonly opponent: keyof typeof OPPONENTS;
}

/** Our side's line to its Lua. */
export interface Link {
  /** The next message, or `undefined` once the game is over. */
  read(): Promise<Message | undefined>;
  /** With no order, it says that there are no more. */
  answer(question: number, order?: Order): void;
}

const TURNS = 60;
const SILENCE_SECONDS = 180;
const PREFIX = "turnwise ";
const NOT_INSTALLED =
  "Wesnoth 1.16 was not found. On Debian 12, install it with:\n  sudo apt-get install wesnoth-1.16-core wesnoth-1.16-data";

function aiConfig(recruiter: string): string {
  const askForOrders = (score: number, hasRecruited: boolean): string => `
    [candidate_action]
      engine=lua
      name=turnwise_${score}
      max_score=${score}
      location="~add-ons/turnwise/orders.lua"
      [args]
        score=${score}
        has_recruited=${hasRecruited}
      [/args]
    [/candidate_action]`;
  return `{core/macros/ai_candidate_actions.cfg}
[ai]
  id=turnwise
  [stage]
    id=main_loop
    name=ai_default_rca::candidate_action_evaluation_loop
    ${askForOrders(300_000, false)}
    {${recruiter}}
    ${askForOrders(1000, true)}
  [/stage]
[/ai]
`;
}

function commandLine(folder: string, { map, faction, side, opponent }: Setup): string[] {
  const sideArguments = (each: number): string[] => [
    `--controller=${each}:ai`,
    `--ai-config=${each}:${each === side ? "~add-ons/turnwise/ai.cfg" : OPPONENTS[opponent].config}`,
    `--side=${each}:${faction}`,
    ...[`type:${LEADERS[faction]}`, "fog:no", "shroud:no", "village_gold:2"].map((parm) => `--parm=${each}:${parm}`),
  ];
  return [
    ...[`--userdata-dir=${folder}`, `--userconfig-dir=${folder}`, "--nogui", "--nosound", "--nomusic", "--nodelay"],
    ...["--multiplayer", `--scenario=${map}`, `--turns=${TURNS}`, "--exit-at-end", "--log-info=ai/testing"],
    ...sideArguments(1),
    ...sideArguments(2),
  ];
}

/**
 * Gives our score: 1, 0, or 0.5 for a game that runs out of turns. A Lua error or a refused order is an error here,
 * where Wesnoth would only let the side lose. `folder` is for Wesnoth's files, and serves one game at a time.
 */
export async function playGame(folder: string, setup: Setup, command: (link: Link) => Promise<void>): Promise<number> {
  const addOn = join(folder, "data", "add-ons", "turnwise");
  cpSync(fileURLToPath(new URL("lua/", import.meta.url)), addOn, { recursive: true });
  writeFileSync(join(addOn, "ai.cfg"), aiConfig(OPPONENTS[setup.opponent].recruiter));
  const answer: Link["answer"] = (question, order) => {
    // Renamed into place, so that Lua never reads half an answer.
    writeFileSync(join(addOn, "draft.txt"), [question, ...(order ?? [])].join(" "));
    renameSync(join(addOn, "draft.txt"), join(addOn, "answer.txt"));
  };
  answer(0);

  const PATH = `${process.env.PATH}${delimiter}/usr/games`;
  const env = { ...process.env, PATH, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
  const wesnoth = spawn("wesnoth-1.16", commandLine(folder, setup), { env, stdio: ["ignore", "pipe", "pipe"] });
  await once(wesnoth, "spawn").catch((error) => {
    throw error.code === "ENOENT" ? new Error(NOT_INSTALLED) : error;
  });
  const log = text(wesnoth.stderr);
  const lines = createInterface(wesnoth.stdout)[Symbol.asyncIterator]();
  const watchdog = setTimeout(() => wesnoth.kill("SIGKILL"), SILENCE_SECONDS * 1000);
  const read: Link["read"] = async () => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (!line.value.startsWith(PREFIX)) continue;
      watchdog.refresh();
      return JSON.parse(line.value.slice(PREFIX.length));
    }
  };

  try {
    await command({ read, answer });
    const written = await log;
    if (wesnoth.killed) throw new Error(`Wesnoth was stopped: it asked for no order in ${SILENCE_SECONDS} s.`);
    return scoreFrom(written, setup);
  } finally {
    clearTimeout(watchdog);
    wesnoth.kill("SIGKILL");
  }
}

function scoreFrom(log: string, { side }: Setup): number {
  const luaError = /^.*error scripting\/lua.*(\n\s.*|\nstack traceback.*)*/m.exec(log);
  if (luaError) throw new Error(luaError[0]);
  const winner = /WINNER: (\d+)/.exec(log);
  if (winner) return Number(winner[1]) === side ? 1 : 0;
  if (log.includes("DRAW:")) return 0.5;
  throw new Error(`Wesnoth stopped with no result: ${log.trim().split("\n").at(-1)}`);
}
