/** The classic script, dist/turnwise.js: the engine, the kits and the search as one global, for hosts that have no modules. */
import "../rpg-maker/plugin/shims.js";
import * as grid from "../grid/index.js";
import * as engine from "../index.js";
import * as rpg from "../rpg/index.js";
import * as search from "../search/index.js";
import * as tactics from "../tactics/index.js";
import { createDecider, parseBrain } from "./texts.js";

Object.assign(globalThis, {
  Turnwise: { ...engine, ...grid, ...rpg, ...tactics, ...search, createDecider, parseBrain },
});
