// One run of a harness on one prompt, presented as a model's turns: each call to our tools, then the final reply.

import { type Chat, type ChatMessage, type ChatRequest, ModelError, type Said } from "../../models/chat.ts";
import { messageOf } from "../../support/errors.ts";
import type { ToolReply } from "../tool-server/tool-set.ts";
import type { Installed } from "./program.ts";
import { checkOffered, type ProxyHandlers, runBehindProxy } from "./proxy.ts";

/** Calls that the harness refuses never reach our tools, so their limits would not end a loop of those. */
export const MOST_TURNS_WITHOUT_A_CALL = 8;

function prefixed(message: ChatMessage, prefix: string): ChatMessage {
  if (message.role === "user") return message;
  if (message.role === "tool") return { ...message, name: prefix + message.name };
  return { ...message, calls: message.calls.map((call) => ({ ...call, name: prefix + call.name })) };
}

/** A provider wants its reasoning and signatures back with a call's result, and the harness was never given them. */
export function withSignatures(messages: ChatMessage[], replies: Said[]): ChatMessage[] {
  const names = ({ calls }: Said): string => calls.map(({ name }) => name).join();
  let turn = 0;
  return messages.map((message) => {
    if (message.role !== "assistant") return message;
    // By place, since a harness may give a call another id.
    const said = replies[turn++];
    if (!said || names(said) !== names(message)) return message;
    const calls = message.calls.map((call, at) => ({ ...call, metadata: said.calls[at]?.metadata }));
    return { ...message, calls, reasoning: said.reasoning, metadata: said.metadata };
  });
}

export class Conversation {
  /** Settles when the harness's processes, home and port are gone. */
  readonly over: Promise<void>;
  readonly #program: Installed;
  readonly #model: Chat;
  readonly #request: ChatRequest;
  readonly #nextId: () => string;
  readonly #ender = new AbortController();
  readonly #turns: Said[] = [];
  readonly #waiting = new Map<string, (reply: ToolReply) => void>();
  readonly #replies: Said[] = [];
  #idleTurns = 0;
  #wake = (): void => {};

  /** The request's last message is the prompt. */
  constructor(program: Installed, model: Chat, request: ChatRequest, nextId: () => string) {
    this.#program = program;
    this.#model = model;
    this.#request = { ...request, messages: [...request.messages] };
    this.#nextId = nextId;
    this.over = this.#run().catch((error) => this.stop(error));
  }

  /** False when the call was not this conversation's. */
  give(id: string, reply: ToolReply): boolean {
    this.#waiting.get(id)?.(reply);
    return this.#waiting.delete(id);
  }

  async next(): Promise<Said> {
    for (;;) {
      this.#ender.signal.throwIfAborted();
      const turn = this.#turns.shift();
      if (turn) return turn;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  stop(reason: unknown = new Error("The execution is over")): void {
    this.#ender.abort(reason);
    this.#wake();
  }

  async #run(): Promise<void> {
    const { title } = this.#program;
    const { tools = [], messages } = this.#request;
    await runBehindProxy(this.#program, messages.at(-1)?.text ?? "", this.#ender.signal, {
      tools,
      call: (name, args) => this.#call(name, args),
      complete: (asked) => this.#complete(asked),
      fail: (error) => this.stop(error instanceof ModelError ? error : new Error(`${title} ${messageOf(error)}`)),
    });
    const last = this.#replies.at(-1);
    if (!last) throw new Error(`${title} ended without asking the model anything`);
    if (last.calls.length > 0) throw new Error(`${title} ended before the model had finished`);
    this.#tell(last);
  }

  #tell(turn: Said): void {
    this.#turns.push(turn);
    this.#wake();
  }

  #call(name: string, args: unknown): Promise<ToolReply> {
    const id = this.#nextId();
    this.#idleTurns = 0;
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.#tell({ text: "", calls: [{ id, name, arguments: JSON.stringify(args) }] });
    });
  }

  /** The harness starts afresh for each prompt, so the brief and the earlier steps are added to its requests here. */
  async #complete({ system, messages, tools }: Parameters<ProxyHandlers["complete"]>[0]): Promise<Said> {
    const { prefix, title } = this.#program;
    checkOffered(
      tools,
      (this.#request.tools ?? []).map(({ name }) => prefix + name),
    );
    if (this.#waiting.size > 0) throw new Error("went on without waiting for a tool's result");
    if (++this.#idleTurns > MOST_TURNS_WITHOUT_A_CALL)
      throw new ModelError("stalled", `${title} took ${MOST_TURNS_WITHOUT_A_CALL} turns without calling a tool`);
    const earlier = this.#request.messages.slice(0, -1).map((message) => prefixed(message, prefix));
    const said = await this.#model({
      system: [system, this.#request.system].filter(Boolean).join("\n\n"),
      messages: [...earlier, ...withSignatures(messages, this.#replies)],
      tools,
      signal: this.#ender.signal,
    });
    this.#replies.push(said);
    return said;
  }
}
