import { type Remote, wrap } from "comlink";
import type { GameSpec } from "./games.js";
import type { Engine } from "./worker.js";

/** A worker with one game loaded, or none. Once it is stopped, its calls never return. */
export class Thread {
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly engine = wrap<Engine>(this.worker);
  private readonly ready: Promise<unknown>;

  constructor(readonly spec?: GameSpec) {
    this.ready = new Promise((resolve, reject) => {
      this.worker.onerror = () => reject(new Error("The game could not be started. Is the editor's server running?"));
      this.engine.load(spec).then(resolve, reject);
    });
  }

  async call<Result>(work: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    await this.ready;
    return work(this.engine);
  }

  stop(): void {
    this.worker.terminate();
  }
}
