/** How the editor's tests, its benchmark and its screenshot start a browser. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

export function chromiumOptions(): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`This needs Chromium on the PATH, as one of: ${NAMES.join(", ")}.`);
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
