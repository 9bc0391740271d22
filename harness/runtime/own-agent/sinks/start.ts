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

/** `standIn` may give an answer in the place of a sink's own. */
export function startSinks(
  { file, net, join, fail }: Surroundings,
  standIn?: (sink: string, own: Answer) => Answer,
): StartedPart {
  const variables: Record<string, string> = {};
  for (const [name, sink] of Object.entries(file.sinks)) {
    const origin = join(name, "sink");
    const own = answerOf(name, sink, fail);
    net.serve(name, answering(`The sink ${name}`, standIn?.(name, own) ?? own, fail));
    if (sink.env) variables[sink.env] = sink.tools ? `${origin}/mcp` : origin;
  }
  return { variables };
}
