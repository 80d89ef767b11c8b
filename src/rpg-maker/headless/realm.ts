/** What a project is run in, and the parts of the engine that only a battle with no screen needs. */
import type { ReadFile } from "../database.js";
import type { Engine } from "../engine.js";

/** A global scope of its own, for one project's scripts. */
export interface Realm {
  readonly global: object;
  /** Runs a classic script. `file` must show in the stack of what it throws. */
  run(code: string, file: string): void;
}

export interface ProjectFiles {
  readonly read: ReadFile;
  /** Each call makes a new one. */
  createRealm(): Realm;
}

// biome-ignore lint/suspicious/noExplicitAny: the engine's classes are patched by name, and differ by version and plugin.
export type Loose = Record<string, any>;

export type WholeEngine = Engine & Loose & Record<keyof Engine, Loose>;
