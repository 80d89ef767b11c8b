/** The Chromium on PATH, since Playwright's own download is not always to be had. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";

export function launchChromium(): Promise<Browser> {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find(existsSync);
  if (!executablePath) throw new Error("This test needs chromium on PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** A list that fills with the page's uncaught errors, failed loads and breaches of its content security policy. */
export function watchForErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}
