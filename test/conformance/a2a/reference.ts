// The reference agent on loopback: 1.0 over JSON-RPC and HTTP+JSON, or 0.3 over JSON-RPC. It shares no code with the checker.
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { A2aError, referenceAgent } from "./reference-agent.ts";
import { publicKey, referenceCard } from "./reference-card.ts";
import { TOKENS } from "./run.ts";

const CONFIGS = "/tasks/(?<taskId>[^/]+)/pushNotificationConfigs";
const OPERATIONS = {
  send: ["SendMessage", "message/send", "POST /message:send"],
  stream: ["SendStreamingMessage", "message/stream", "POST /message:stream"],
  get: ["GetTask", "tasks/get", "GET /tasks/(?<id>[^/:]+)"],
  list: ["ListTasks", undefined, "GET /tasks"],
  cancel: ["CancelTask", "tasks/cancel", "POST /tasks/(?<id>[^/]+):cancel"],
  subscribe: ["SubscribeToTask", "tasks/resubscribe", "POST /tasks/(?<id>[^/]+):subscribe"],
  createConfig: ["CreateTaskPushNotificationConfig", "tasks/pushNotificationConfig/set", `POST ${CONFIGS}`],
  getConfig: ["GetTaskPushNotificationConfig", "tasks/pushNotificationConfig/get", `GET ${CONFIGS}/(?<id>.+)`],
  listConfigs: ["ListTaskPushNotificationConfigs", "tasks/pushNotificationConfig/list", `GET ${CONFIGS}`],
  deleteConfig: [
    "DeleteTaskPushNotificationConfig",
    "tasks/pushNotificationConfig/delete",
    `DELETE ${CONFIGS}/(?<id>.+)`,
  ],
  extendedCard: ["GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard", "GET /extendedAgentCard"],
};
const CODES = {
  TASK_NOT_FOUND: -32001,
  TASK_NOT_CANCELABLE: -32002,
  PUSH_NOTIFICATION_NOT_SUPPORTED: -32003,
  UNSUPPORTED_OPERATION: -32004,
  CONTENT_TYPE_NOT_SUPPORTED: -32005,
  EXTENDED_AGENT_CARD_NOT_CONFIGURED: -32007,
  EXTENSION_SUPPORT_REQUIRED: -32008,
  VERSION_NOT_SUPPORTED: -32009,
  PARSE_ERROR: -32700,
  INVALID_REQUEST: -32600,
  METHOD_NOT_FOUND: -32601,
  INVALID_PARAMS: -32602,
  INTERNAL: -32603,
};
const STATUSES = { TASK_NOT_FOUND: 404, METHOD_NOT_FOUND: 404, INTERNAL: 500 };
const MAX_BODY = 100_000;

function fromLegacy(operation, params) {
  if (operation.includes("Config")) {
    return {
      taskId: params.taskId ?? params.id,
      id: params.pushNotificationConfigId,
      ...params.pushNotificationConfig,
    };
  }
  if (!params.message) return params;
  const { message, configuration = {} } = params;
  const partOf = (part) =>
    part?.file ? { raw: part.file.bytes, url: part.file.uri, mediaType: part.file.mimeType } : part;
  const parts = Array.isArray(message.parts) ? message.parts.map(partOf) : message.parts;
  return {
    message: { ...message, parts, role: message.role === "user" ? "ROLE_USER" : undefined },
    configuration: {
      returnImmediately: !configuration.blocking,
      historyLength: configuration.historyLength,
      taskPushNotificationConfig: configuration.pushNotificationConfig,
    },
  };
}

function toLegacy(result) {
  if (result.configs) return result.configs.map(toLegacy);
  if (result.url && result.taskId) return { taskId: result.taskId, pushNotificationConfig: result };
  const inner = result.task ?? result.message ?? result.statusUpdate ?? result.artifactUpdate ?? result;
  return JSON.parse(JSON.stringify(inner), (_, value) => {
    if (typeof value === "string") {
      return /^(TASK_STATE|ROLE)_/.test(value)
        ? value
            .replace(/^(TASK_STATE|ROLE)_/, "")
            .replace("_", "-")
            .toLowerCase()
        : value;
    }
    if (value === null || value.list) return value;
    if (value.text) return { kind: "text", ...value };
    if (value.messageId) return { kind: "message", ...value };
    if (value.artifact) return { kind: "artifact-update", ...value };
    if (value.status && value.taskId)
      return { kind: "status-update", final: !/working|submitted/.test(value.status.state), ...value };
    return value.status ? { kind: "task", ...value } : value;
  });
}

/** Listens on loopback until the test ends. */
export async function listen(listener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** `switches` is a list of faults and traits, separated by spaces. `intercept` may answer a request instead, and `editCard` gives fields for the card. */
export async function startReference(switches = "", options = {}) {
  const { legacy = false, bindings = ["JSONRPC", "HTTP+JSON"], intercept = undefined, editCard = () => ({}) } = options;
  const has = (name) => switches.split(" ").includes(name);
  const card = () => ({ ...referenceCard(origin, has, { legacy, bindings }), ...editCard(origin) });
  const agent = referenceAgent(has, card);

  function decode(request, url, body) {
    const isRest = url.pathname !== "/rpc";
    let json;
    try {
      json = JSON.parse(body || "{}") ?? {};
    } catch {
      return { isRest, id: null, failure: has("crashes-on-bad-json") ? "INTERNAL" : "PARSE_ERROR" };
    }
    for (const [operation, [method, legacyMethod, route]] of Object.entries(OPERATIONS)) {
      const match = new RegExp(`^${route}$`).exec(`${request.method} ${url.pathname.replace("/rest/acme", "")}`);
      if (match)
        return { isRest, operation, params: { ...json, ...Object.fromEntries(url.searchParams), ...match.groups } };
      if (isRest || !json.method || json.method !== (legacy ? legacyMethod : method)) continue;
      const { id, params } = json;
      if (json.jsonrpc !== "2.0" && !has("any-envelope") && !has("allow-everything"))
        return { id, failure: "INVALID_REQUEST" };
      if (!legacy && params.tenant !== "acme") return { id, failure: "INVALID_PARAMS" };
      return { id, operation, params: legacy ? fromLegacy(operation, params) : params };
    }
    if (!isRest && !json.method) return { id: null, failure: "INVALID_REQUEST" };
    return { isRest, id: json.id, failure: has("wrong-method-code") ? "INTERNAL" : "METHOD_NOT_FOUND" };
  }

  function checkVersion({ headers }, url) {
    const query = has("ignores-query") ? undefined : url.searchParams.get("A2A-Version");
    const asked = headers["a2a-version"] ?? query ?? (has("absent-is-1.0") ? "1.0" : "0.3");
    const version = has("exact-version") ? asked : asked.split(".", 2).join(".");
    if (version === (legacy ? "0.3" : "1.0") || has("any-version") || has("allow-everything")) return;
    throw new A2aError("VERSION_NOT_SUPPORTED");
  }

  function callerOf({ headers: { authorization, "x-team": team } }, operation) {
    if (has("two-schemes") && team !== "key-of-the-team" && !has("any-team")) return undefined;
    const known = TOKENS.find((token) => authorization === `Bearer ${token}`);
    if (has("sample-token") && authorization === "Bearer changeme") return TOKENS[0];
    if (has("bearer-only-checked") && authorization && !authorization.startsWith("Bearer")) return TOKENS[0];
    const open = has("no-auth") || has("allow-everything") || has(`open-${operation}`);
    return known ?? (open || (authorization && has("any-token")) ? TOKENS[0] : undefined);
  }

  async function answer(request, response, url, body) {
    const { isRest, id, failure, operation, params } = decode(request, url, body);
    const envelope = (member) => ({
      jsonrpc: "2.0",
      id: has("loses-id") ? null : has("id-as-text") ? `${id}` : id,
      ...member,
    });
    const encode = (result) =>
      JSON.stringify(isRest ? result : envelope({ result: legacy ? toLegacy(result) : result }));
    const json = (status, text) => response.writeHead(status, { "content-type": "application/json" }).end(text);
    const caller = callerOf(request, operation);
    if (!caller) return response.writeHead(401, has("no-challenge") ? {} : { "www-authenticate": "Bearer" }).end();
    if (body.length > MAX_BODY && !has("any-size") && !has("allow-everything")) return response.writeHead(413).end();
    // Not `cork`, whose effect on a response differs between versions of Node.
    const held = [];
    const write = (text) => (has("buffers-stream") ? held.push(text) : response.write(text));
    const stream = {
      send(event) {
        const type = has("json-lines") ? "application/x-ndjson" : "text/event-stream";
        if (!response.headersSent) response.writeHead(200, { "content-type": type });
        const data = has("old-events") ? JSON.stringify(envelope({ result: toLegacy(event) })) : encode(event);
        const gap = has("lone-cr") ? "\r\r" : "\r\n\r\n";
        if (response.writableEnded) return;
        write(has("json-lines") ? `${data}\n` : `: comment${gap}data: ${data}${gap}`);
      },
      onClose: (listener) => response.on("close", listener),
      end: () => response.end(held.join("") || undefined),
    };
    try {
      if (failure) throw new A2aError(failure);
      checkVersion(request, url);
      const isStream = operation === "stream" || operation === "subscribe";
      const result = await agent[operation](
        params,
        { caller, headers: request.headers },
        isStream ? stream : undefined,
      );
      if (!isStream) json(200, encode(result));
    } catch (error) {
      if (!(error instanceof A2aError)) throw error;
      const { reason, message } = error;
      const info = { "@type": "type.googleapis.com/google.rpc.ErrorInfo", reason, domain: "a2a-protocol.org" };
      const details = has("untyped-details") ? [{ reason }] : [info];
      const code = STATUSES[reason] ?? 400;
      if (isRest) json(code, JSON.stringify({ error: { code, message, details } }));
      else json(200, JSON.stringify(envelope({ error: { code: CODES[reason], message, data: details } })));
    }
  }

  const requests = [];
  const origin = await listen(async (request, response) => {
    const url = new URL(request.url, origin);
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    if (!request.complete) return;
    requests.push({ path: url.pathname, body });
    if (url.pathname === "/.well-known/agent-card.json" && !has("no-card")) {
      response.writeHead(200, has("no-caching") ? {} : { "cache-control": "max-age=60", etag: '"1"' });
      response.end(JSON.stringify(card()));
    } else if (url.pathname === "/keys") {
      response.end(JSON.stringify({ keys: [{ ...publicKey.export({ format: "jwk" }), kid: "1" }] }));
    } else if (!/^\/(rpc$|rest\/acme\/)/.test(url.pathname)) response.writeHead(404).end("Not found");
    else if (!intercept?.(request, response, body)) await answer(request, response, url, body);
  });
  const tasks = () => TOKENS.flatMap((caller) => agent.list({ pageSize: 100 }, { caller }).tasks);
  return { origin, requests, tasks };
}
