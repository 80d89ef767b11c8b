import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test,examples,editor/src}/**/*.test.ts"],
    // A guard against hangs only: speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
