// What every command that runs a suite does around it: a folder, Ctrl-C, and saying how to go on after a stop.
import { join } from "node:path";
import { own } from "../../support/json.ts";
import { beginInterruption, type Interruption } from "../../support/process/shutdown.ts";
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

/** The first signal asks the work to stop. A second one calls `onForced`, and ends the process. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  onForced?: () => void,
): Promise<Result> {
  const stopper = new AbortController();
  let interruption: Interruption | undefined;
  const interrupt = (): void => {
    if (interruption?.isEcho() === false) {
      onForced?.();
      process.exit(EXIT.undecided);
    }
    interruption ??= beginInterruption();
    stopper.abort("It was interrupted.");
  };
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(stopper.signal);
  } finally {
    // An echo that nobody heard would end the process before it has said how to go on.
    if (interruption) void interruption.echoesOver.then(stopListening);
    else stopListening();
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
  const sayHowToGoOn = (cause: string): void =>
    notice(`\n${cause} To go on:\n  ${resumeCommand(name, out ?? "", options)}`);
  try {
    return await interruptible(
      (signal) => work({ out, signal, onNotice: notice }),
      () => sayHowToGoOn("The run was interrupted twice."),
    );
  } catch (error) {
    if (!(error instanceof RunStopped)) throw error;
    const { reason, done, total } = error;
    if (options.json) printJson({ stopped: reason, done, total, out, ...stoppedJson });
    sayHowToGoOn(error.message);
    return EXIT.undecided;
  }
}
