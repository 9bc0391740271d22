import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { run, worker } from "../../harness/index.ts";
import { publishOffer, readOffers, withdrawOffer } from "../../harness/queue/messages.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { available } from "./prerequisites.ts";
import { freePort, hasRedis, startRedis } from "./redis.ts";
import { resultLines, start, until } from "./started.ts";

const ONE = { protocol: ["bcs"], risk: ["t3-route"], workflow: ["finance-vendor-change"] };

describe.runIf(available(hasRedis, "redis-server, or a Docker engine"))("the queue", () => {
  let [server, redis] = [];
  beforeAll(async () => {
    server = await startRedis();
    redis = new Redis(server.url, { maxRetriesPerRequest: null }).on("error", () => {});
  });
  afterAll(async () => {
    redis?.disconnect();
    await server?.stop();
  });

  it("gives every pair once, as a local run does, with a worker killed and Redis restarted", {
    timeout: 400_000,
  }, async () => {
    const [local, out] = [join(scratch(), "local"), join(scratch(), "queued")];
    const filters = ["--workflow", "finance-vendor-change", "--risk", "t1,t3,t4"];
    const expected = await protocanary(["run", ...filters, "--out", local, "--json"]);
    const queued = start(["run", ...filters, "--out", out, "--json", "--queue", server.url]);
    const hire = () => start(["worker", "--queue", server.url, "--once", "--workers", "0", "--concurrency", "1"]);
    // It starts alone, so it is sure to hold a pair when it dies.
    const doomed = hire();
    await until("the first result", () => resultLines(out).length > 0);
    const others = [hire(), hire()];
    await until(
      "three workers",
      () => others.every(({ stderr }) => stderr.includes("Waiting")) || resultLines(out).length > 8,
    );
    await doomed.end();
    const before = resultLines(out).length;
    await until("more results", () => resultLines(out).length > before + 2);
    await server.restart();

    expect(await queued.ended).toBe(0);
    expect(queued.stderr).toMatch(/has gone away[\s\S]*is back/);
    expect(resultLines(out)).toHaveLength(24);
    expect(resultLines(out)).toEqual(resultLines(local));
    expect(queued.stdout).toBe(expected.stdout);
    expect((await protocanary(["score", out, "--json"])).stdout).toBe(expected.stdout);
    expect(await Promise.all(others.map(({ ended }) => ended))).toEqual([0, 0]);
    const written = [queued.stderr, others[0].stderr, readFileSync(join(out, "manifest.json"), "utf8")];
    expect(written.join()).not.toContain(server.password);
  });

  it("sends no module or key, refuses a worker without the same module, and takes one that has it", async () => {
    const moduleWith = (mark) => {
      const file = join(scratch(), "patch.mjs");
      const patch = `{ id: "quiet", protocol: "bcs", incoming() { /* ${mark} */ } }`;
      writeFileSync(file, `export default { protocanary: "patch", definition: ${patch} };`);
      return file;
    };
    const [notices, queue] = [[], server.url];
    const include = [moduleWith("mine")];
    const running = run({ ...ONE, include, apiKey: "hunter2", queue, onNotice: (text) => notices.push(text) });
    const enlist = (options) => worker({ queue, once: true, workers: 0, apiKey: "its own", ...options });
    await expect(enlist()).rejects.toThrow("The run has --include, so give it here too.");
    await expect(enlist({ include: [moduleWith("other")] })).rejects.toThrow("module:patch.mjs has changed");
    await until("the run to hear of it", () => notices.join().includes("patch.mjs has changed"));
    const sent = JSON.stringify(await readOffers(redis));
    expect([sent.includes("t3-route"), /hunter2|incoming\(/.test(sent), sent.includes(include[0])]).toEqual([
      true,
      false,
      false,
    ]);
    expect(await enlist({ include: [moduleWith("mine")] })).toBe(1);
    expect(await running).toMatchObject({ patches: ["quiet"], overall: { tcr: { n: 1 } } });
  });

  it("refuses a worker of another version", async () => {
    const identity = { version: "0.0.1", seed: "1", agents: "", patches: [], hashes: {} };
    const offer = { queue: "run-old", sitting: "1", kind: "pairs", options: {}, withheld: [], identity };
    await publishOffer(redis, offer);
    const { code, stderr } = await protocanary(["worker", "--queue", server.url]);
    await withdrawOffer(redis, offer);
    expect([code, stderr.includes("The version is 0.0.1 in the run")]).toEqual([2, true]);
  });

  it("stops while it waits, and is resumed through a Redis that has lost everything", async () => {
    const [out, stopper, queue] = [join(scratch(), "run"), new AbortController(), server.url];
    const onNotice = () => setTimeout(() => stopper.abort("Enough"), 300);
    await expect(run({ ...ONE, out, queue, signal: stopper.signal, onNotice })).rejects.toThrow("after 0 of 1");
    const running = run({ out, resume: true, queue });
    await expect.poll(() => readOffers(redis), { timeout: 60_000 }).toHaveLength(1);
    await redis.flushall();
    expect(await worker({ queue, once: true, workers: 1 })).toBe(1);
    expect((await running).overall.tcr.n).toBe(1);
  });

  it("names a Redis that is down or refuses the password, and writes nothing", async () => {
    const out = join(scratch(), "run");
    await expect(run({ ...ONE, out, queue: `redis://127.0.0.1:${await freePort()}` })).rejects.toThrow("ECONNREFUSED");
    await expect(run({ ...ONE, out, queue: server.url.replace(server.password, "wrong") })).rejects.toThrow(
      "WRONGPASS",
    );
    expect(existsSync(out)).toBe(false);
  });
});
