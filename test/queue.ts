/** The job queue against a real Redis, which this starts on loopback. It needs `redis-server` on the PATH. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { after, afterEach, test } from "node:test";
import { Queue, QueueEvents } from "bullmq";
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
const folder = makeFolder({ "sticky.ts": STICKY });
const elsewhere = makeFolder({ "renamed.ts": `// The same game on another machine\n${STICKY}` });
const port = await freePort();
const url = `redis://:secret@127.0.0.1:${port}`;
const redis = spawn("redis-server", [
  "--bind",
  "127.0.0.1",
  "--port",
  `${port}`,
  "--requirepass",
  "secret",
  "--save",
  "",
  "--dir",
  folder,
]);
await new Promise((resolve, reject) => {
  redis.stdout.on("data", (data) => /Ready to accept/.test(data) && resolve(undefined));
  redis.on("error", reject).on("exit", () => reject(new Error("redis-server did not start")));
});

const workers: Running[] = [];

async function startWorker(cwd: string, game: string, env?: NodeJS.ProcessEnv): Promise<Running> {
  const worker = start(cwd, `worker ${game} --queue ${url} --threads 1`, env);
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

test("a worker refuses the jobs of another game", { timeout: 60_000 }, async () => {
  const worker = await startWorker(folder, "race.ts");
  const { status, stderr } = await start(folder, `arena sticky.ts race.yaml random --queue ${url}`).done;
  assert.equal(status, 1);
  assert.match(stderr, /refuse these jobs: they run a different game/);

  const name = `turnwise-${/\((\w+)\)/.exec(worker.output.stderr)?.[1]}`;
  const [queue, events] = [
    new Queue(name, { connection: { url } }),
    new QueueEvents(name, { connection: { url }, lastEventId: "0-0" }),
  ];
  try {
    await assert.rejects(
      (await queue.add("battles", { game: "another" })).waitUntilFinished(events),
      /made for a different game/,
    );
  } finally {
    await Promise.all([queue.close(), events.close()]);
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
