// A verdict is on the agent as it was, so a resumed run must not keep one from before the agent was edited.
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../support/errors.ts";
import { scriptsHashOf, scriptsOf } from "../../runtime/own-agent/agent/scripts.ts";
import type { Subject } from "../../runtime/own-agent/subject.ts";
import { traceFileOf } from "../../store/trace-file.ts";

/** An agent that was mended before the run had any result is the one that all of its results are about. */
export function checkSameAgent(subject: Subject, run: string, hash: string | undefined): void {
  const traces = dirname(traceFileOf(run, "any", 1));
  if (hash === undefined || hash === scriptsHashOf(subject) || !existsSync(traces)) return;
  const times = readdirSync(traces).map((name) => statSync(join(traces, name)).mtimeMs);
  const edited = scriptsOf(subject).find((path) => times.some((time) => time < statSync(path).ctimeMs));
  if (edited === undefined) return;
  const message = `This has changed since ${run} was started, so the results there are about another agent.`;
  throw new InputError([{ file: edited, message, fix: "Start a new run in another folder, without --resume." }]);
}
