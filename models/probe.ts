import { z } from "zod";
import { InputError } from "../evidence/problems.ts";
import { ModelError } from "./chat.ts";
import type { ModelClient } from "./client.ts";
import { loopTool, runLoop } from "./loop.ts";
import { Tape } from "./tape.ts";

const ECHO = z.object({ word: z.string() }).describe("Say one word.");
const TIME_LIMIT = 600_000;

/** Throws an `InputError` unless the model can be reached with this key and calls a tool when told to. */
export async function probe(client: ModelClient, spec: string): Promise<void> {
  const signal = AbortSignal.timeout(TIME_LIMIT);
  const prompt = 'Call the tool "echo" with the word "ready".';
  try {
    await runLoop({
      chat: client.line(new Tape(), "probe", signal).chat(spec, { purpose: "probe", participant: "probe" }),
      system: "You act by calling tools.",
      messages: [{ role: "user", text: prompt }],
      tools: { echo: loopTool({ schema: ECHO, run() {}, ends: true }) },
      unfinished: () => prompt,
      maxTurns: 3,
    });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.failure === "stopped") throw new InputError(`${error.message}.`);
    const message = `${client.target(spec).label} did not call a tool when asked to. ${error.message}.`;
    const fix = "Use a model and a server that support tool calling, or go ahead anyway with --no-probe.";
    throw new InputError([{ message, fix }]);
  }
}
