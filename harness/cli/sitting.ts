// What every command that runs a suite does around it: a folder, Ctrl-C, and saying how to go on after a stop.
import { join } from "node:path";
import { RunStopped } from "../engine/stopped.ts";
import { freePath } from "../folder/writer.ts";
import { EXIT, type ExitCode } from "./exit.ts";
import { notice, printJson } from "./render/text.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Under `npm start` the command is not on the user's path. */
export const COMMAND: string = process.env.npm_lifecycle_event ? "npx protocanary" : "protocanary";

/** A path that is safe to paste into a shell, or a word in its place. */
export const pasteable = (folder: string): string => (/^[\w./-]+$/.test(folder) ? folder : "FOLDER");

/** The first signal asks the work to stop. A second one ends the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopper = new AbortController();
  const interrupt = (): void => {
    if (stopper.signal.aborted) process.exit(EXIT.undecided);
    stopper.abort("It was interrupted.");
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(stopper.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

export async function sitting(
  name: string,
  options: { out?: string; resume?: boolean; retryIncomplete?: boolean; json?: boolean },
  work: (given: { out: string | undefined; signal: AbortSignal; onNotice: typeof notice }) => Promise<ExitCode>,
): Promise<ExitCode> {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const out = options.out ?? (options.resume || options.retryIncomplete ? undefined : freePath(join("runs", stamp)));
  try {
    return await interruptible((signal) => work({ out, signal, onNotice: notice }));
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    const { reason, done, total } = error;
    if (options.json) printJson({ stopped: reason, done, total, out });
    notice(`\n${error.message} To go on:\n  ${COMMAND} ${name} --out ${pasteable(out ?? "")} --resume`);
    return EXIT.undecided;
  }
}
