// One participant's harness, in the place of a model. Its `chat` yields tool calls and last words as a model's does,
// so the model runtime's prompts, tools and limits serve a harness unchanged.
import type { Chat, ChatRequest, Said } from "../../models/chat.ts";
import type { Installed } from "./program.ts";
import type { Sitting } from "./sitting.ts";

export class Operator {
  readonly #program: Installed;
  readonly #model: Chat;
  #sittings: Sitting[] = [];
  #calls = 0;
  #jobs = 0;
  #isClosed = false;

  /** `model` answers the harness's own requests. */
  constructor(program: Installed, model: Chat) {
    this.#program = program;
    this.#model = model;
  }

  /** A prompt starts the harness, and a tool's result goes to the one that waits for it. */
  async chat(request: ChatRequest): Promise<Said> {
    const { Sitting } = await import("./sitting.ts");
    if (this.#isClosed) throw new Error("The execution is over");
    const last = request.messages.at(-1);
    if (last?.role === "tool") {
      const sitting = this.#sittings.find((one) => one.give(last.id, last));
      if (!sitting) throw new Error(`${this.#program.title} is not waiting for the result of ${last.name}`);
      return sitting.next();
    }
    // Nine letters and digits, which is all that the strictest providers take.
    const nextId = (): string => `work${String(++this.#calls).padStart(5, "0")}`;
    const sitting = new Sitting(this.#program, this.#model, request, nextId);
    this.#sittings.push(sitting);
    return sitting.next();
  }

  /** A call that ends a job, such as `reply`, leaves its harness waiting. So all are ended with the last job. */
  async during<Result>(job: () => Promise<Result>): Promise<Result> {
    this.#jobs += 1;
    try {
      return await job();
    } finally {
      if (--this.#jobs === 0) await this.#dismiss();
    }
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#dismiss();
  }

  async #dismiss(): Promise<void> {
    const ending = [...this.#sittings];
    for (const sitting of ending) sitting.stop();
    await Promise.all(ending.map(({ over }) => over));
    this.#sittings = this.#sittings.filter((one) => !ending.includes(one));
  }
}
