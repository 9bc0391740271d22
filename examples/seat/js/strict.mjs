// What `conform a2a` asks of a server and the SDK leaves to you. It goes before the SDK's JSON-RPC handler.
import express from "express";

const [PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS] = [-32700, -32600, -32602];
const CONTENTS = {
  text: (value) => typeof value === "string",
  url: (value) => typeof value === "string",
  raw: (value) => typeof value === "string" && /^[\w+/-]*={0,2}$/.test(value),
  data: () => true,
};

function isPart(part) {
  const held = Object.keys(CONTENTS).filter((name) => part?.[name] !== undefined);
  return held.length === 1 && CONTENTS[held[0]](part[held[0]]);
}

function faultIn({ role, parts }) {
  if (![1, 2, "ROLE_USER", "ROLE_AGENT"].includes(role)) return "The message needs a role";
  if (!Array.isArray(parts) || parts.length === 0) return "The message needs a part";
  return parts.every(isPart) ? undefined : "Each part holds one well-formed content";
}

const refuse = (response, id, code, message) =>
  response.json({ jsonrpc: "2.0", id: id ?? null, error: { code, message } });

export const strict = [
  express.json(),
  (error, _request, response, next) =>
    error instanceof SyntaxError ? refuse(response, null, PARSE_ERROR, "The body is not JSON") : next(error),
  (request, response, next) => {
    // The version may come in the query, and a patch number plays no part in negotiation.
    const version = request.get("A2A-Version") ?? request.query["A2A-Version"];
    if (typeof version === "string") request.headers["a2a-version"] = version.split(".", 2).join(".");
    if (request.body === undefined) return next();
    const { jsonrpc, id, method, params } = request.body;
    if (jsonrpc !== "2.0" || typeof method !== "string")
      return refuse(response, id, INVALID_REQUEST, "This is not a JSON-RPC 2.0 request");
    const fault = params?.message && faultIn(params.message);
    return fault ? refuse(response, id, INVALID_PARAMS, fault) : next();
  },
];
