// One attempt at one exchange, through the AI SDK. Only this file imports it, and the client loads it on first use.
import { APICallError, extractReasoningMiddleware, wrapLanguageModel } from "ai";
import { isObject, type JsonObject, parseJson } from "../evidence/json.ts";
import { messageOf } from "../evidence/problems.ts";
import { type ChatMessage, type ChatRequest, roughTokens, type Said, type Tokens } from "./chat.ts";
import type { ModelTarget } from "./spec.ts";
import { post } from "./transport.ts";
import type { Trouble } from "./trouble.ts";

type LanguageModel = ReturnType<typeof wrapLanguageModel>;
type PromptMessage = Parameters<LanguageModel["doGenerate"]>[0]["prompt"][number];
type ProviderOptions = PromptMessage["providerOptions"];

export interface Sampling {
  temperature?: number;
  /** The longest reply, in tokens. */
  maxOutput?: number;
}

export type Attempt = { said: Said; finish: string; tokens: Tokens } | { trouble: Trouble };
export type Send = (request: ChatRequest) => Promise<Attempt>;

async function modelOf({ provider, model, url }: ModelTarget, apiKey: string | undefined): Promise<LanguageModel> {
  const settings = { baseURL: url, apiKey, fetch: post };
  if (provider === "anthropic") {
    // Given no key, the package would look for one itself, and fail on a server that needs none.
    return (await import("@ai-sdk/anthropic")).createAnthropic({ ...settings, apiKey: apiKey ?? "none" })(model);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  // OpenAI's reasoning models refuse the older name, and many other servers know no other.
  const transformRequestBody =
    new URL(url).hostname === "api.openai.com"
      ? ({ max_tokens, ...body }: Record<string, unknown>) => ({ ...body, max_completion_tokens: max_tokens })
      : undefined;
  return wrapLanguageModel({
    model: createOpenAICompatible({ name: "openai", ...settings, transformRequestBody })(model),
    middleware: extractReasoningMiddleware({ tagName: "think" }),
  });
}

function promptMessageOf(message: ChatMessage): PromptMessage {
  if (message.role === "user") return { role: "user", content: [{ type: "text", text: message.text }] };
  if (message.role === "tool") {
    const output = { type: message.isError ? "error-text" : "text", value: message.text } as const;
    return { role: "tool", content: [{ type: "tool-result", toolCallId: message.id, toolName: message.name, output }] };
  }
  const reasoning = (message.reasoning ?? []).map(
    ({ text, metadata }) => ({ type: "reasoning", text, providerOptions: metadata as ProviderOptions }) as const,
  );
  const calls = message.calls.map(({ id, name, arguments: written, metadata }) => {
    // Servers reject a history that holds broken arguments. The tool's error tells the model what it wrote.
    const parsed = parseJson(written);
    const input = isObject(parsed) ? parsed : {};
    const providerOptions = metadata as ProviderOptions;
    return { type: "tool-call", toolCallId: id, toolName: name, input, providerOptions } as const;
  });
  const text = message.text.trim() ? [{ type: "text", text: message.text } as const] : [];
  return { role: "assistant", content: [...reasoning, ...text, ...calls] };
}

function troubleOf(error: unknown): Trouble {
  if (!APICallError.isInstance(error)) return { message: messageOf(error), code: (error as { code?: string }).code };
  const { statusCode: status, responseHeaders: headers, responseBody: body, cause } = error;
  return { message: error.message, status, headers, body, code: (cause as { code?: string } | undefined)?.code };
}

export async function connect(target: ModelTarget, apiKey: string | undefined, sampling: Sampling): Promise<Send> {
  const model = await modelOf(target, apiKey);
  return async ({ system, messages, tools, signal }) => {
    try {
      const { content, finishReason, usage } = await model.doGenerate({
        prompt: [...(system ? [{ role: "system", content: system } as const] : []), ...messages.map(promptMessageOf)],
        tools: tools?.map(({ parameters, ...tool }) => ({ type: "function", ...tool, inputSchema: parameters })),
        temperature: sampling.temperature,
        maxOutputTokens: sampling.maxOutput,
        abortSignal: signal,
      });
      const said: Said = { text: "", calls: [] };
      for (const part of content) {
        const metadata = part.providerMetadata && { metadata: part.providerMetadata as JsonObject };
        if (part.type === "text") said.text += part.text;
        if (part.type === "reasoning") said.reasoning = [...(said.reasoning ?? []), { text: part.text, ...metadata }];
        if (part.type === "tool-call")
          said.calls.push({ id: part.toolCallId, name: part.toolName, arguments: part.input, ...metadata });
      }
      const tokens = {
        input: usage.inputTokens.total || roughTokens([system, messages, tools]),
        output: usage.outputTokens.total || roughTokens(said),
      };
      return { said, finish: finishReason.unified, tokens };
    } catch (error) {
      return { trouble: troubleOf(error) };
    }
  };
}
