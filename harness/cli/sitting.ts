// What every command that runs a suite does around it: a folder, progress, the findings, and how to go on.
import { join } from "node:path";
import { RunStopped } from "../engine/stopped.ts";
import type { Draft } from "../engine/suite.ts";
import { openingLines } from "../output/document.ts";
import type { Opening } from "../output/opening.ts";
import { notice, printJson, printLines } from "../output/terminal.ts";
import { freePath } from "../store/writer.ts";
import { EXIT, type ExitCode } from "./exit.ts";
import { reportAfterRun } from "./handlers/report.ts";
import { hint, resumeWords } from "./hints.ts";
import { interruptible } from "./interruptible.ts";
import { type Progress, progressOf, type Telling } from "./progress.ts";

export interface Printing {
  json?: boolean;
  report?: boolean;
}

interface Flags extends Printing {
  file?: string;
  out?: string;
  resume?: boolean;
  retryIncomplete?: boolean;
}

/** What a run that has ended tells its user. */
export interface Ending {
  /** What `--json` prints. */
  value: unknown;
  opening: Opening;
  /** What to type next, and why. */
  next?: [purpose: string, words: string[]];
  lines: string[];
  code: ExitCode;
  /** The user's files that the report needs. */
  include?: string[];
  draft?: Draft;
}

async function conclude(out: string, { json, report }: Printing, ending: Ending): Promise<ExitCode> {
  const { value, opening, next, lines, code, include, draft } = ending;
  notice("");
  if (json) printJson(value);
  else printLines(process.stdout, openingLines(opening));
  if (next) notice(hint(...next));
  if (!json) printLines(process.stdout, lines[0] === "" ? lines : ["", ...lines]);
  notice(`\nSaved in ${out}.`);
  if (report) await reportAfterRun(out, include, draft);
  return code;
}

export async function inRunFolder<Result>(
  name: string,
  flags: Flags,
  telling: Telling<Result> & { stoppedJson?: object },
  work: (given: Progress<Result> & { out: string | undefined; signal: AbortSignal }, out: string) => Promise<Ending>,
): Promise<ExitCode> {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const out = flags.out ?? (flags.resume || flags.retryIncomplete ? undefined : freePath(join("runs", stamp)));
  // The engine refuses a resume that names no folder.
  const folder = out ?? "";
  const sayHowToGoOn = (cause: string): void =>
    notice(`\n${cause} ${hint("To go on", resumeWords(name, folder, flags))}`);
  try {
    return await interruptible(
      async (signal) => conclude(folder, flags, await work({ ...progressOf(telling), out, signal }, folder)),
      () => sayHowToGoOn("The run was interrupted twice."),
    );
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    const { reason, done, total } = error;
    if (flags.json) printJson({ stopped: reason, done, total, out, ...telling.stoppedJson });
    sayHowToGoOn(error.message);
    return EXIT.undecided;
  }
}
