// The OpenAI chat format, as a harness speaks it to our proxy. The provider behind the proxy may speak another.
import { z } from "zod";
import type { ChatMessage, ChatRequest, Said } from "../../models/chat.ts";
import type { JsonObject } from "../../support/json.ts";

const content = z
  .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
  .nullish()
  .transform((given) => (Array.isArray(given) ? given.flatMap(({ text }) => text ?? []).join("\n") : (given ?? "")));

const BODY = z.object({
  model: z.string().default(""),
  messages: z.array(
    z.object({
      role: z.enum(["system", "developer", "user", "assistant", "tool"]),
      content,
      tool_call_id: z.string().default(""),
      tool_calls: z
        .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
        .nullish(),
    }),
  ),
  tools: z
    .array(
      z.object({
        function: z.object({
          name: z.string(),
          description: z.string().default(""),
          parameters: z.custom<JsonObject>().default({}),
        }),
      }),
    )
    .default([]),
});

export type CompletionRequest = Required<Omit<ChatRequest, "signal">> & { model: string };

export function readCompletionRequest(body: unknown): CompletionRequest {
  const parsed = BODY.safeParse(body);
  if (!parsed.success) throw new Error(`sent a malformed model request: ${z.prettifyError(parsed.error)}`);
  const system: string[] = [];
  const messages: ChatMessage[] = [];
  const names = new Map<string, string>();
  for (const { role, content: text, tool_call_id: id, tool_calls: written } of parsed.data.messages) {
    const calls = (written ?? []).map((call) => ({ id: call.id, ...call.function }));
    for (const call of calls) names.set(call.id, call.name);
    if (role === "user") messages.push({ role, text });
    else if (role === "assistant") messages.push({ role, text, calls });
    else if (role === "tool") messages.push({ role, id, name: names.get(id) ?? "", text });
    else system.push(text);
  }
  const { model, tools } = parsed.data;
  return { model, system: system.join("\n\n"), messages, tools: tools.map((tool) => tool.function) };
}

/** A whole reply as an event stream. Usage is counted at the provider, so the harness is told of none. */
export function completionStream({ text, calls }: Said): string {
  const written = calls.map(({ id, name, arguments: args }, index) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: args },
  }));
  const delta = { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls: written }) };
  const head = { id: "reply", object: "chat.completion.chunk", created: 0, model: "model" };
  const chunks = [
    { ...head, choices: [{ index: 0, delta, finish_reason: null }] },
    {
      ...head,
      choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 },
    },
  ];
  return [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
}
