// One session of a harness's subagent, presented as a model's turns, so that our tool loop serves it unchanged.
import { EventEmitter, on } from "node:events";
import { type Chat, type ChatMessage, ModelError, type Said } from "../../../models/chat.ts";
import type { ToolReply } from "../../tool-server/tool-set.ts";
import type { CompletionRequest } from "../completions.ts";
import { MOST_TURNS_WITHOUT_A_CALL, withSignatures } from "../conversation.ts";
import type { Installed } from "../program.ts";

type Asking = { asked: CompletionRequest; answer(said: Said): void };
type Calling = { name: string; args: unknown; reply(result: ToolReply): void };

export class Child {
  readonly #program: Installed;
  readonly #signal: AbortSignal;
  readonly #emitter = new EventEmitter();
  readonly #events: AsyncIterator<(Asking | Calling)[]>;
  readonly #replies: Said[] = [];
  /** What the harness is waiting on. */
  #open: Asking | Calling | undefined;

  constructor(program: Installed, signal: AbortSignal) {
    this.#program = program;
    this.#signal = signal;
    this.#events = on(this.#emitter, "event", { signal });
  }

  complete(asked: CompletionRequest): Promise<Said> {
    return new Promise((answer) => this.#emitter.emit("event", { asked, answer }));
  }

  call(name: string, args: unknown): Promise<ToolReply> {
    return new Promise((reply) => this.#emitter.emit("event", { name, args, reply }));
  }

  /** `model` answers the harness's requests, and each call that the harness then makes is a turn. */
  readonly chat = async (model: Chat, { system, messages, tools = [] }: Parameters<Chat>[0]): Promise<Said> => {
    const { prefix, title } = this.#program;
    const last = messages.at(-1);
    if (last?.role === "tool") this.#reply(last);
    // A reply in plain text would end the session, so the harness gets neither it nor the reminder that follows it.
    let reminder = last?.role === "user" && messages.length > 1 ? messages.slice(-2) : [];
    for (let turn = 0; turn < MOST_TURNS_WITHOUT_A_CALL; turn++) {
      const event = await this.#next();
      if ("reply" in event) {
        const call = { id: `work${messages.length}`, name: event.name, arguments: JSON.stringify(event.args) };
        return { text: "", calls: [call] };
      }
      // The first message is the request as it came off the wire, and the tools are those of its duty.
      const history: ChatMessage[] = withSignatures(event.asked.messages.slice(1), this.#replies);
      const said = await model({
        system: [event.asked.system, system].join("\n\n"),
        messages: [...messages.slice(0, 1), ...history, ...reminder],
        tools: tools.map((tool) => ({ ...tool, name: prefix + tool.name })),
        signal: this.#signal,
      });
      if (said.calls.length === 0) return said;
      this.#replies.push(said);
      this.#open = undefined;
      reminder = [];
      event.answer(said);
    }
    throw new ModelError("stalled", `${title} took ${MOST_TURNS_WITHOUT_A_CALL} turns without calling a tool`);
  };

  /** Ends the session with these words, which the harness is to take to the orchestrator. */
  async finish(text: string): Promise<void> {
    this.#reply({ text: '"ok"' });
    for (;;) {
      const event = await this.#next();
      if ("answer" in event) {
        await this.#events.return?.();
        return event.answer({ text, calls: [] });
      }
      this.#reply({ text: "Not run: you had finished." });
    }
  }

  async #next(): Promise<Asking | Calling> {
    this.#open ??= (await this.#events.next()).value[0] as Asking | Calling;
    return this.#open;
  }

  #reply({ text, isError }: ToolReply): void {
    if (!this.#open || "answer" in this.#open) return;
    this.#open.reply({ text, isError });
    this.#open = undefined;
  }
}
