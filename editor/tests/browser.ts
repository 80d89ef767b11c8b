/** How the editor's tests, its benchmark and its screenshot start a browser. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function findProgram(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** With none on the PATH, Playwright looks in the usual places, and fails if it is not there either. */
export const findFirefox = (): string | undefined => findProgram(["firefox-esr", "firefox"]);

export function chromiumOptions(): LaunchOptions {
  const executablePath = findProgram(NAMES);
  if (!executablePath) throw new Error(`This needs Chromium on the PATH, as one of: ${NAMES.join(", ")}.`);
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
