/** boardgame.io's entries are folders, which only `require` can resolve in Node. With a bundler, import them as usual. */
import { createRequire } from "node:module";

type Ai = typeof import("boardgame.io/ai", { with: { "resolution-mode": "require" }});
type Clients = typeof import("boardgame.io/client", { with: { "resolution-mode": "require" }});

const require = createRequire(import.meta.url);

export const { Bot, MCTSBot, Step }: Ai = require("boardgame.io/ai");
export const { Client }: Clients = require("boardgame.io/client");
