/** The built page, held in memory, so that no address ever becomes a path on disk. */
import { readdirSync, readFileSync } from "node:fs";
import { extname, join, sep } from "node:path";

export interface Asset {
  readonly type: string;
  readonly body: string | Uint8Array;
}

export const SCRIPT = "text/javascript; charset=utf-8";

const TYPES: Readonly<Record<string, string>> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": SCRIPT,
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

/** Every file of the page, by its address. */
export function readAssets(folder: string): Map<string, Asset> {
  const assets = new Map<string, Asset>();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const type = TYPES[extname(name)];
    if (type) assets.set(`/${name.replaceAll(sep, "/")}`, { type, body: readFileSync(join(folder, name)) });
  }
  // The same page is a static site elsewhere. The mark tells it that there is a folder to ask for.
  const page = readFileSync(join(folder, "index.html"), "utf8").replace("<html", "<html data-served");
  return assets.set("/", { type: TYPES[".html"], body: page }).set("/index.html", assets.get("/") as Asset);
}
