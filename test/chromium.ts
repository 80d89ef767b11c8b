/** The browser for the tests in this folder. */
import { type Browser, chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "../editor/tests/browser.js";

export function launchChromium(): Promise<Browser> {
  return chromium.launch(chromiumOptions());
}

/** A list that fills with the page's uncaught errors, failed loads and breaches of its content security policy. */
export function watchForErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}
