// What a tool server offers.
import { z } from "zod";
import type { ToolDeclaration } from "../../models/chat.ts";
import { messageOf } from "../../support/errors.ts";
import type { JsonObject } from "../../support/json.ts";
import { TOOL_ARGUMENTS, type ToolName, type Tools } from "../tools.ts";

export interface ToolReply {
  text: string;
  isError?: boolean;
  structuredContent?: Record<string, unknown>;
  /** Tells the client to list the tools again. Only a set that `streams` can. */
  listChanged?: boolean;
}

export interface ToolSet {
  /** The server's name in the MCP handshake. */
  name: string;
  /** A function is asked at each listing, so a description may change from one to the next. */
  tools: ToolDeclaration[] | (() => ToolDeclaration[]);
  /** It gets every call unchecked, even to a tool that is not listed, so that it can record a malformed one. */
  call(name: string, args: unknown): Promise<ToolReply>;
  /** Answers as an event stream and not as JSON, since a client waits only so long for a slow tool's headers. */
  streams?: boolean;
  /** Refuses a request that is larger, or nests too deeply. Without it, the MCP SDK's own limits apply. */
  maxBytes?: number;
}

/** Those of a workflow's tools that the object has. Each is looked up when it is called. */
export function workflowToolSet(offered: Partial<Tools>): ToolSet {
  const names = (Object.keys(TOOL_ARGUMENTS) as ToolName[]).filter((name) => offered[name]);
  return {
    name: "tools",
    maxBytes: 1024 * 1024,
    tools: names.map((name) => {
      const { $schema: _, description = "", ...parameters } = z.toJSONSchema(TOOL_ARGUMENTS[name]);
      return { name, description, parameters: parameters as JsonObject };
    }),
    async call(called, args) {
      const name = names.find((one) => one === called);
      if (!name) return { isError: true, text: `There is no tool "${called}". There are: ${names.join(", ")}.` };
      try {
        const result = await offered[name]?.(args as never);
        return { text: JSON.stringify(result), structuredContent: { result } };
      } catch (error) {
        return { isError: true, text: messageOf(error) };
      }
    },
  };
}
