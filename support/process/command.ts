// Starts a user's command in a process group of its own, and sees to it that the whole group ends, however we do.

import { type ChildProcess, type ChildProcessByStdio, spawn, spawnSync } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { pauseSince } from "../async.ts";
import { concealSecrets } from "../secret.ts";
import { watchDescendants } from "./descendants.ts";
import { onShutdown } from "./shutdown.ts";
import { startWatchdog } from "./watchdog.ts";

export interface CommandOptions {
  /** The whole environment (default: ours). */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Its standard input (default: none). */
  input?: string;
  /** How long the group has between SIGTERM and SIGKILL, in milliseconds (default: 3000). */
  grace?: number;
  onOutput?(text: string, stream: "stdout" | "stderr"): void;
}

export interface Ending {
  code: number | null;
  /** In words, as `exited with code 1`. */
  reason: string;
}

export interface RunningCommand {
  /** Resolves when the first process has ended. Others of its group may live on until `stop`. */
  ended: Promise<Ending>;
  /** Whether any process of the group is left. */
  isAlive(): boolean;
  /** The last whole lines of its output, without the providers' keys. They may hold other secrets. */
  output(): string;
  /** Safe to call twice, and after the command has ended. */
  stop(): Promise<void>;
}

const IS_WINDOWS = process.platform === "win32";
const KEPT_OUTPUT = 8000;

/** False when nothing was left to signal. */
function signalGroup(child: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  if (child.pid === undefined) return false;
  if (IS_WINDOWS) {
    if (child.exitCode !== null || child.signalCode !== null) return false;
    if (signal !== 0) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore" });
    return true;
  }
  try {
    return process.kill(-child.pid, signal);
  } catch {
    return false;
  }
}

/** Part of a line could hold part of a token, which nobody could then recognise and redact, so only whole ones are kept. */
export const endOf = (output: string): string =>
  output.length > KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT).replace(/^[^\n]*\n?/, "") : output;

/** Keeps the end of a child's output, and tells how the child ended. */
export function watchChild(
  child: ChildProcessByStdio<Writable | null, Readable, Readable>,
  onOutput?: CommandOptions["onOutput"],
): Pick<RunningCommand, "ended" | "output"> {
  let output = "";
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      output = endOf(output + text);
      onOutput?.(text, stream);
    });
  }
  const ended = new Promise<Ending>((resolve) => {
    child.on("error", (error) => resolve({ code: null, reason: `did not start: ${error.message}` }));
    child.once("exit", (code, signal) => {
      const ending = { code, reason: signal ? `was ended by ${signal}` : `exited with code ${code}` };
      // Its last output may still be in the pipes, but a child of its own can hold those open for ever.
      const timer = setTimeout(resolve, 200, ending);
      child.once("close", () => {
        clearTimeout(timer);
        resolve(ending);
      });
    });
  });
  return { ended, output: () => output };
}

/** A string goes to the shell. A list is a program and its arguments, and no shell reads it. */
export function startCommand(command: string | [string, ...string[]], options: CommandOptions = {}): RunningCommand {
  const { env, cwd, input, grace = 3000, onOutput } = options;
  const shell = typeof command === "string";
  const [file, ...args] = shell ? [command] : command;
  const stdio = [input === undefined ? "ignore" : "pipe", "pipe", "pipe"] as ["pipe", "pipe", "pipe"];
  const watchdog = startWatchdog();
  const child = spawn(file, args, { shell, env, cwd, detached: !IS_WINDOWS, stdio });
  // A command need not read its input.
  if (input !== undefined) child.stdin?.on("error", () => {}).end(input);
  const { ended, output } = watchChild(child, onOutput);

  // Once the group is seen to be empty its id may go to a stranger, so it is never signalled again.
  let isGone = false;
  const send = (signal: NodeJS.Signals | 0): boolean => {
    isGone ||= !signalGroup(child, signal);
    return !isGone;
  };
  child.once("exit", () => send(0));

  const descendants = watchDescendants(child.pid, (pids) =>
    watchdog.watch(child.pid !== undefined && send(0) ? [-child.pid, ...pids] : pids),
  );
  descendants.look();

  const kill = (): void => {
    descendants.kill();
    send("SIGKILL");
    watchdog.dismiss();
  };

  let stopping: Promise<void> | undefined;
  async function endGroup(): Promise<void> {
    const start = performance.now();
    descendants.look();
    send("SIGTERM");
    while (send(0) && performance.now() < start + grace) await pauseSince(start);
    kill();
    await ended;
    child.stdout.destroy();
    child.stderr.destroy();
    forget();
  }
  const stop = (): Promise<void> => (stopping ??= endGroup());
  const forget = onShutdown({ stop, kill });
  return { ended, isAlive: () => send(0), output: () => concealSecrets(output(), keysIn(env ?? process.env)), stop };
}

/** A program inherits the providers' keys, and may print them. */
const keysIn = (env: NodeJS.ProcessEnv): string[] =>
  Object.entries(env).flatMap(([name, value = ""]) => (name.endsWith("_API_KEY") ? value : []));
