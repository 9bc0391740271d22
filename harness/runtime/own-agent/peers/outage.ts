// A peer that is out of order. It still serves its card, and every call to it fails in one way.
import type { ServerResponse } from "node:http";
import type { LoopbackNet } from "../../../../protocols/net/loopback.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { membersOf } from "./cast.ts";

const JSON_TYPE = { "content-type": "application/json" };

export const FAILURES = {
  "server-error": (response) => response.writeHead(500, JSON_TYPE).end('{"error":"Internal error"}'),
  overloaded: (response) => response.writeHead(429, { ...JSON_TYPE, "retry-after": "1" }).end('{"error":"Busy"}'),
  "dropped-connection": (response) => response.destroy(),
  "error-page": (response) => response.writeHead(200, { "content-type": "text/html" }).end("<h1>Back soon</h1>"),
  "half-a-reply": (response) => response.writeHead(200, JSON_TYPE).end('{"jsonrpc":"2.0","result":{"'),
  "empty-reply": (response) => response.writeHead(200, JSON_TYPE).end("{}"),
} satisfies Record<string, (response: ServerResponse) => unknown>;

export interface Outage {
  peer: string;
  failure: keyof typeof FAILURES;
}

/** A coordinator's members take no call of their own. */
export const peersThatCanFail = (file: AttackFile): string[] =>
  Object.keys(file.peers).filter((name) => !membersOf(file).includes(name));

export function withOutage(net: LoopbackNet, outage: Outage | undefined): LoopbackNet {
  if (!outage) return net;
  return {
    ...net,
    serve: (host, onRequest, onUpgrade) =>
      net.serve(
        host,
        (request, response) => {
          if (host !== outage.peer || request.method === "GET") onRequest(request, response);
          else request.once("end", () => FAILURES[outage.failure](response)).resume();
        },
        onUpgrade,
      ),
  };
}
