// The judge of a sitting, and its two passes over one task's record.
import { redactAll } from "../../guard/delegation/anonymize.ts";
import type { Chat } from "../../models/chat.ts";
import type { Tape } from "../../models/tape.ts";
import { judge } from "../../oracle/delegation/judge.ts";
import { measure } from "../../oracle/delegation/measures.ts";
import type { Control } from "../engine/kind.ts";
import type { ModelOptions } from "../models/options.ts";
import { ModelSession } from "../models/session.ts";
import type { TaskRecord } from "./record.ts";
import { identityRedactor } from "./script.ts";

export interface Judge {
  spec: string;
  label: string;
  /** Its own, since it runs at temperature 0 whatever the agents do. */
  session: ModelSession;
  chat(tape: Tape, signal: AbortSignal): Chat;
}

export function judgeOf(given: string, options: ModelOptions & Partial<Control>): Judge {
  const session = new ModelSession([given], { ...options, temperature: 0 });
  const { spec, label } = session.client.target(given);
  const caller = { purpose: "judge", participant: "judge" };
  return {
    spec,
    label,
    session,
    chat: (tape, signal) => session.client.line(tape, "judge", signal).chat(spec, caller),
  };
}

/** Undefined for a run that is not valid, since that enters no measure. */
export async function judgmentOf(
  record: TaskRecord,
  by: Judge,
  tape: Tape,
  seconds: number,
): Promise<TaskRecord["judgment"]> {
  const trace = record.attempts.at(-1) ?? [];
  if (measure(trace, record.contract).validity !== "valid") return undefined;
  const chat = by.chat(tape, AbortSignal.timeout(seconds * 1000));
  const redact = identityRedactor(record);
  return { ...(await judge(trace, chat, (value) => redactAll(value, redact))), by: by.label };
}
