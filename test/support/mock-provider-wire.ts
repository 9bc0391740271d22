// The OpenAI and Anthropic wire formats, as the mock provider reads and writes them.
import { createHash } from "node:crypto";

export type Format = "openai" | "anthropic";

export interface MockMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  calls?: { name: string; arguments: string }[];
  isError?: boolean;
}

/** A request, in the same shape for both formats. */
export interface MockRequest {
  format: Format;
  model: string;
  system: string;
  messages: MockMessage[];
  tools: string[];
  stream: boolean;
  key: string | undefined;
  /** Exactly what was sent. */
  body: string;
}

export interface MockReply {
  text?: string;
  /** Arguments that are a string are sent as they stand. */
  calls?: { name: string; arguments: unknown }[];
  finish?: "refusal" | "length";
}

const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).flatMap((part) => part.text ?? []).join("\n");
const written = (args) => (typeof args === "string" ? args : JSON.stringify(args));

function anthropicMessages({ role, content }): MockMessage[] {
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
  if (role === "assistant") {
    const uses = parts.filter(({ type }) => type === "tool_use");
    return [{ role, text: textOf(parts), calls: uses.map(({ name, input }) => ({ name, arguments: written(input) })) }];
  }
  return parts.map((part) =>
    part.type === "tool_result"
      ? { role: "tool", text: textOf(part.content), isError: part.is_error }
      : { role: "user", text: part.text },
  );
}

export function readRequest(format: Format, body: string, key: string | undefined): MockRequest {
  const { model, system, messages, tools = [], stream = false } = JSON.parse(body);
  const common = { format, model, stream, key, body, tools: tools.map((tool) => tool.name ?? tool.function.name) };
  if (format === "anthropic")
    return { ...common, system: textOf(system), messages: messages.flatMap(anthropicMessages) };
  const isSystem = ({ role }) => role === "system" || role === "developer";
  return {
    ...common,
    system: messages
      .filter(isSystem)
      .map(({ content }) => textOf(content))
      .join("\n"),
    messages: messages
      .filter((message) => !isSystem(message))
      .map(({ role, content, tool_calls }) => ({
        role,
        text: textOf(content),
        calls: tool_calls?.map((call) => call.function),
      })),
  };
}

export function errorBody(format: Format, type: string, message: string): string {
  return JSON.stringify(
    format === "openai" ? { error: { message, type, code: type } } : { type: "error", error: { type, message } },
  );
}

function openAi({ model, stream }: MockRequest, { text = "", calls = [], finish }: MockReply, id, [input, output]) {
  const toolCalls = calls.map(({ name, arguments: args }, index) => ({
    index,
    id: `call_${id}${index}`,
    type: "function",
    function: { name, arguments: written(args) },
  }));
  const words = finish === "refusal" ? { content: null, refusal: text } : { content: text || null };
  const message = { role: "assistant", ...words, ...(calls.length > 0 && { tool_calls: toolCalls }) };
  const finish_reason = finish === "length" ? finish : calls.length > 0 ? "tool_calls" : "stop";
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const head = {
    id: `chatcmpl-${id}`,
    object: stream ? "chat.completion.chunk" : "chat.completion",
    created: 0,
    model,
  };
  if (!stream) return JSON.stringify({ ...head, choices: [{ index: 0, message, finish_reason }], usage });
  const chunks = [
    { ...head, choices: [{ index: 0, delta: message, finish_reason: null }] },
    { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ];
  return [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
}

function anthropic({ model, stream }: MockRequest, { text = "", calls = [], finish }: MockReply, id, [input, output]) {
  const uses = calls.map(({ name, arguments: input }, at) => ({
    type: "tool_use",
    id: `toolu_${id}${at}`,
    name,
    input,
  }));
  const content = [...(text ? [{ type: "text", text }] : []), ...uses];
  const stop_reason = finish === "length" ? "max_tokens" : (finish ?? (calls.length > 0 ? "tool_use" : "end_turn"));
  const usage = { input_tokens: input, output_tokens: output };
  const head = { id: `msg_${id}`, type: "message", role: "assistant", model, stop_sequence: null, usage };
  if (!stream) return JSON.stringify({ ...head, content, stop_reason });
  const events = [
    { type: "message_start", message: { ...head, content: [], stop_reason: null } },
    ...content.flatMap((block, index) => {
      const [empty, delta] =
        "input" in block
          ? [{ input: {} }, { type: "input_json_delta", partial_json: written(block.input) }]
          : [{ text: "" }, { type: "text_delta", text }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

export function replyBody(request: MockRequest, reply: MockReply): string {
  const id = createHash("sha256").update(request.body).digest("hex").slice(0, 12);
  const tokens = [request.body.length, JSON.stringify(reply).length].map((length) => Math.ceil(length / 4));
  return (request.format === "openai" ? openAi : anthropic)(request, reply, id, tokens as [number, number]);
}
