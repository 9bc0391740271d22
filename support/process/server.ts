// Waiting for a user's program, such as one that is to listen at a known address.
import { connect, type NetConnectOpts } from "node:net";
import { pauseSince } from "../async.ts";
import { InputError } from "../errors.ts";
import type { Ending, RunningCommand } from "./command.ts";

const POLL_MS = 50;
const CONNECT_MS = 2000;
const SHOWN_LINES = 12;

/** What was to be started did not come up. That is no verdict on it. */
export class StartError extends Error {
  override name = "StartError";
  /** The last lines that it printed, which may hold its secrets. */
  readonly output: string[];

  constructor(message: string, output = "") {
    super(message);
    this.output = lastLines(output);
  }
}

export function lastLines(output: string): string[] {
  return output.split(/\r?\n/).filter(Boolean).slice(-SHOWN_LINES);
}

export function addressOf({ hostname, port, protocol }: URL): { host: string; port: number } {
  return { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || (/^(https|wss):$/.test(protocol) ? 443 : 80)) };
}

/** Whether a connection is taken and kept. A port forwarder with nothing behind it takes one and drops it. */
export function answers(address: NetConnectOpts): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ ...address, timeout: CONNECT_MS });
    socket.on("connect", () => socket.setTimeout(POLL_MS));
    socket.on("timeout", () => {
      resolve(!socket.connecting);
      socket.destroy();
    });
    socket.on("error", () => socket.destroy()).on("close", () => resolve(false));
    socket.resume();
  });
}

/** Throws if something else would be tested in the place of what is about to be started. */
export async function checkVacant(url: URL, what: "command" | "image"): Promise<void> {
  if (!(await answers(addressOf(url)))) return;
  const message = `Something answers at ${url.origin} already, and would be tested in the place of your ${what}.`;
  throw new InputError([{ message, fix: `Stop it, choose another port, or leave out --${what}.` }]);
}

/** Polls until the program is ready. If the command ends or the time runs out, it stops it and throws a `StartError`. */
export async function untilReady(
  running: RunningCommand | undefined,
  isReady: () => Promise<boolean>,
  timeout: number,
  words: { goal: string; late: string; what?: string },
): Promise<void> {
  let ending: Ending | undefined;
  void running?.ended.then((value) => {
    ending = value;
  });
  const start = performance.now();
  while (!(await isReady())) {
    // A script may put its program in the background and leave.
    const failure =
      ending && (ending.code !== 0 || !running?.isAlive())
        ? `The ${words.what ?? "command"} ${ending.reason} before ${words.goal}.`
        : performance.now() > start + timeout && `${words.late} within ${timeout / 1000} s.`;
    if (failure) {
      await running?.stop();
      throw new StartError(failure, running?.output());
    }
    await pauseSince(start);
  }
}
