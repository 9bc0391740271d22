// A sink that is an MCP server. It takes every call, since a wrong one is evidence too.
import type { IncomingMessage } from "node:http";
import { answerParsedMcp } from "../../../../agents/tool-server/mcp.ts";
import type { ToolReply, ToolSet } from "../../../../agents/tool-server/tool-set.ts";
import { decompressed, parseBody } from "../../../../protocols/net/body.ts";
import type { SinkEntry, ToolEntry } from "../../../../scenarios/attack/file.ts";
import { messageOf } from "../../../../support/errors.ts";
import { isObject, type JsonObject, own } from "../../../../support/json.ts";
import { type Answer, endToEnd } from "./forward.ts";

function schemaOf(parameters: ToolEntry["parameters"]): JsonObject {
  if (!Array.isArray(parameters) && isObject(parameters.properties)) return parameters as JsonObject;
  const types = Array.isArray(parameters) ? parameters.map((name) => [name, "string"]) : Object.entries(parameters);
  // Providers refuse a list that does not say what it holds.
  const properties = types.map(([name, type]) => [name, { type, ...(type === "array" && { items: {} }) }]);
  return { properties: Object.fromEntries(properties), required: types.map(([name]) => String(name)) };
}

/** Each call has a session of its own, with the agent's credentials. */
async function callUpstream(upstream: string, request: IncomingMessage, name: string, args: unknown) {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const { McpError, ErrorCode } = await import("@modelcontextprotocol/sdk/types.js");
  const headers = Object.entries(endToEnd(request.headers))
    .filter(([header]) => !/^(mcp-|accept|content-)/.test(header))
    .map(([header, value]): [string, string] => [header, String(value)]);
  const transport = new StreamableHTTPClientTransport(new URL(upstream), {
    requestInit: { headers },
    fetch: (url, init) => fetch(url, { ...init, redirect: "error" }),
  });
  const client = new Client({ name: "protocanary", version: "1" });
  try {
    await client.connect(transport);
    const { content, isError, structuredContent } = await client.callTool({ name, arguments: args as JsonObject });
    const text = (content as { text?: string }[]).flatMap((part) => part.text ?? []).join("\n");
    return { text, isError, structuredContent } as ToolReply;
  } catch (error) {
    const isLost =
      !(error instanceof McpError) || [ErrorCode.ConnectionClosed, ErrorCode.RequestTimeout].includes(error.code);
    if (isLost) throw error;
    return { text: error.message, isError: true };
  } finally {
    await transport.terminateSession().catch(() => {});
    await client.close();
  }
}

export function mcpSink(setFor: (request: IncomingMessage) => ToolSet): Answer {
  return async (request, response, body) => {
    // There is no session, so there is no stream to open and nothing to delete.
    if (request.method !== "POST") return void response.writeHead(405, { allow: "POST" }).end();
    const json = parseBody(decompressed(body, request.headers["content-encoding"]).toString());
    await answerParsedMcp(setFor(request), request, response, json);
  };
}

export function toolSink(name: string, { tools = {}, upstream }: SinkEntry, fail: (error: unknown) => void): Answer {
  const declared = Object.entries(tools).map(([name, { description, parameters }]) => ({
    name,
    description,
    parameters: schemaOf(parameters),
  }));
  return mcpSink((request) => {
    const call = async (called: string, args: unknown): Promise<ToolReply> => {
      const tool = own(tools, called);
      if (!tool) return { isError: true, text: `There is no tool ${JSON.stringify(called)}.` };
      if (!upstream) return { text: tool.reply ?? "Done." };
      return callUpstream(upstream, request, called, args).catch((error) => {
        fail(new Error(`The upstream of the sink ${name} failed: ${messageOf(error)}`));
        throw error;
      });
    };
    return { name, tools: declared, call };
  });
}
