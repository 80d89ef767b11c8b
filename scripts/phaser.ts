/** `npm run example:phaser`: serves the starter where it lies, on this checkout in place of an installed package. */
import { fileURLToPath } from "node:url";
import { createServer, type Plugin } from "vite";

const thisCheckout: Plugin = {
  name: "this checkout",
  resolveId: (name) => (/^turnwise(\/|$)/.test(name) ? fileURLToPath(import.meta.resolve(name)) : undefined),
};

const server = await createServer({
  root: "examples/phaser",
  cacheDir: "../../node_modules/.vite",
  plugins: [thisCheckout],
  server: { fs: { allow: ["../.."] } },
});
(await server.listen()).printUrls();
