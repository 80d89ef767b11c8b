/** `npm run test:vite`: in Chromium, a project's modules give the same values from the editor's server as from Vite's. */
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { createServer } from "vite";
import { startEditor } from "../dist/node/editor/server.js";
import { FILES, VALUES } from "../src/node/bundle/project.fixture.js";
import { launchChromium } from "./chromium.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "turnwise-vite-")));
for (const [name, content] of Object.entries({ ...FILES, "index.html": "" })) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), content);
}
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

async function valueAt(address: string, expression: string): Promise<unknown> {
  const page = await browser.newPage();
  await page.goto(address);
  return page.evaluate(expression);
}

test("the editor", async (context) => {
  const editor = await startEditor({ folder: root, port: 0, game: join(root, "src/game.ts") });
  context.after(editor.close);
  assert.deepEqual(await valueAt(editor.address, 'import("/game.js").then((game) => game.default.values)'), VALUES);
});

test("Vite itself", async (context) => {
  process.env.NODE_ENV = "production";
  const optimizeDeps = { include: ["two-builds", "compiled", "computed", "anywhere"], exclude: ["for-bundlers"] };
  const vite = await createServer({ root, mode: "production", logLevel: "silent", optimizeDeps, server: { port: 0 } });
  context.after(() => vite.close());
  const address = (await vite.listen()).resolvedUrls?.local[0] as string;
  // Vite 8 reads a compiled package in only one of these ways, and earlier versions in the other.
  const { "default of a compiled package": _, ...expected } = VALUES;
  const reads = Object.keys(expected).map(
    (name) =>
      `import("/src/cases/${name.replaceAll(" ", "-")}.ts").then(({ value }) => value, String).then((value) => ["${name}", value])`,
  );
  assert.deepEqual(await valueAt(address, `Promise.all([${reads}]).then(Object.fromEntries)`), expected);
});
