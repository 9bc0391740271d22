// The express plumbing that every A2A host shares.
import type { RequestListener } from "node:http";
import type { Request, RequestHandler, Response } from "express";
import { jsonBodyOf, newApplication } from "../../net/express.ts";
import { MAX_BODY_BYTES } from "../codec/wire.ts";

export const jsonBody: RequestHandler = jsonBodyOf({
  limit: MAX_BODY_BYTES,
  type: ["application/json", "application/a2a+json"],
});

/**
 * Routes are slow to build, so hosts of one kind share theirs, which hold no state and find the host in `locals.host`.
 * Errors are answered in JSON, with no stack trace.
 */
export function listenersOf(routes: RequestHandler): (host?: unknown) => RequestListener {
  const application = newApplication().use(routes);
  return (host) => (incoming, outgoing) => {
    const response = outgoing as Response;
    response.locals = { host };
    application(incoming as Request, response, (error?: unknown) => answerUnrouted(response, error));
  };
}

/** Most hosts of an execution are asked only for their card, so a handler is built when first used. */
export function onDemand(build: () => RequestHandler): RequestHandler {
  let handler: RequestHandler | undefined;
  return (request, response, next) => {
    handler ??= build();
    return handler(request, response, next);
  };
}

function answerUnrouted(response: Response, error: unknown): void {
  if (response.headersSent) response.destroy();
  else if (!(error instanceof Error)) response.status(404).json({ error: "Not found" });
  else if ("status" in error && typeof error.status === "number") {
    response.status(error.status).json({ error: error.message });
  } else response.status(500).json({ error: "Internal error" });
}

/** Lets a request through when `holderOf` knows its bearer token, and keeps the holder in `locals.holder`. */
export function requireBearer(holderOf: (token: string) => unknown): RequestHandler {
  return (request, response, next) => {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    response.locals.holder = token && holderOf(token);
    if (response.locals.holder) next();
    else response.status(401).set("WWW-Authenticate", "Bearer").json({ error: "A valid bearer token is required" });
  };
}
