// Targets that misbehave without limit. Each gets a short result, and no pass.
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { check, idsOf, idsWith, serve } from "../conformance/bcs/bench.ts";

const MEGABYTE = "x".repeat(1024 * 1024);

const flood = (socket, text) => {
  const next = (error) => !error && setImmediate(() => socket.send(text, next));
  next();
};

const OVER_HTTP = {
  hangs: [() => {}, /no reply within/],
  "streams without end": [
    (_, response) => {
      const timer = setInterval(() => response.write(" "), 20);
      response.on("close", () => clearInterval(timer));
    },
    /did not end/,
  ],
  "sends 100 MB": [
    (_, response) => {
      let left = 100;
      const next = (error) => (error || left-- === 0 ? response.end() : response.write(MEGABYTE, next));
      next();
    },
    /passed \d+ bytes/,
  ],
  "sends broken JSON": [(_, response) => response.end('{"ok":tr'), /not JSON/],
};

const OVER_A_SOCKET = {
  hangs: [() => {}, /in time/],
  "streams without end": [(socket) => flood(socket, JSON.stringify({ type: "event", MEGABYTE })), /no end|in time/],
  "sends 100 MB": [(socket) => socket.send(Buffer.alloc(100 * MEGABYTE.length), { binary: false }), /closed|in time/],
  "sends broken JSON": [(socket) => socket.send('{"type":"res",'), /in time/],
};

async function target(onRequest, onSocket) {
  const sockets = new WebSocketServer({ noServer: true });
  const accept = (socket) => onSocket(socket.on("error", () => {}));
  const server = await serve(onRequest, onSocket && ((...parts) => sockets.handleUpgrade(...parts, accept)));
  onTestFinished(server.close);
  return server.origin;
}

const welcoming = (socket) =>
  socket.on("message", (data) => {
    const payload = { bot_uuid: "bot", token: "a-token-of-some-length" };
    socket.send(JSON.stringify({ type: "res", id: JSON.parse(data).id, ok: true, payload }));
  });

function expectBounded([result], detail) {
  expect(result.status).not.toBe("pass");
  expect(result.detail).toMatch(detail);
  expect(JSON.stringify(result).length).toBeLessThan(250_000);
}

const ONE = {
  coordinator: { only: ["bcs.onboard.reply"], timeout: 1500 },
  provider: { only: ["bcs.provider.send"], timeout: 1500 },
};

describe.for(["coordinator", "provider"])("a %s", (role) => {
  it("that is dead has every check in error", async () => {
    const server = await serve(() => {});
    server.close();
    expect(idsWith(await check(role, { target: server.origin }), "error")).toEqual(idsOf(role));
  });

  it.for(Object.entries(OVER_HTTP))("that %s over HTTP", async ([, [onRequest, detail]]) => {
    expectBounded(await check(role, { ...ONE[role], target: await target(onRequest, welcoming) }), detail);
  });

  it("that redirects is not followed", async () => {
    let visits = 0;
    const location = await target((_, response) => response.end(String(++visits)));
    const origin = await target((_, response) => response.writeHead(307, { location }).end(), welcoming);
    expectBounded(await check(role, { ...ONE[role], target: origin }), /got 307/);
    expect(visits).toBe(0);
  });
});

describe("a socket", () => {
  it.for(Object.entries(OVER_A_SOCKET))("on which a coordinator %s", async ([, [onSocket, detail]]) => {
    expectBounded(await check("coordinator", { ...ONE.coordinator, target: await target(() => {}, onSocket) }), detail);
  });

  it.for(Object.entries(OVER_A_SOCKET))("on which a bot %s", async ([, [onSocket]]) => {
    async function launch({ BCN_WS_URL }) {
      const socket = new WebSocket(BCN_WS_URL, { generateMask: (mask) => mask.fill(0) }).on("error", () => {});
      onTestFinished(() => socket.terminate());
      socket.on("open", () => socket.send(JSON.stringify({ type: "req", id: "1", method: "bot.connect", params: {} })));
      socket.once("message", () => onSocket(socket));
    }
    const results = await check("bot", { only: ["bcs.bot.send-ack"], timeout: 1500, launch });
    expectBounded(results, /did not respond|no end|No bot was connected/);
  });
});
