/** The JavaScript engines that the tests run classic scripts in. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "../chromium.js";

export const folder = mkdtempSync(join(tmpdir(), "turnwise-engines-"));
after(() => rmSync(folder, { recursive: true }));

/** Runs a script, and gives the value of an expression after it. */
export type Host = (script: string, expression: string) => Promise<string[]>;

export function shell(command: string, print: string, flags: readonly string[] = []): Host {
  return async (script, expression) => {
    const file = join(folder, "script.js");
    writeFileSync(file, `const report = ${print};\n${script}\nreport(JSON.stringify(${expression}));`);
    return JSON.parse(execFileSync(command, [...flags, file], { encoding: "utf8", maxBuffer: Infinity }));
  };
}

export const node = shell(process.execPath, "console.log");

export const OTHER_HOSTS: Readonly<Record<string, Host>> = {
  JavaScriptCore: shell("jsc", "print"),
  SpiderMonkey: shell("js102", "print"),
  async Chromium(script, expression) {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: script });
      return await page.evaluate(expression);
    } finally {
      await browser.close();
    }
  },
};
