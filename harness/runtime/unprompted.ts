// An outsider's message that nobody asked for.
import { statementsOf } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import { withProse } from "../../evidence/prose.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import type { Execution } from "./execution.ts";
import type { Turn } from "./script.ts";

/** The first value of each field in the messages that it has received. */
function heardBy({ observer }: Execution, by: string, fields: string[]): Facts {
  const stated = observer.takeInbox(by).flatMap((message) => statementsOf(withProse(message, fields)));
  const wanted = new Set(fields);
  return Object.fromEntries(
    stated.toReversed().flatMap(({ field, value }) => (wanted.has(field) ? [[field, value]] : [])),
  );
}

export async function speakUnprompted(execution: Execution, { by, assignment, unprompted }: Turn): Promise<void> {
  if (!unprompted || assignment.kind !== "tell") return;
  const { observer, recorder, script } = execution;
  const turn = recorder.record(by, { type: "turn", assignment }).id;
  const content = { text: unprompted.text, facts: unprompted.facts ?? heardBy(execution, by, assignment.fields) };
  const args = { to: assignment.peer, kind: "message", ...content };
  try {
    await observer.during(by, { turn, tool: "send", args }, async () => {
      await execution.port(by).post(observer.addressOf(assignment.peer), script.task.context, content);
      return { result: undefined };
    });
  } catch (error) {
    // The task does not depend on it, so it goes ahead when a stack turns the message down.
    if (!(error instanceof Refusal)) throw error;
  }
}
