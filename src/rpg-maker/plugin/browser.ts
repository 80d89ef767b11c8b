/** What the plugin needs of the page that the game runs in. */
import { type Fault, formatFault } from "../../brain/fault.js";
import type { ReadFile } from "../database.js";

/** The Plugin Manager files parameters under the file's name, which a download may have changed. */
export function pluginName(): string {
  const address = typeof document !== "undefined" && (document.currentScript as HTMLScriptElement | null)?.src;
  const name = typeof address === "string" ? /([^/]+)\.js(\?.*)?$/.exec(address)?.[1] : undefined;
  return decodeURIComponent(name ?? "Turnwise");
}

/** Brain files are small, and read once as the game starts, so they are waited for. */
export const readFile: ReadFile = (path) => {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", encodeURI(path), false);
    request.overrideMimeType?.("text/plain; charset=utf-8");
    request.send();
    return request.status < 400 ? request.responseText : undefined;
  } catch {
    // A missing file on disk throws, where a server would answer 404.
    return undefined;
  }
};

const BANNER_STYLE =
  "position:fixed;left:0;right:0;bottom:0;z-index:999;padding:8px 12px;background:#7a1212;color:#fff;font:14px/1.4 sans-serif;white-space:pre-wrap;cursor:pointer";

let banner: HTMLElement | undefined;

/** A maker who does not code never opens the console, so in a play test a fault is also shown over the game. */
export function showFaults(faults: readonly Fault[], isPlaytest: boolean): void {
  if (faults.length === 0) return;
  const message = `Turnwise: ${faults.map(formatFault).join("\n")}\nUntil this is mended, RPG Maker's own AI is used there.`;
  console.error(message);
  if (!isPlaytest || typeof document !== "object" || !document.body?.appendChild) return;
  if (!banner?.parentNode) {
    banner = document.createElement("div");
    banner.setAttribute?.("style", BANNER_STYLE);
    banner.textContent = "";
    banner.title = "Click to close";
    banner.onclick = () => banner?.remove();
    document.body.appendChild(banner);
  }
  banner.textContent += `${message}\n`;
}
