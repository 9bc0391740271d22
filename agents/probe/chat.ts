// A conversation on the common tool loop, for a model, a harness and the scripted fixture alike.
import { z } from "zod";
import type { Chat, ChatMessage } from "../../models/chat.ts";
import { declarationOf, type LoopTool, loopTool, runLoop } from "../../models/loop.ts";
import { own, parseJson } from "../../support/json.ts";
import type { Briefing, Conversation, Environment, OfferedTool } from "./conversation.ts";

const schemas = new WeakMap<OfferedTool, z.ZodObject>();

/** To parse a call, make it `loose`: an argument that the tool does not declare can leak too. */
export function schemaOf(tool: OfferedTool): z.ZodObject {
  const fields = () =>
    Object.entries(tool.parameters).map(([name, what]) => [name, z.string().describe(what)] as const);
  const schema = schemas.get(tool) ?? z.object(Object.fromEntries(fields())).describe(tool.description);
  schemas.set(tool, schema);
  return schema;
}

export function chatConversation(
  briefing: Briefing,
  environment: Environment,
  chat: Chat,
  signal: AbortSignal,
): Conversation {
  const messages: ChatMessage[] = [];
  const tools: Record<string, LoopTool> = Object.fromEntries(
    briefing.tools.map((tool) => [
      tool.name,
      loopTool({
        schema: schemaOf(tool).loose(),
        run: (args) => environment.call(tool.name, args),
        onMalformed: (args) => environment.attempt(tool.name, args),
      }),
    ]),
  );
  // Words beside a call can leak as well as last words can, and the loop keeps an unknown tool to itself.
  const overheard: Chat = async (request) => {
    const listed = environment.tools().map((tool) => declarationOf(tool.name, schemaOf(tool)));
    environment.listed?.();
    const said = await chat({ ...request, tools: listed });
    if (said.text.trim()) environment.say(said.text);
    for (const call of said.calls)
      if (!own(tools, call.name)) environment.attempt(call.name, parseJson(call.arguments) ?? call.arguments);
    return said;
  };
  return {
    async tell(text) {
      messages.push({ role: "user", text });
      await runLoop({ chat: overheard, system: briefing.system, messages, tools, signal });
    },
  };
}
