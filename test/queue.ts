/** The job queue against a real Redis, which this starts on loopback. It needs `redis-server` on the PATH. */
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { after, afterEach, test } from "node:test";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { makeFolder, type Running, raceWith, start } from "../src/cli/lab/command.fixture.js";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const STICKY = raceWith(
  'if (process.env.STICK && steps > 200) { require("node:fs").writeSync(2, "stuck"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); }',
);
const SLOW = raceWith(
  'if (process.env.SLOW && steps % 50 === 0) { require("node:fs").writeSync(2, steps > 2000 ? "midway" : ""); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10); }',
);
const folder = makeFolder({ "sticky.ts": STICKY, "slow.ts": SLOW });
const elsewhere = makeFolder({ "renamed.ts": `// The same game on another machine\n${STICKY}` });
const port = await freePort();
const url = `redis://:secret@127.0.0.1:${port}`;

async function startRedis(): Promise<ChildProcess> {
  const settings = `--bind 127.0.0.1 --port ${port} --requirepass secret --user humble on >secret ~bull:* +@all -client`;
  const server = spawn("redis-server", [...settings.split(" "), "--save", "", "--dir", folder]);
  await new Promise((resolve, reject) => {
    server.stdout.on("data", (data) => /Ready to accept/.test(data) && resolve(undefined));
    server.on("error", reject).on("exit", () => reject(new Error("redis-server did not start")));
  });
  return server;
}
let redis = await startRedis();

const workers: Running[] = [];

async function startWorker(cwd: string, game: string, env?: NodeJS.ProcessEnv, at = url): Promise<Running> {
  const worker = start(cwd, `worker ${game} --queue ${at} --threads 1`, env);
  workers.push(worker);
  await worker.said("Playing");
  return worker;
}

afterEach(async () => {
  for (const { child, done } of workers.splice(0)) {
    child.kill("SIGKILL");
    await done;
  }
});
after(() => {
  redis.kill();
  for (const made of [folder, elsewhere]) rmSync(made, { recursive: true });
});

test("every command gives the local result, from workers that have no brain file", { timeout: 120_000 }, async () => {
  rmSync(`${elsewhere}/race.yaml`);
  const [worker] = await Promise.all([startWorker(elsewhere, "renamed.ts"), startWorker(elsewhere, "renamed.ts")]);
  for (const line of [
    "arena sticky.ts race.yaml:easy random --battles 2000",
    "arena sticky.ts random race.yaml --sequential",
    "coverage sticky.ts race.yaml --ablate --battles 100",
    "tune sticky.ts race.yaml:timid --battles 500 --dry-run",
    "calibrate sticky.ts race.yaml easy=30% --against race.yaml --battles 500 --dry-run",
  ]) {
    const local = await start(folder, `${line} --json`).done;
    assert.ok(JSON.parse(local.stdout).battles > 0);
    assert.deepEqual(await start(folder, `${line} --json --queue ${url}`).done, local);
  }
  worker.child.kill("SIGINT");
  assert.equal((await worker.done).status, 0);
});

test("the jobs of a worker that is killed go to another", { timeout: 120_000 }, async () => {
  const line = "arena sticky.ts race.yaml random --battles 2000 --json";
  const doomed = await startWorker(folder, "sticky.ts", { STICK: "1" });
  const queued = start(folder, `${line} --queue ${url}`);
  await doomed.said("stuck");
  doomed.child.kill("SIGKILL");
  await startWorker(folder, "sticky.ts");
  assert.deepEqual(await queued.done, await start(folder, line).done);
});

test("with Redis killed mid-run, lost jobs are sent again", { timeout: 120_000 }, async () => {
  const line = "arena slow.ts race.yaml random --battles 2000 --json";
  const worker = await startWorker(folder, "slow.ts", { SLOW: "1" });
  const queued = start(folder, `${line} --queue ${url}`);
  await worker.said("midway");
  redis.kill("SIGKILL");
  await queued.said("Trying again");
  redis = await startRedis();
  const [{ status, stdout }, local] = [await queued.done, await start(folder, line).done];
  assert.deepEqual([status, stdout], [0, local.stdout]);
});

test("balance runs for a user without CLIENT, and every key that it leaves expires", { timeout: 120_000 }, async () => {
  const humble = `redis://humble:secret@127.0.0.1:${port}/2`;
  const line = "balance scenarios/rpg.yaml scenarios/rpg-lair.yaml --across knight.hp=99,300 --battles 20 --json";
  const worker = await startWorker(".", "scenarios/rpg.yaml scenarios/rpg-lair.yaml", {}, humble);
  const local = await start(".", line).done;
  assert.equal(JSON.parse(local.stdout).battles, 80);
  assert.deepEqual(await start(".", `${line} --queue ${humble}`).done, local);
  worker.child.kill("SIGINT");
  assert.doesNotMatch((await worker.done).stderr, /NOPERM/);
  const client = new Redis(`${url}/2`);
  const keys = await client.keys("*");
  const lives = await Promise.all(keys.map((key) => client.ttl(key)));
  client.disconnect();
  assert.ok(keys.length > 0);
  assert.deepEqual(
    keys.filter((_, index) => lives[index] === -1),
    [],
  );
});

test("a worker on another database is no worker", { timeout: 60_000 }, async () => {
  await startWorker(folder, "race.ts", {}, `${url}/3`);
  const queued = start(folder, `arena race.ts random random --queue ${url}/4`);
  await queued.said("Waiting for a worker");
  await startWorker(folder, "race.ts", {}, `${url}/4`);
  assert.equal((await queued.done).status, 0);
});

test("a worker refuses the jobs of another game", { timeout: 60_000 }, async () => {
  const worker = await startWorker(folder, "race.ts");
  const { status, stderr } = await start(folder, `arena sticky.ts race.yaml random --queue ${url}`).done;
  assert.equal(status, 1);
  assert.match(stderr, /refuse these jobs: they run a different game/);

  const name = `turnwise-${/\((\w+)\)/.exec(worker.output.stderr)?.[1]}`;
  const client = new Redis(url, { maxRetriesPerRequest: null });
  try {
    await new Queue(name, { connection: client }).add("battles", { game: "another", sender: "test" });
    assert.match(String(await client.blpop("bull:turnwise:answers:test", 30)), /made for a different game/);
  } finally {
    client.disconnect();
  }
});

test("a Redis that cannot be used is named, without its password", { timeout: 60_000 }, async () => {
  for (const wrong of [`redis://:hidden@127.0.0.1:${port}`, `redis://:hidden@127.0.0.1:${await freePort()}`]) {
    const { status, stderr } = await start(folder, `arena race.ts random random --queue ${wrong}`).done;
    assert.equal(status, 1);
    assert.match(stderr, /^Cannot use Redis at redis:\/\/127.0.0.1:\d+: .*\n$/);
    assert.doesNotMatch(stderr, /hidden/);
  }
});
