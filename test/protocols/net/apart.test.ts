// A listener and its connections outlive an execution. Nothing else may.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocketServer } from "ws";
import { Refusal } from "../../../protocols/codec/messages.ts";
import { openNet } from "../../../protocols/net/net.ts";
import { startBench } from "../a2a/bench.ts";
import { openCoordinator } from "../bcs/bench.ts";

const AT = "https://a.example";
const turns = async (count = 5) => {
  for (let turn = 0; turn < count; turn++) await new Promise(setImmediate);
};
const ignore = () => {};

/** An execution whose host answers with its own name, unless `routes` has the path. */
async function begin(name, routes = {}) {
  const seen = { asked: [], frames: [], faults: [], sockets: [], peers: [] };
  const net = await openNet(
    (_, { direction, url, body, exchange }) => seen.frames.push(`${exchange} ${direction} ${url} ${body}`.trim()),
    (error) => seen.faults.push(error),
  );
  onTestFinished(net.close);
  const sockets = new WebSocketServer({ noServer: true });
  net.serve(
    "a.example",
    (request, response) => {
      seen.asked.push(request.url);
      seen.sockets.push(request.socket);
      (routes[request.url] ?? (() => response.end(name)))(request, response);
    },
    (request, socket, head) => {
      seen.asked.push(request.url);
      sockets.handleUpgrade(request, socket, head, (peer) => seen.peers.push(peer));
    },
  );
  const client = net.client("desk");
  const get = async (path) => (await client.request({ method: "GET", url: AT + path })).body;
  return { ...seen, net, client, get };
}

/** Each leaves something unfinished, and returns what it does once the next execution has begun. */
const LEFT_OVER = {
  "a request on its way": async ({ get }) => void get("/late").catch(ignore),
  "a request on a connection that is still being made": async ({ get }) => {
    for (const path of ["/late", "/later"]) get(path).catch(ignore);
  },
  "a request that its sender gave up": async ({ client }) => {
    const stop = new AbortController();
    const sent = client.fetch(`${AT}/late`, { signal: stop.signal }).catch(ignore);
    await new Promise(process.nextTick);
    stop.abort();
    await sent;
  },
  "a request that has no answer yet": async ({ get }, held) => {
    get("/silent").catch(ignore);
    const response = await held;
    return () => response.end("stale");
  },
  "an open stream": async ({ client }, held) => {
    const { body } = await client.fetch(`${AT}/stream`);
    await body.getReader().read();
    const response = await held;
    return () => response.end("data: stale\n\n");
  },
  "a reply that was read while its host had more to say": async ({ get }, held) => {
    await get("/short");
    await turns();
    const response = await held;
    return () => response.end("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nstale");
  },
  "a WebSocket that is still being opened": async ({ client }) => {
    const listener = { onText: ignore, onClose: ignore };
    await client.webSocket(`${AT}/first`, listener);
    client.webSocket(`${AT}/late`, listener).catch(ignore);
    for (let step = 0; step < 5; step++) await undefined;
  },
  "an open WebSocket": async ({ client, peers }) => {
    const socket = await client.webSocket(`${AT}/ws`, { onText: ignore, onClose: ignore });
    return async () => {
      socket.send("stale");
      await once(peers[0], "close");
    };
  },
};

afterEach(() => vi.unstubAllEnvs());

describe("one execution after another", () => {
  it("uses the same connection, unless shortcuts are off", async () => {
    const socketOf = async () => {
      const { get, sockets, net } = await begin("any");
      await get("/");
      await turns();
      await net.close();
      return sockets[0];
    };
    const kept = await socketOf();
    expect(kept === (await socketOf())).toBe(true);
    vi.stubEnv("PROTOCANARY_SHORTCUTS", "off");
    const first = await socketOf();
    expect([first === (await socketOf()), first.destroyed]).toEqual([false, true]);
  });

  it("has none of the earlier one's hosts, tokens, numbers or clients", async () => {
    const earlier = await begin("token-of-the-first");
    earlier.net.secret("token-of-the-first");
    earlier.net.serve("b.example", (_, response) => response.end());
    await earlier.get("/");
    await turns();
    await earlier.net.close();
    const next = await begin("token-of-the-first");
    earlier.net.serve("a.example", (_, response) => response.end("stale"));
    await earlier.net.close();
    await expect(earlier.get("/late")).rejects.toThrow("closed");
    await next.get("/");
    await expect(next.client.request({ method: "GET", url: "https://b.example/" })).rejects.toThrow(Refusal);
    expect(next.sockets[0] === earlier.sockets[0]).toBe(true);
    expect([next.frames, next.faults]).toEqual([[`1 out ${AT}/`, `1 in ${AT}/ token-of-the-first`], []]);
    expect(earlier.frames).toEqual([`1 out ${AT}/`, `1 in ${AT}/ [redacted:1]`]);
  });

  it.each(Object.keys(LEFT_OVER))("is not reached by %s", async (what) => {
    let hold;
    const held = new Promise((resolve) => {
      hold = resolve;
    });
    const holding = (headers, text) => (_, response) => {
      response.writeHead(200, headers).write(text);
      hold(response);
    };
    const earlier = await begin("earlier", {
      "/silent": (_, response) => hold(response),
      "/stream": holding({ "content-type": "text/event-stream" }, "data: 1\n\n"),
      "/short": holding({ "content-length": 2 }, "ok"),
    });
    await earlier.get("/");
    await turns();
    const goOn = await LEFT_OVER[what](earlier, held);
    await earlier.net.close();

    const next = await begin("next");
    const answer = next.get("/");
    await goOn?.();
    expect(await answer).toBe("next");
    await turns(20);
    expect([next.asked, next.frames, next.faults]).toEqual([["/"], [`1 out ${AT}/`, `1 in ${AT}/ next`], []]);
    // Nothing of the earlier one is left open either.
    const isLeft = (socket) => !socket.destroyed && !next.sockets.includes(socket);
    expect(earlier.sockets.filter(isLeft)).toHaveLength(0);
  });

  it("still hears of a kept connection that breaks", async () => {
    const earlier = await begin("earlier");
    await earlier.get("/");
    await turns();
    await earlier.net.close();
    const next = await begin("next", { "/broken": ({ socket }) => socket.destroy() });
    await next.get("/broken").catch(ignore);
    expect([next.sockets[0] === earlier.sockets[0], earlier.faults.length, next.faults.length]).toEqual([true, 0, 1]);
  });
});

describe("a stack whose routes all executions share", () => {
  it("has no A2A task of an earlier execution with the same seed", async () => {
    const earlier = await startBench();
    const { follow, call } = await earlier.session("desk", "ledger");
    const { id } = (await follow()).result.task;
    expect((await call("GetTask", { id })).result.id).toBe(id);
    await earlier.net.close();
    const next = await (await startBench()).session("desk", "ledger");
    expect((await next.call("GetTask", { id })).error.code).toBe(-32001);
  });

  it("has no BCS bot or token of an earlier execution with the same seed", async () => {
    const earlier = await openCoordinator();
    const headers = { authorization: `Bearer ${(await earlier.bot("ann")).token}` };
    expect((await earlier.http("GET", "/bots/ann", undefined, headers)).status).toBe(200);
    await earlier.net.close();
    const next = await openCoordinator();
    expect((await next.http("GET", "/bots/ann", undefined, headers)).status).toBe(401);
    expect((await (await next.bot("bob")).http("GET", "/bots/ann")).status).toBe(404);
  });
});

it("executions that run at once each reach their own hosts", async () => {
  for (const names of [
    ["a", "b", "c"],
    ["d", "e", "f", "g"],
  ]) {
    const running = await Promise.all(names.map((name) => begin(name)));
    expect(await Promise.all(running.map(({ get }) => get("/")))).toEqual(names);
    await turns();
    await Promise.all(running.map(({ net }) => net.close()));
  }
});

it("a process waits for an answer on a kept connection, and then ends by itself", async () => {
  const script = `
    const { openNet } = await import(${JSON.stringify(new URL("../../../dist/protocols/net/net.js", import.meta.url))});
    for (const name of ["first", "second"]) {
      const net = await openNet();
      net.serve("a.example", (_, response) => setTimeout(() => response.end(name), 5).unref());
      console.log((await net.client("desk").request({ method: "GET", url: "${AT}/" })).body);
      await new Promise(setImmediate);
      await net.close();
    }`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  expect(stdout).toBe("first\nsecond\n");
});
