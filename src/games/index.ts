export * from "./rpg/index.js";
