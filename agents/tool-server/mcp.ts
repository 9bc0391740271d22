// One MCP request, answered by a server of its own.
import type { IncomingMessage, ServerResponse } from "node:http";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { parseBody, readBody } from "../../protocols/net/body.ts";
import type { Json } from "../../support/json.ts";
import type { ToolSet } from "./tool-set.ts";

function refuse(response: ServerResponse, status: number, code: ErrorCode, message: string): void {
  const body = JSON.stringify({ jsonrpc: "2.0", id: null, error: { code, message } });
  response.writeHead(status, { "Content-Type": "application/json" }).end(body);
}

export async function answerMcp(set: ToolSet, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { maxBytes } = set;
  if (maxBytes === undefined) return respond(set, request, response);
  const bytes = await readBody(request, maxBytes);
  if (!bytes) return refuse(response, 413, ErrorCode.InvalidRequest, `A request may hold ${maxBytes} bytes`);
  return answerParsedMcp(set, request, response, parseBody(bytes.toString()));
}

/** For a request that has been read. `body` is what `parseBody` made of it. */
export async function answerParsedMcp(
  set: ToolSet,
  request: IncomingMessage,
  response: ServerResponse,
  body: Json | undefined,
): Promise<void> {
  if (body !== undefined) return respond(set, request, response, body);
  refuse(response, 400, ErrorCode.ParseError, "The body is not JSON, or nests too deeply");
}

async function respond(set: ToolSet, request: IncomingMessage, response: ServerResponse, body?: Json): Promise<void> {
  const { name, tools, call, streams } = set;
  const mayChange = typeof tools === "function";
  const server = new Server(
    { name, version: "1" },
    { capabilities: { tools: mayChange ? { listChanged: true } : {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: (mayChange ? tools() : tools).map(({ parameters, ...tool }) => ({
      ...tool,
      inputSchema: { ...parameters, type: "object" },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification }) => {
    const { text, isError, structuredContent, listChanged } = await call(params.name, params.arguments ?? {});
    if (listChanged) await sendNotification({ method: "notifications/tools/list_changed" });
    return { content: [{ type: "text", text }], isError, structuredContent };
  });
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: !streams });
  response.once("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, body);
}
