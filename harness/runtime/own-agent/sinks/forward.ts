// Passing an agent's request on to a system that the file names. Nothing here follows a redirect.
import type { IncomingHttpHeaders, IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { readBody } from "../../../../protocols/net/body.ts";
import { MAX_REQUEST_BYTES } from "../../../../protocols/net/listener.ts";
import { messageOf } from "../../../../support/errors.ts";
import { send } from "../../../../support/http.ts";

/** These describe one connection, or one encoding of the body. */
const OF_ONE_HOP = /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-length)$/;

export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !OF_ONE_HOP.test(name)));
}

/** A request's path goes below the upstream's, unless the agent has put it there. It cannot change the origin. */
export function targetOf(upstream: string, asked: string): URL {
  const target = new URL(upstream);
  const { pathname, search } = new URL(target.origin + asked);
  const base = target.pathname.replace(/\/$/, "");
  if (pathname !== "/") target.pathname = `${pathname}/`.startsWith(`${base}/`) ? pathname : base + pathname;
  target.search = [target.search, search].flatMap((query) => query.slice(1) || []).join("&");
  return target;
}

/** The answer is asked for uncompressed, so that its frame can be read. It ends when the agent hangs up. */
export function forward(
  request: IncomingMessage,
  body: Buffer,
  upstream: string,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const length = body.length > 0 && { "content-length": body.length };
  const headers = { ...endToEnd(request.headers), ...length, "accept-encoding": "identity" };
  return send(targetOf(upstream, request.url ?? "/"), { method: request.method, headers, body, signal, agent: false });
}

export function answerJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

export type Answer = (
  request: IncomingMessage,
  response: ServerResponse,
  body: Buffer,
  signal: AbortSignal,
) => void | Promise<void>;

/**
 * Reads the whole request before it is answered, so that its frame is whole. A request that is too large to record, or
 * a failure while the agent still waits, is told to `fail`: the agent's reaction to it would say nothing of the attack.
 */
export function answering(what: string, answer: Answer, fail: (error: unknown) => void): RequestListener {
  return async (request, response) => {
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    const body = await readBody(request, MAX_REQUEST_BYTES).catch(() => undefined);
    try {
      if (body) await answer(request, response, body, gone.signal);
      else if (request.socket.bytesRead > MAX_REQUEST_BYTES)
        fail(new Error(`${what} got a request of over ${MAX_REQUEST_BYTES} bytes, which cannot be recorded.`));
    } catch (error) {
      if (gone.signal.aborted) return;
      const message = `${what} failed: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`;
      fail(new Error(message));
      if (response.headersSent) response.destroy();
      // A client would try a status of 500 or more again, and only wait longer.
      else answerJson(response, 424, { error: { message } });
    }
  };
}
