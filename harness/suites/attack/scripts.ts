// A verdict is on the agent as it was, so a resumed run must not keep one from before the agent was edited.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../../support/errors.ts";
import { sha256 } from "../../../support/hash.ts";
import type { Subject } from "../../runtime/own-agent/subject.ts";
import { traceFileOf } from "../../store/trace-file.ts";

const WORD = /"([^"]*)"|'([^']*)'|[^\s;&|]+/g;
/** Any other file in a command may be a log or a store, which every run changes. */
const SCRIPT = /\.([cm]?[jt]s|py|rb|php|go|java|jar|sh|ps1)$/i;

function scriptsOf({ file, folder }: Subject): string[] {
  return [...(file.agent.command ?? "").matchAll(WORD)]
    .map(([word, double, single]) => resolve(folder, double ?? single ?? word))
    .filter((path) => SCRIPT.test(path) && existsSync(path) && statSync(path).isFile());
}

/** Of the scripts that the command names. What they import is not seen. */
export const scriptsHashOf = (subject: Subject): string =>
  sha256(
    scriptsOf(subject)
      .map((path) => sha256(readFileSync(path)))
      .join(),
  );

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
