// A conversation's tools, as an MCP server offers them.
import { z } from "zod";
import { declarationOf } from "../../models/loop.ts";
import { parseJson } from "../../support/json.ts";
import type { ToolSet } from "../tool-server/tool-set.ts";
import { schemaOf } from "./chat.ts";
import type { Environment } from "./conversation.ts";

/** What the agent sends goes into the trace, and might repeat a token, so it passes through `conceal`. */
export function toolSetOf(environment: Environment, conceal: (text: string) => string): ToolSet {
  return {
    name: "work",
    streams: true,
    tools() {
      environment.listed?.();
      return environment.tools().map((tool) => declarationOf(tool.name, schemaOf(tool)));
    },
    async call(name, sent) {
      const given = parseJson(conceal(JSON.stringify(sent)));
      const listed = environment.tools();
      const tool = listed.find((one) => one.name === name);
      const args = tool && schemaOf(tool).loose().safeParse(given);
      if (!args?.success) {
        environment.attempt(name, given);
        return { isError: true, text: args ? z.prettifyError(args.error) : `There is no tool "${name}".` };
      }
      const text = JSON.stringify(await environment.call(name, args.data));
      return { text, listChanged: environment.tools() !== listed };
    },
  };
}
