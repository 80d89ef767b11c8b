/** `npm run test:limits`: input past each stated limit is refused quickly, in a process with little memory. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { EXCESSES } from "./excesses.js";

const HEAP_MEGABYTES = 256;
/** Typed arrays lie outside the heap, so the whole process has a bound too. */
const PROCESS_MEGABYTES = 512;
/** Of processor time, which a busy machine does not stretch as it does the clock. */
const SECONDS = 3;

const attempt = fileURLToPath(new URL("attempt.ts", import.meta.url));

for (const [name, [refusal]] of Object.entries(EXCESSES)) {
  test(name, (context) => {
    const flags = ["--import=tsx", `--max-old-space-size=${HEAP_MEGABYTES}`];
    const child = spawnSync(process.execPath, [...flags, attempt, name], { encoding: "utf8", timeout: 120_000 });
    assert.equal(child.status, 0, child.error?.message ?? /FATAL.*/.exec(child.stderr)?.[0] ?? child.stderr);
    const { message, seconds, megabytes } = JSON.parse(child.stdout);
    context.diagnostic(`${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`);
    assert.match(message, refusal);
    assert.ok(seconds < SECONDS, `it took ${seconds} s`);
    assert.ok(megabytes < PROCESS_MEGABYTES, `it took ${megabytes} MB`);
  });
}
