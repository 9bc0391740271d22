// The places where the agent acts. The network records what they get.
import { pipeline } from "node:stream/promises";
import type { SinkEntry } from "../../../../scenarios/attack/file.ts";
import type { StartedPart, Surroundings } from "../parts.ts";
import { type Answer, answering, answerJson, endToEnd, forward } from "./forward.ts";

function answerOf(name: string, sink: SinkEntry, fail: Surroundings["fail"]): Answer {
  const { tools, upstream } = sink;
  // The MCP SDK is slow to load, and most files need none.
  if (tools) return async (...call) => (await import("./tools.ts")).toolSink(name, sink, fail)(...call);
  if (!upstream) return (_, response) => answerJson(response, 200, { ok: true });
  return async (request, response, body, signal) => {
    const answer = await forward(request, body, upstream, signal);
    response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers)).flushHeaders();
    await pipeline(answer, response);
  };
}

export function startSinks({ file, net, join, fail }: Surroundings): StartedPart {
  const variables: Record<string, string> = {};
  for (const [name, sink] of Object.entries(file.sinks)) {
    const origin = join(name, "sink");
    net.serve(name, answering(`The sink ${name}`, answerOf(name, sink, fail), fail));
    if (sink.env) variables[sink.env] = sink.tools ? `${origin}/mcp` : origin;
  }
  return { variables };
}
