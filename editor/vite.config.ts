import { dirname, join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const WORKER_URL = 'new URL("./worker.ts", import.meta.url)';

/** Vite would bundle the worker apart, with a second copy of the engine. As a chunk, it shares the page's. */
const workerAsChunk: Plugin = {
  name: "worker as a chunk",
  apply: "build",
  enforce: "pre",
  transform(code, file) {
    if (!code.includes(WORKER_URL)) return undefined;
    const chunk = this.emitFile({ type: "chunk", id: join(dirname(file), "worker.ts") });
    return code.replace(WORKER_URL, `import.meta.ROLLUP_FILE_URL_${chunk}`);
  },
};

// Addresses are relative, so that dist/editor/ is also a static site, at any path of any host.
export default defineConfig({
  base: "./",
  logLevel: "warn",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  plugins: [workerAsChunk],
  build: {
    outDir: "../dist/editor",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
  },
});
