/**
 * What plugins, and the scripts in a project's notes, expect to find on the screen. A script that shows a message and then
 * heals a boss would otherwise stop at the message, and the battle would go on without the healing.
 */
import { inert } from "./inert.js";
import type { WholeEngine } from "./realm.js";

const SCENE_PART = /^_\w*(window|sprite|layer)/i;

/** A window or a sprite that shows nothing, and is never busy. */
export function idleWindow(): object {
  const isNever = (): boolean => false;
  return new Proxy(inert(), { get: (rest, key) => (/^is[A-Z]/.test(String(key)) ? isNever : rest[key]) });
}

/** The battle's scene. Its methods only draw, so they are idle too, and it has any window or sprite that it is asked for. */
export function idleScene({ Scene_Battle }: WholeEngine): object {
  const idle = idleWindow();
  return new Proxy(Object.create(Scene_Battle.prototype), {
    get(scene, key) {
      if (typeof scene[key] === "function" && key !== "constructor") return Reflect.get(idle, key);
      return scene[key] ?? (SCENE_PART.test(String(key)) ? idle : undefined);
    },
  });
}
