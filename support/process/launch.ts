// Starts what is under test, from a command or an image, and waits until it is ready.
import { setImmediate } from "node:timers/promises";
import { type RunningCommand, startCommand } from "./command.ts";
import { startContainer } from "./container.ts";
import { addressOf, answers, checkVacant, untilReady } from "./server.ts";

export interface LaunchOptions {
  command?: string;
  image?: string;
  /** Where it is to listen, or with `connected`, where it is to connect. Without it, nothing is waited for. */
  url?: URL;
  /** For a program that connects to us: resolves once it has. */
  connected?: Promise<void>;
  /** A command gets them on top of our own environment. */
  variables?: Record<string, string>;
  /** In milliseconds. */
  timeout: number;
}

export type Launched = Pick<RunningCommand, "output" | "stop">;

const NOTHING: Launched = { output: () => "", stop: async () => {} };

/** With no command and no image, it starts nothing. It throws a `StartError` if the program does not come up. */
export async function launch({ command, image, url, connected, variables, timeout }: LaunchOptions): Promise<Launched> {
  const what = image === undefined ? "command" : "image";
  const listensAt = connected || (image ?? command) === undefined ? undefined : url;
  if (listensAt) await checkVacant(listensAt, what);
  let running: RunningCommand | undefined;
  if (image !== undefined)
    running = await startContainer(image, { port: listensAt && addressOf(listensAt).port, env: variables });
  else if (command !== undefined) running = startCommand(command, { env: { ...process.env, ...variables } });
  if (listensAt) {
    await untilReady(running, () => answers(addressOf(listensAt)), timeout, {
      what,
      goal: `${listensAt.origin} answered`,
      late: `The ${what} did not answer at ${listensAt.origin}`,
    });
  } else if (url && connected) {
    const hasConnected = (): Promise<boolean> => Promise.race([connected.then(() => true), setImmediate(false)]);
    await untilReady(running, hasConnected, timeout, {
      what,
      goal: `it connected to ${url.host}`,
      late: `Nothing connected to ${url.host}`,
    });
  }
  return running ?? NOTHING;
}
