import { defineConfig } from "vite";

// A header, since a policy in a <meta> tag would not bind the worker. Phaser's built-in textures are data: images.
const headers = { "Content-Security-Policy": "default-src 'self'; img-src 'self' data:" };

export default defineConfig({
  base: "./",
  server: { headers },
  preview: { headers },
  worker: { format: "es" },
  // Phaser alone is over a megabyte.
  build: { chunkSizeWarningLimit: 2000 },
});
