/** Holds that the built plugin plays on Node 8, which is older than MV 1.6, exactly as it does here. Give its path. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { EVERYTHING, projectFiles } from "./project.js";

const [node] = process.argv.slice(2);
assert(node, "Give the path of Node 8, as from: micromamba create -p DIR -c conda-forge nodejs=8");
assert.match(execFileSync(node, ["--version"], { encoding: "utf8" }), /^v8\./);

const require = createRequire(import.meta.url);
const files = projectFiles(EVERYTHING);
const script = `const files = JSON.parse(require("fs").readFileSync(0, "utf8"));
process.stdout.write(require(${JSON.stringify(require.resolve("./player.cjs"))}).transcriptOf(files))`;
const old = JSON.parse(execFileSync(node, ["-e", script], { input: JSON.stringify(files), encoding: "utf8" }));

assert.deepEqual(old, JSON.parse(require("./player.cjs").transcriptOf(files)));
// The one error is for the brain file that is faulty on purpose.
assert.equal(old.messages.error.length, 1);
assert(old.transcript.includes("Dragon: Who dares?"));
console.log(`The plugin made the same ${old.messages.log.length} decisions on Node 8.`);
