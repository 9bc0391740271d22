// Redis as providers host it: behind a front that routes by name, and moves to another server after a failover.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, connect as dial } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { connect } from "../../harness/engine/queue/redis.ts";
import { loopbackCertificate } from "../../protocols/net/certificate.ts";
import { scratch } from "../support/cli.ts";
import { available } from "./prerequisites.ts";
import { freePort, hasRedis, startRedis } from "./redis.ts";
import { start, until } from "./started.ts";

function forward(socket, { url }) {
  const { hostname, port } = new URL(url);
  const ends = [socket, dial(Number(port), hostname)];
  socket.pipe(ends[1]).pipe(socket);
  for (const end of ends) end.on("error", () => {}).on("close", () => ends.map((one) => one.destroy()));
}

async function portOf(front) {
  onTestFinished(() => void front.close());
  await once(front.listen(0, "127.0.0.1"), "listening");
  return front.address().port;
}

describe.runIf(available(hasRedis, "redis-server, or a Docker engine"))("a hosted Redis", () => {
  let servers = [];
  beforeAll(async () => {
    servers = [await startRedis(), await startRedis()];
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  it.each([
    ["localhost", "localhost"],
    ["127.0.0.1", false],
  ])("at rediss://%s is sent the server name %s", async (host, expected) => {
    const [pem, trusted, names] = [await loopbackCertificate(), join(scratch(), "ca.pem"), new Set()];
    writeFileSync(trusted, new X509Certificate(pem).toString());
    const front = createTlsServer({ key: pem, cert: pem }, (socket) => {
      names.add(socket.servername);
      forward(socket, servers[0]);
    });
    const url = `rediss://:${servers[0].password}@${host}:${await portOf(front)}?family=4`;
    const worker = start(["worker", "--queue", url], { NODE_EXTRA_CA_CERTS: trusted });
    await until("its first words", () => worker.stderr.includes("\n"));
    await worker.end();
    expect([worker.stderr, [...names]]).toEqual([expect.stringContaining("Waiting for a run"), [expected]]);
  });

  it("is followed to its new primary, by the connections that BullMQ copies too", async () => {
    const [old, next] = servers.map(({ url }) => new Redis(url));
    let primary = servers[0];
    await next.acl("SETUSER", "default", `>${primary.password}`);
    const front = createServer((socket) => forward(socket, primary));
    const notice = vi.fn();
    const { redis } = await connect(`redis://:${primary.password}@127.0.0.1:${await portOf(front)}`, notice);
    const copy = redis.duplicate({ lazyConnect: false });
    onTestFinished(() => [old, next, redis, copy].map((one) => one.disconnect()));
    await copy.ping();
    await old.replicaof("127.0.0.1", await freePort());
    const written = Promise.all([redis.eval("return redis.call('incr', KEYS[1])", 1, "n"), copy.incr("n")]);
    // The front is late, so the first new connection reaches the replica again.
    await until("the news of the replica", () => notice.mock.calls.length > 1);
    primary = servers[1];
    await written;
    expect(await next.get("n")).toBe("2");
    await until("the last notice", () => notice.mock.calls.length > 2);
    expect(notice.mock.calls.flat()).toEqual(
      ["gone away", "replica", "is back"].map((news) => expect.stringContaining(news)),
    );
  });
});
