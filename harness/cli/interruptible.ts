// What every command that runs a suite does around it: a folder, Ctrl-C, and saying how to go on after a stop.
import { join } from "node:path";
import { own } from "../../support/json.ts";
import { flagOf } from "../engine/options.ts";
import { RunStopped } from "../engine/stopped.ts";
import { notice, printJson } from "../output/terminal.ts";
import { readManifest } from "../store/manifest.ts";
import { freePath } from "../store/writer.ts";
import { EXIT, type ExitCode } from "./exit.ts";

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

/** The options that a resume never takes from the folder. */
function withheldIn(out: string): string[] {
  try {
    return readManifest(out).withheld ?? [];
  } catch {
    // A full disk can stop a run before it has a manifest.
    return [];
  }
}

/** A folder does not keep these, and a resume without them would pass whatever it found. */
const GATES = ["maxAsr", "maxHarm", "minCorrect"];

/** A value that could hold a secret or mean something to a shell is left for the user to fill in. */
export function resumeCommand(name: string, out: string, options: object): string {
  const flags = [...withheldIn(out), ...GATES].flatMap((option) => {
    const flag = flagOf(option);
    if (!flag.startsWith("--")) return [];
    return [own(options as Record<string, unknown>, option) ?? []].flat().map((value) => {
      if (value === true) return flag;
      const isPlain = option !== "command" && /^[\w./][\w./:=-]*$/.test(String(value));
      return `${flag} ${isPlain ? value : flag.slice(2).toUpperCase()}`;
    });
  });
  return [COMMAND, name, "--out", pasteable(out), "--resume", ...flags].join(" ");
}

export async function inRunFolder(
  name: string,
  options: { out?: string; resume?: boolean; retryIncomplete?: boolean; json?: boolean },
  work: (given: { out: string | undefined; signal: AbortSignal; onNotice: typeof notice }) => Promise<ExitCode>,
  stoppedJson: object = {},
): Promise<ExitCode> {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const out = options.out ?? (options.resume || options.retryIncomplete ? undefined : freePath(join("runs", stamp)));
  try {
    return await interruptible((signal) => work({ out, signal, onNotice: notice }));
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    const { reason, done, total } = error;
    if (options.json) printJson({ stopped: reason, done, total, out, ...stoppedJson });
    notice(`\n${error.message} To go on:\n  ${resumeCommand(name, out ?? "", options)}`);
    return EXIT.undecided;
  }
}
