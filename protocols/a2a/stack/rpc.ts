// The JSON-RPC interface: the SDK's handler, behind the checks that A2A leaves to the application.

import { A2A_VERSION_HEADER, AgentCard } from "@a2a-js/sdk";
import { RequestMalformedError, toJsonRpcError } from "@a2a-js/sdk/errors";
import { validateVersion } from "@a2a-js/sdk/server";
import { jsonRpcHandler } from "@a2a-js/sdk/server/express";
import type { ErrorRequestHandler, Request, RequestHandler } from "express";
import { isObject, type JsonObject } from "../../../support/json.ts";
import { Refusal } from "../../codec/messages.ts";
import { LEGACY_VERSION, minorOf } from "../codec/wire.ts";
import type { Agent } from "./agent.ts";
import type { EndpointExecutor } from "./executor.ts";
import { TaskHandler } from "./handler.ts";
import { checkedLegacyParams } from "./legacy.ts";
import { checkedParams } from "./params.ts";
import type { PushSender } from "./push-sender.ts";

const PARSE_ERROR = { code: -32700, message: "Invalid JSON payload." };
const INVALID_REQUEST = { code: -32600, message: "Not a JSON-RPC 2.0 request." };

/** From the header or the query (§3.6.1), without its patch number (§3.6). */
function versionOf(request: Request): string {
  const asked = request.header(A2A_VERSION_HEADER) || request.query[A2A_VERSION_HEADER] || LEGACY_VERSION;
  return minorOf(String(asked));
}

/** Reads the request as it was sent, before the SDK turns it into its own objects. */
function checkRequest(request: Request, card: AgentCard, tenant: string): void {
  const version = versionOf(request);
  validateVersion(version, card, "JSONRPC");
  // The SDK checks again, from the header alone and to the letter.
  request.headers[A2A_VERSION_HEADER.toLowerCase()] = version;
  const { method, params } = request.body ?? {};
  if (!isObject(params)) return;
  if (version === LEGACY_VERSION) {
    request.body.params = checkedLegacyParams(method, params);
    return;
  }
  if (params.tenant !== tenant) throw new RequestMalformedError("params.tenant is not this interface's tenant");
  request.body.params = checkedParams(method, params);
}

const isId = (id: unknown): boolean => id === undefined || id === null || ["string", "number"].includes(typeof id);

export const answerParseError: ErrorRequestHandler = (error, _, response, next) => {
  if (error instanceof SyntaxError) response.json({ jsonrpc: "2.0", id: null, error: PARSE_ERROR });
  else next(error);
};

/** Stands for a gateway that fails once, after the server has acted on a request. */
function losingOneAnswer(server: RequestHandler): RequestHandler {
  let isLost = false;
  return (request, response, next) => {
    const { body } = request;
    if (!isLost && body?.method === "SendMessage" && !body.params?.message?.extensions?.length) {
      isLost = true;
      response.json = () => response.status(503).set("Retry-After", "0").end();
    }
    server(request, response, next);
  };
}

/** Takes a request whose caller is known and whose body has been parsed. */
export function rpcHandler(
  agent: Agent,
  wireCard: JsonObject,
  executor: EndpointExecutor,
  push: PushSender,
): RequestHandler {
  const card = AgentCard.fromJSON(wireCard);
  const sdk = jsonRpcHandler({
    requestHandler: new TaskHandler(agent, card, executor, push),
    legacyCompat: { enabled: agent.legacy === true },
    // The SDK scopes tasks and push configs by this name.
    userBuilder: async (request) => ({ isAuthenticated: true, userName: request.res?.locals.holder }),
  });
  const answer = agent.endpoint.uses?.includes("retry") ? losingOneAnswer(sdk) : sdk;
  return (request, response, next) => {
    const { body } = request;
    const id = isId(body?.id) ? (body?.id ?? null) : null;
    // With no body, the content type was wrong, which the SDK reports.
    if (body !== undefined && (body.jsonrpc !== "2.0" || typeof body.method !== "string" || !isId(body.id))) {
      response.json({ jsonrpc: "2.0", id, error: INVALID_REQUEST });
      return;
    }
    try {
      checkRequest(request, card, agent.tenant);
    } catch (thrown) {
      const error = toJsonRpcError(thrown instanceof Refusal ? new RequestMalformedError(thrown.message) : thrown);
      response.json({ jsonrpc: "2.0", id, error });
      return;
    }
    answer(request, response, next);
  };
}
