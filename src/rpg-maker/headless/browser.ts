/** A project in the editor, whose server sends the files that it read and the plugins that it had to leave out. */
import { Project } from "./project.js";
import type { Realm } from "./realm.js";

/** A worker plays one game, so its own global scope will do. The page keeps the engine in a hidden frame. */
function createRealm(): Realm {
  const frame = typeof Window === "function" && self instanceof Window ? document.createElement("iframe") : undefined;
  if (frame) document.body.append(Object.assign(frame, { hidden: true }));
  const global = (frame?.contentWindow ?? self) as unknown as typeof globalThis;
  return { global, run: (code, file) => global.eval(`${code}\n//# sourceURL=${file.replaceAll(" ", "%20")}`) };
}

export function openInBrowser(texts: Readonly<Record<string, string>>, skipped: [string, string][]): Project {
  const read = (path: string): string | undefined => (Object.hasOwn(texts, path) ? texts[path] : undefined);
  return Project.open({ read, createRealm }, new Map(skipped));
}
