import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  outputDir: "../test-results",
  reporter: "list",
  workers: 1,
  // Guards against hangs only: speed is measured in bench/.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: chromiumOptions(),
    screenshot: "only-on-failure",
  },
});
