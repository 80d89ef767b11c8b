/** Serves the editor and one folder's files, to this machine's own browser and to no other page in it. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { parse, resolve } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { LONGEST_TEXT } from "../../formats/yaml.js";
import { BRAIN_FOLDER } from "../../rpg-maker/notes.js";
import type { ProjectModule } from "../rpg-maker/editor.js";
import { gameFolder, isProject, splitName } from "../rpg-maker/folder.js";
import { type Asset, readAssets, SCRIPT } from "./assets.js";
import { Folder } from "./folder.js";
import type { Bundle } from "./game.js";
import { Refusal } from "./refusal.js";

export interface EditorOptions {
  readonly folder: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** The path of a game module or an RPG Maker project, to run live. By default `folder`, if that is a project. */
  readonly game?: string;
}

export interface EditorServer {
  readonly address: string;
  close(): Promise<void>;
}

const PAGE = fileURLToPath(new URL("../../../dist/editor", import.meta.url));
const FILES = "/api/files/";
/** It is followed by the lines and columns of a stack trace in the game's bundle. */
const PLACE = "/api/place/";
const MOST_FRAMES = 10;
const HEADERS = {
  "cache-control": "no-store",
  // CodeMirror writes its styles into the page.
  "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** A game's module may hold WebAssembly. RPG Maker's engine is classic scripts, and runs damage formulas with `eval`. */
const headersForGame = (isRpgMaker: boolean): object => ({
  "content-security-policy": `${HEADERS["content-security-policy"]}; script-src 'self' '${isRpgMaker ? "" : "wasm-"}unsafe-eval'`,
});

const json = (value: unknown): Asset => ({ type: "application/json", body: JSON.stringify(value) });

/** A browser tells a page nothing of why a module could not be fetched, but it does pass on what one throws. */
const moduleThatThrows = ({ message }: Error): string =>
  `throw Object.assign(new Error(${JSON.stringify(message)}), { stack: "" });`;

/** The host stops a site that has pointed its own name at this machine, and the origin any other page. */
function checkSender({ headers, socket, url }: IncomingMessage): void {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? "")) throw new Refusal(403, `this editor answers only at ${hosts.join(" and ")}`);
  const isOwnOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  const isLinkToPage = url === "/" && headers["sec-fetch-mode"] === "navigate";
  const isOwnSite = isLinkToPage || ["same-origin", "none"].includes(String(headers["sec-fetch-site"] ?? "none"));
  if (!isOwnOrigin || !isOwnSite) throw new Refusal(403, "this editor answers only its own page");
}

async function answerForFile(request: IncomingMessage, path: string, folder: Folder): Promise<Asset> {
  if (request.method === "GET") return json(folder.read(path));
  if (request.method === "DELETE") {
    folder.removeTest(path, request.headers["if-match"]);
    return json({ path });
  }
  if (request.method !== "PUT") throw new Refusal(405, "a file can only be read, saved or deleted");
  if (!(Number(request.headers["content-length"]) <= LONGEST_TEXT))
    throw new Refusal(413, `a file must state its length, of up to ${LONGEST_TEXT} bytes`);
  return json(folder.write(path, await readBody(request), request.headers["if-match"]));
}

export async function startEditor({ folder: path, port, game: named }: EditorOptions): Promise<EditorServer> {
  const projectFolder = gameFolder(path);
  const folder = projectFolder ? new Folder(projectFolder, BRAIN_FOLDER) : new Folder(path);
  const game = named ?? (projectFolder && path);
  const hasProject = game !== undefined && isProject(game);
  let encounters: ProjectModule["encounters"] | undefined;
  let latest: Bundle | undefined;
  const assets = readAssets(PAGE);
  // Bundled again for each page that asks, so that a reload shows changes to the game's code.
  async function bundle(name: string): Promise<string> {
    const project = hasProject ? (await import("../rpg-maker/editor.js")).projectModule(name) : undefined;
    encounters = project?.encounters;
    latest = await (await import("./game.js")).bundleGame(name, project?.code);
    return latest.code;
  }
  if (game !== undefined) await bundle(game);

  async function answer(request: IncomingMessage): Promise<Asset> {
    checkSender(request);
    const address = decodeURIComponent((request.url ?? "/").split("?")[0]);
    if (address.startsWith(FILES)) return answerForFile(request, address.slice(FILES.length), folder);
    if (request.method !== "GET" && request.method !== "HEAD") throw new Refusal(405, "this can only be read");
    if (address === "/api/folder") {
      // Brains come whole, since any of them may be what another extends.
      const files = folder.list().map((file) => (file.kind === "brain" ? file : { ...file, text: undefined }));
      const { id, name, unreadable } = folder;
      const warnings = [...unreadable].map(([path, reason]) => `${path}: ${reason}`);
      const title = game && parse(resolve(splitName(game)[0])).name;
      return json({ id, name, warnings, game: title, encounters, files });
    }
    if (address === "/game.js" && game !== undefined)
      return { type: SCRIPT, body: await bundle(game).catch(moduleThatThrows) };
    if (address === "/api/import" && game !== undefined) {
      const query = new URLSearchParams(request.url?.split("?")[1]);
      return { type: SCRIPT, body: await (await import("./game.js")).bundleLate(query).catch(moduleThatThrows) };
    }
    if (address.startsWith(PLACE)) {
      const frames = [...address.matchAll(/(\d+):(\d+)/g)].slice(0, MOST_FRAMES);
      return json({ place: latest?.locate(frames.map(([, line, column]) => [Number(line), Number(column)])) });
    }
    const asset = assets.get(address);
    if (!asset) throw new Refusal(404, "there is no such page");
    return asset;
  }

  const server = createServer(async (request: IncomingMessage, response: ServerResponse) => {
    const send = (status: number, { type, body }: Asset): void =>
      void response
        .writeHead(status, { ...HEADERS, ...(game && headersForGame(hasProject)), "content-type": type })
        .end(body);
    try {
      send(200, await answer(request));
    } catch (error) {
      const status = error instanceof Refusal ? error.status : error instanceof URIError ? 400 : 500;
      send(status, json({ error: (error as Error).message }));
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
