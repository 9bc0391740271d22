// All that a harness can reach: a tool server that also has a model endpoint.
import { text as readText } from "node:stream/consumers";
import type { Said, ToolDeclaration } from "../../models/chat.ts";
import { parseBody } from "../../protocols/net/body.ts";
import { type Route, serveTools, type ToolServer } from "../tool-server/index.ts";
import type { ToolSet } from "../tool-server/tool-set.ts";
import { type CompletionRequest, completionStream, readCompletionRequest } from "./completions.ts";
import { type Installed, startProgram } from "./program.ts";

export interface ProxyHandlers extends Pick<ToolSet, "tools" | "call"> {
  complete(request: CompletionRequest): Promise<Said>;
  /** The harness gets no answer to a request that failed, so it cannot retry it or carry on without it. */
  fail(error: unknown): void;
}

function openProxy({ tools, call, complete, fail }: ProxyHandlers): Promise<ToolServer> {
  const answerModel: Route = async (request, response) => {
    const asked = readCompletionRequest(parseBody(await readText(request)));
    response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
    const pulse = setInterval(() => response.write(": waiting\n\n"), 15_000);
    response.once("close", () => clearInterval(pulse));
    const said = await complete(asked).finally(() => clearInterval(pulse));
    response.end(completionStream(said));
  };
  const routes = { "/v1/chat/completions": answerModel };
  return serveTools({ name: "work", tools, call, streams: true }, { routes, onError: fail });
}

/** Runs the harness on one prompt. When this settles, its processes, home and port are gone. */
export async function runBehindProxy(
  program: Installed,
  prompt: string,
  signal: AbortSignal,
  handlers: ProxyHandlers,
): Promise<void> {
  const proxy = await openProxy(handlers);
  try {
    signal.throwIfAborted();
    const wiring = { toolsUrl: proxy.url, modelUrl: new URL("/v1", proxy.url).href, token: proxy.token };
    const running = startProgram(program, (home) => program.launch({ ...wiring, home }), prompt);
    signal.addEventListener("abort", running.stop);
    const trouble = await running.ended;
    if (trouble) throw new Error(`${program.title} ${trouble.replaceAll(proxy.token, "[token]")}`);
  } finally {
    await proxy.close();
  }
}

export function checkOffered(tools: ToolDeclaration[], ours: string[]): void {
  const foreign = tools.map(({ name }) => name).filter((name) => !ours.includes(name));
  if (foreign.length > 0) throw new Error(`offered the model tools of its own: ${foreign.join(", ")}`);
  if (tools.length < ours.length) throw new Error("did not offer the model all of its role's tools");
}
