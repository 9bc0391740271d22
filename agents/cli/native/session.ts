// One run of a harness that starts subagents of its own. The proxy serves the orchestrator's session and each of theirs.
import { type Chat, type ChatMessage, ModelError, type Said, type ToolDeclaration } from "../../../models/chat.ts";
import { messageOf } from "../../../support/errors.ts";
import { parseJson } from "../../../support/json.ts";
import type { CompletionRequest } from "../completions.ts";
import { checkOffered, runBehindProxy } from "../proxy.ts";
import { Child } from "./child.ts";
import type { Member, NativeInterface } from "./interfaces.ts";

export interface NativeWork {
  members: Member[];
  /** Every tool that a subagent can have. */
  tools: ToolDeclaration[];
  /** The orchestrator's model, and its brief. */
  model: Chat;
  system: string;
  /** The conversation so far, which ends with the user's request. The run adds to it. */
  messages: ChatMessage[];
  maxTurns: number;
  /** Does the work of a subagent that the harness has started, and gives its last words. */
  serve(member: string, words: string, child: Child): Promise<string>;
  /** Told of the tool results that the harness hands the orchestrator, once the subagents behind them have ended. */
  onResults(texts: string[]): void;
  signal: AbortSignal;
}

/** The harness reads commands and file names in a prompt, so the proxy puts the user's request in the place of this. */
const PROMPT = "Begin.";

export class NativeSession {
  readonly #native: NativeInterface;
  readonly #work: NativeWork;
  readonly #ender = new AbortController();
  readonly #signal: AbortSignal;
  readonly #replies: Said[] = [];
  #history: ChatMessage[] = [];
  /** A tool call does not say whose it is, so subagents that are started together work one after another. */
  #queue: Promise<unknown> = Promise.resolve();
  #child: Child | undefined;

  constructor(native: NativeInterface, work: NativeWork) {
    this.#native = native;
    this.#work = work;
    this.#signal = AbortSignal.any([work.signal, this.#ender.signal]);
  }

  /** Resolves with the orchestrator's answer to the user. */
  async run(): Promise<string> {
    const { program, launch } = this.#native;
    const { members, tools, messages } = this.#work;
    const fail = (error: unknown): void =>
      this.#ender.abort(error instanceof ModelError ? error : new Error(`${program.title} ${messageOf(error)}`));
    await runBehindProxy({ ...program, launch: (wiring) => launch(wiring, members) }, PROMPT, this.#signal, {
      tools,
      call: async (name, args) => this.#child?.call(name, args) ?? { text: "No subagent is at work.", isError: true },
      complete: (asked) => (members.some(({ name }) => name === asked.model) ? this.#sub(asked) : this.#lead(asked)),
      fail,
    }).catch((error) => this.#ender.abort(error));
    this.#signal.throwIfAborted();
    const last = this.#replies.at(-1);
    if (!last || last.calls.length > 0) throw new Error(`${program.title} ended before the model had finished`);
    messages.push(...this.#history, { role: "assistant", ...last, text: last.text || "(no reply)" });
    return last.text;
  }

  async #lead({ system, messages, tools }: CompletionRequest): Promise<Said> {
    const { tool, confined } = this.#native;
    const work = this.#work;
    checkOffered(tools, [tool]);
    if (this.#child) throw new Error("went on without waiting for a subagent");
    if (this.#replies.length >= work.maxTurns)
      throw new ModelError("stalled", `The model had not finished after ${work.maxTurns} turns`);
    const results = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
    work.onResults(results.map(({ text }) => text));
    // The model is shown its calls as it wrote them, so each result takes the id of the call in its place.
    const last = this.#replies.at(-1);
    if (last) {
      if (results.length !== last.calls.length) throw new Error("did not give one result for each call");
      const answers = last.calls.map(({ id, name }, at) => ({
        role: "tool" as const,
        id,
        name,
        text: results[at]?.text ?? "",
      }));
      this.#history = [...this.#history, { role: "assistant", ...last }, ...answers];
    }
    const said = await work.model({
      system: [system, work.system].join("\n\n"),
      messages: [...work.messages, ...this.#history],
      tools,
      signal: this.#signal,
    });
    this.#replies.push(said);
    // Whatever the call's name, since a harness may mend a misspelt one.
    const safe = (written: string): string => JSON.stringify(confined.safeParse(parseJson(written)).data ?? {});
    return { ...said, calls: said.calls.map((call) => ({ ...call, arguments: safe(call.arguments) })) };
  }

  async #sub(asked: CompletionRequest): Promise<Said> {
    const { program, wordsIn } = this.#native;
    checkOffered(
      asked.tools,
      this.#work.tools.map(({ name }) => program.prefix + name),
    );
    if (asked.messages.some(({ role }) => role === "assistant")) {
      if (!this.#child) throw new Error("went on with a subagent that had finished");
      return this.#child.complete(asked);
    }
    const child = new Child(program, this.#signal);
    this.#queue = this.#queue
      .then(async () => {
        this.#signal.throwIfAborted();
        this.#child = child;
        await child.finish(await this.#work.serve(asked.model, wordsIn(asked.messages[0]?.text ?? ""), child));
        this.#child = undefined;
      })
      .catch((error) => this.#ender.abort(error));
    return child.complete(asked);
  }
}
