/** How the editor's tests, its benchmark and its screenshot start a browser. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function findProgram(names: readonly string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`This needs a browser on the PATH, as one of: ${names.join(", ")}.`);
  return path;
}

export const findFirefox = (): string => findProgram(["firefox-esr", "firefox"]);

export function chromiumOptions(): LaunchOptions {
  return { executablePath: findProgram(NAMES), args: ["--disable-gpu", "--disable-quic"] };
}
