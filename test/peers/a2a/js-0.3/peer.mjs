// An echo agent on @a2a-js/sdk 0.3, over both bindings. Its commands are those of ../js.mjs.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, restHandler } from "@a2a-js/sdk/server/express";
import express from "express";

const USERS = new Map([
  ["Bearer token-of-alice", "alice"],
  ["Bearer token-of-bob", "bob"],
]);
const status = (state) => ({ state, timestamp: new Date().toISOString() });
const contexts = new Map();

function finish(bus, taskId, state) {
  bus.publish({ kind: "status-update", taskId, contextId: contexts.get(taskId), status: status(state), final: true });
  bus.finished();
}

const executor = {
  async execute({ taskId, contextId, task, userMessage }, bus) {
    const text = (userMessage.parts ?? []).map((part) => part.text ?? "").join("");
    contexts.set(taskId, contextId);
    bus.publish(task ?? { kind: "task", id: taskId, contextId, status: status("submitted"), history: [userMessage] });
    const artifact = { artifactId: "echo", parts: [{ kind: "text", text }] };
    bus.publish({ kind: "artifact-update", taskId, contextId, artifact });
    finish(bus, taskId, text === "wait" ? "input-required" : "completed");
  },
  cancelTask: async (taskId, bus) => finish(bus, taskId, "canceled"),
};

/** This SDK signs nothing. For a card of plain strings, RFC 8785 comes down to sorted keys. */
function signed(card, key, jku) {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const encode = (value) => Buffer.from(JSON.stringify(value, sorted)).toString("base64url");
  const header = encode({ alg: "EdDSA", typ: "JOSE", kid: "1", jku });
  const signature = sign(null, Buffer.from(`${header}.${encode(card)}`), key).toString("base64url");
  return { ...card, signatures: [{ protected: header, signature }] };
}

async function serve() {
  const app = express();
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const card = {
    protocolVersion: "0.3.0",
    name: "Echo",
    description: "Echoes text",
    version: "1.0.0",
    url: `${origin}/rpc`,
    preferredTransport: "JSONRPC",
    additionalInterfaces: [
      { url: `${origin}/rpc`, transport: "JSONRPC" },
      { url: `${origin}/rest`, transport: "HTTP+JSON" },
    ],
    capabilities: { streaming: true, pushNotifications: true },
    securitySchemes: { bearer: { type: "http", scheme: "Bearer" } },
    security: [{ bearer: [] }],
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "echo", name: "Echo", description: "Echoes text", tags: ["echo"] }],
  };
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  app.get("/keys", (_, response) => response.json({ keys: [{ ...publicKey.export({ format: "jwk" }), kid: "1" }] }));
  const published = signed(card, privateKey, `${origin}/keys`);
  const requestHandler = new DefaultRequestHandler(published, new InMemoryTaskStore(), executor);
  const userBuilder = async ({ headers }) => ({ isAuthenticated: true, userName: USERS.get(headers.authorization) });
  app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }));
  app.use(({ headers }, response, next) => {
    if (USERS.has(headers.authorization)) next();
    else response.status(401).set("WWW-Authenticate", "Bearer").end();
  });
  app.use("/rpc", jsonRpcHandler({ requestHandler, userBuilder }));
  app.use("/rest", restHandler({ requestHandler, userBuilder }));
  console.log(origin);
}

async function ask(origin) {
  const fetchImpl = (url, init) =>
    fetch(url, { ...init, headers: { ...init.headers, Authorization: `Bearer ${process.env.A2A_TOKEN}` } });
  const factory = new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] });
  const client = await factory.createFromUrl(origin);
  const message = { kind: "message", messageId: "1", role: "user", parts: [{ kind: "text", text: "Hello" }] };
  console.log(JSON.stringify(await client.sendMessage({ message })));
}

await (process.argv[2] === "ask" ? ask(process.argv[3]) : serve());
