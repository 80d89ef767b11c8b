import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { type EditorServer, startEditor } from "./server.js";

const BRAIN = "# Bites.\nrules:\n  - do: bite\n";
const EDITED = `${BRAIN}    weight: 2\n`;
const SITUATION = "self: wolf\noptions: [{ action: bite }]\n";
const REPLAY = '{ "turnwise": 1, "seed": 1, "start": {}, "steps": [] }';

let outer = "";
let folder = "";
let server: EditorServer;

const onDisk = (path) => readFileSync(join(folder, path), "utf8");

function put(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** By `http.request`, which sends a path and headers as they are written. */
async function ask(path, { body, ...options } = {}) {
  const { hostname, port } = new URL(server.address);
  const [response] = await once(request({ hostname, port, path, ...options }).end(body), "response");
  const answer = await text(response);
  const isJson = response.headers["content-type"] === "application/json";
  return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(answer) : answer };
}

const save = (path, body, version, headers) =>
  ask(`/api/files/${path}`, { method: "PUT", body, headers: { ...(version && { "if-match": version }), ...headers } });
const versionOf = async (path) => (await ask(`/api/files/${path}`)).body.version;
const listed = async () =>
  Object.fromEntries((await ask("/api/folder")).body.files.map(({ path, kind }) => [path, kind]));

beforeEach(async () => {
  outer = mkdtempSync(join(tmpdir(), "turnwise-edit-"));
  folder = join(outer, "game");
  put("wolf.yaml", BRAIN);
  server = await startEditor({ folder, port: 0 });
});

afterEach(async () => {
  await server.close();
  rmSync(outer, { recursive: true });
});

describe("the page", () => {
  test("is served with all that it names, under a policy that forbids other hosts and eval", async () => {
    const { body, headers } = await ask("/");
    expect(headers["content-security-policy"]).toMatch(/^default-src 'self';/);
    const named = [...body.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, address]) => address);
    expect(named.length).toBeGreaterThan(2);
    for (const address of named) expect((await ask(address.replace(/^\./, ""))).status, address).toBe(200);
  });

  test("is the only thing outside the folder that is served", async () => {
    for (const path of ["/../package.json", "/assets/../../index.js", "/wolf.yaml", "/game.js"])
      expect((await ask(path)).status, path).toBe(404);
    expect((await ask("/%")).status).toBe(400);
  });
});

describe("files", () => {
  test("are listed by what they hold", async () => {
    put("tests/low.yml", SITUATION);
    put("last.json", REPLAY);
    put("heir.json", '{ "extends": "rpg", "params": { "wits": 2 } }');
    put("broken.yaml", `${BRAIN}   when: [oops\n`);
    put("tsconfig.json", '{ "extends": "./base.json", "compilerOptions": {} }');
    put("eslint.json", '{ "extends": "x", "rules": { "semi": 2 } }');
    put("pipeline.yaml", "rules:\n  - if: $TAG\n");
    put("node_modules/pack/wolf.yaml", BRAIN);
    put(".cache/wolf.yaml", BRAIN);
    expect(await listed()).toEqual({
      "wolf.yaml": "brain",
      "heir.json": "brain",
      "broken.yaml": "brain",
      "tests/low.yml": "situation",
      "last.json": "replay",
    });
  });

  test("in another encoding are named, with the reason that they are left out", async () => {
    put("loup.yaml", Buffer.from(`# Blessé\n${BRAIN}`, "latin1"));
    expect((await ask("/api/folder")).body.warnings).toEqual([expect.stringMatching(/^loup.yaml: .*not UTF-8/)]);
  });

  test("are listed afresh when they change", async () => {
    await listed();
    put("wolf.yaml", EDITED);
    expect((await ask("/api/folder")).body.files[0].text).toBe(EDITED);
  });

  test("are saved, in new folders too", async () => {
    expect((await save("wolf.yaml", EDITED, await versionOf("wolf.yaml"))).status).toBe(200);
    expect((await save(`tests/${encodeURIComponent("loup blessé.yaml")}`, SITUATION)).status).toBe(200);
    expect([onDisk("wolf.yaml"), onDisk("tests/loup blessé.yaml")]).toEqual([EDITED, SITUATION]);
  });

  test("keep their byte-order mark and line ends", async () => {
    const asOnWindows = (content) => `\ufeff${content.replaceAll("\n", "\r\n")}`;
    put("wolf.yaml", asOnWindows(BRAIN));
    const { body } = await ask("/api/files/wolf.yaml");
    expect(body.text).toBe(BRAIN);
    await save("wolf.yaml", EDITED, body.version);
    expect(onDisk("wolf.yaml")).toBe(asOnWindows(EDITED));
  });

  test("that are marked read-only are listed as such, and never replaced", async () => {
    chmodSync(join(folder, "wolf.yaml"), 0o444);
    const [{ isReadOnly, version }] = (await ask("/api/folder")).body.files;
    expect(isReadOnly).toBe(true);
    expect((await save("wolf.yaml", EDITED, version)).status).toBe(403);
    expect(onDisk("wolf.yaml")).toBe(BRAIN);
  });

  test("are not overwritten once they have changed on disk, nor by a new file", async () => {
    const version = await versionOf("wolf.yaml");
    put("wolf.yaml", `${BRAIN}# Theirs.\n`);
    expect(await save("wolf.yaml", EDITED, version)).toMatchObject({
      status: 409,
      body: { error: "wolf.yaml has changed on disk" },
    });
    expect((await save("wolf.yaml", EDITED)).status).toBe(409);
    expect(onDisk("wolf.yaml")).toContain("Theirs");
  });

  test("of other kinds are neither read, replaced nor made", async () => {
    put("package.json", '{ "name": "game" }');
    expect((await ask("/api/files/package.json")).status).toBe(404);
    expect((await save("package.json", BRAIN)).status).toBe(403);
    expect((await save("settings.json", '{ "name": "game" }')).status).toBe(422);
    expect((await save("wolf.js", BRAIN)).status).toBe(403);
    expect((await ask("/api/files/wolf.yaml", { method: "POST" })).status).toBe(405);
    expect(onDisk("package.json")).toBe('{ "name": "game" }');
    expect(Object.keys(await listed())).toEqual(["wolf.yaml"]);
  });

  test("deletes a test as it was seen, and no other kind of file", async () => {
    const remove = async (path, version) =>
      (await ask(`/api/files/${path}`, { method: "DELETE", headers: { "if-match": version } })).status;
    const lesson = `${SITUATION}expect: [{ always: bite }]\n`;
    put("den.yaml", SITUATION);
    put("lessons/bite.yaml", lesson);
    put("../outside.yaml", lesson);
    const seen = await versionOf("lessons/bite.yaml");
    for (const path of ["wolf.yaml", "den.yaml"]) expect(await remove(path, await versionOf(path))).toBe(403);
    expect(await remove("../outside.yaml", seen)).toBe(403);
    expect(await remove("lessons/bite.yaml", "older")).toBe(409);
    expect(await remove("lessons/bite.yaml", seen)).toBe(200);
    expect(await listed()).toEqual({ "wolf.yaml": "brain", "den.yaml": "situation" });
  });

  test("outside the folder are out of reach, by path or by link", async () => {
    put("../other/bear.yaml", BRAIN);
    symlinkSync(join(outer, "other"), join(folder, "linked"));
    symlinkSync(join(outer, "other/bear.yaml"), join(folder, "bear.yaml"));
    const ways = [
      "../other/bear.yaml",
      "..%2Fother%2Fbear.yaml",
      "..%5Cother%5Cbear.yaml",
      "linked/bear.yaml",
      "bear.yaml",
    ];
    for (const path of [...ways, join(outer, "other/bear.yaml"), "linked/new.yaml", ".git/new.yaml"]) {
      expect((await ask(`/api/files/${path}`)).status, path).toBe(403);
      expect((await save(path, EDITED)).status, path).toBe(403);
    }
    expect(Object.keys(await listed())).toEqual(["wolf.yaml"]);
    expect([onDisk("../other/bear.yaml"), existsSync(join(outer, "other/new.yaml"))]).toEqual([BRAIN, false]);
  });

  test("past the limit are refused before they are read", async () => {
    expect((await save("big.yaml", BRAIN, undefined, { "content-length": 9_000_000 })).status).toBe(413);
  });
});

test("only its own page is answered", async () => {
  const { host, origin, port, hostname } = new URL(server.address);
  expect(hostname).toBe("127.0.0.1");
  const version = await versionOf("wolf.yaml");
  const strangers = [
    { host: `game.example:${port}` },
    { origin: "https://game.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
  ];
  for (const headers of strangers) {
    expect((await ask("/api/folder", { headers })).status).toBe(403);
    expect((await save("wolf.yaml", EDITED, version, headers)).status).toBe(403);
  }
  expect(onDisk("wolf.yaml")).toBe(BRAIN);
  const link = { "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" };
  for (const headers of [{ host, origin }, { host: `localhost:${port}` }, link])
    expect((await ask("/", { headers })).status).toBe(200);
});

describe("turnwise edit", () => {
  const command = (...words) => [process.execPath, ["dist/cli/main.js", "edit", ...words]];
  const failure = (...words) => spawnSync(...command(...words), { encoding: "utf8", timeout: 60_000 });

  test("prints its address, and bundles a game that imports the package", async () => {
    put("duel.ts", 'import { defineGame } from "turnwise";\nexport default defineGame({ options: (): [] => [] });');
    const child = spawn(...command(folder, "--port", "0", "--game", join(folder, "duel.ts")));
    try {
      const [address] = String((await once(child.stdout, "data"))[0]).match(/http:\S+/);
      expect(await (await fetch(`${address}api/folder`)).json()).toMatchObject({ name: "game", game: "duel" });
      const bundle = await (await fetch(`${address}game.js`)).text();
      expect(bundle).toContain("function defineGame");
      expect(bundle).not.toMatch(/^import /m);
    } finally {
      child.kill();
    }
  });

  test("says what stops it", () => {
    put("disk.ts", 'import { readFileSync } from "node:fs";\nexport default readFileSync;');
    expect(failure(join(folder, "nowhere"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("nowhere: there is no such folder"),
    });
    expect(failure(join(folder, "disk.ts")).stderr).toContain("is a file. Give its folder");
    expect(failure(folder, "--port", new URL(server.address).port).stderr).toMatch(/Port \d+ is in use/);
    expect(failure(folder, "--game", join(folder, "disk.ts")).stderr).toMatch(/disk\.ts:1:30: .*in a browser/);
  });
});
