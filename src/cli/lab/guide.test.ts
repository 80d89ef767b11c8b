import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the code in docs/lab.md runs", () => {
  const root = new URL("../../../", import.meta.url);
  const [, input] = /```ts\n(.*?)```/s.exec(readFileSync(new URL("docs/lab.md", root), "utf8"));
  const output = execFileSync(process.execPath, ["--input-type=module"], { cwd: root, input, encoding: "utf8" });
  const { interval, rules } = JSON.parse(output);
  expect(interval[0]).toBeGreaterThan(0.5);
  expect(rules.some(({ chosen }) => chosen > 0)).toBe(true);
});
