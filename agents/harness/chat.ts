// A harness in the place of a model. Whoever holds the chat sees tool calls and last words, as from a model, so the
// model runtime's prompts, tools and limits serve a harness unchanged.
import type { Chat } from "../../models/chat.ts";
import type { Installed } from "./program.ts";
import type { Sitting } from "./sitting.ts";

export interface HarnessChat {
  chat: Chat;
  /** Ends every process that the chat started. */
  close(): Promise<void>;
}

/** `model` answers the harness's own requests. */
export function harnessChat(program: Installed, model: Chat): HarnessChat {
  const sittings: Sitting[] = [];
  let calls = 0;
  let isClosed = false;
  const nextId = (): string => `work${String(++calls).padStart(5, "0")}`;

  const chat: Chat = async (request) => {
    const { Sitting } = await import("./sitting.ts");
    if (isClosed) throw new Error("The execution is over");
    request.signal?.throwIfAborted();
    const last = request.messages.at(-1);
    if (last?.role === "tool") {
      const sitting = sittings.find((one) => one.awaits(last.id));
      if (!sitting) throw new Error(`${program.title} is not waiting for the result of ${last.name}`);
      sitting.give(last.id, last);
      return sitting.next();
    }
    // A call that ends a step, such as `reply`, leaves its harness waiting.
    for (const message of request.messages) {
      if (message.role === "tool") sittings.find((one) => one.awaits(message.id))?.stop();
    }
    const sitting = new Sitting(program, model, request, nextId);
    sittings.push(sitting);
    return sitting.next();
  };

  return {
    chat,
    async close() {
      isClosed = true;
      for (const sitting of sittings) sitting.stop();
      await Promise.all(sittings.map(({ over }) => over));
    },
  };
}
