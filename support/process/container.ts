// A user's image, through `testcontainers`. That is an optional peer dependency, so its types are restated here.

import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { withinTime } from "../async.ts";
import { InputError, messageOf } from "../errors.ts";
import { loadOptional } from "../optional.ts";
import { type Ending, endOf, type RunningCommand } from "./command.ts";
import { addressOf, answers, StartError } from "./server.ts";
import { onShutdown } from "./shutdown.ts";

interface Builder {
  withEnvironment(environment: Record<string, string>): this;
  withExposedPorts(port: { container: number; host: number }): this;
  withNetworkMode(mode: string): this;
  withWaitStrategy(strategy: object): this;
  start(): Promise<unknown>;
}

interface Container {
  wait(): Promise<{ StatusCode: number }>;
}

interface Containers {
  getById(id: string): Container;
  logs(container: Container): Promise<Readable>;
  stop(container: Container, options: { timeout: number }): Promise<void>;
  remove(container: Container, options: { removeVolumes: boolean }): Promise<void>;
}

interface Testcontainers {
  getContainerRuntimeClient(): Promise<{ container: Containers }>;
  GenericContainer: new (image: string) => Builder;
  Wait: { forAll(strategies: []): object };
}

export interface ContainerOptions {
  /** Published under the same number, since a server's documents name its port. Without it, the host's network. */
  port?: number;
  env?: Record<string, string>;
}

const LAST_LOGS_SECONDS = 2;
const PACKAGE = "testcontainers";

function noEngine(where: string): InputError {
  const fix = "Start one, or start the target with --command.";
  return new InputError([{ message: `No Docker engine answers${where}, so the image was not started.`, fix }]);
}

/** When the engine that the user named is down, the library would go on to whichever other it can find. */
async function checkNamedEngine(named: string): Promise<void> {
  if (!URL.canParse(named)) throw new InputError("DOCKER_HOST is not a URL.");
  const url = new URL(named);
  if (url.protocol === "unix:" && !(await answers({ path: url.pathname }))) throw noEngine(` at ${url.pathname}`);
  if (url.port && /^(tcp|https?):$/.test(url.protocol) && !(await answers(addressOf(url))))
    throw noEngine(` at ${url.host}`);
}

async function loadTestcontainers(): Promise<Testcontainers> {
  if (process.env.DOCKER_HOST) await checkNamedEngine(process.env.DOCKER_HOST);
  return loadOptional("Besides a Docker engine, --image", [`${PACKAGE}@11`], () => import(PACKAGE));
}

async function follow(containers: Containers, id: string): Promise<RunningCommand> {
  const container = containers.getById(id);
  let [output, isAlive] = ["", true];
  const logs = (await containers.logs(container)).on("data", (text) => {
    output = endOf(output + text);
  });
  const logsEnded = finished(logs).catch(() => {});
  const ended = container
    .wait()
    .then(
      ({ StatusCode: code }): Ending => ({ code, reason: `exited with code ${code}` }),
      (error): Ending => ({ code: null, reason: `was lost (${messageOf(error)})` }),
    )
    .finally(() => {
      isAlive = false;
    });
  async function remove(): Promise<void> {
    // If the engine fails at either, the library's reaper is left to do it.
    await containers.stop(container, { timeout: 0 }).catch(() => {});
    await withinTime(() => logsEnded, { seconds: LAST_LOGS_SECONDS, onLate() {} });
    await containers.remove(container, { removeVolumes: true }).catch(() => {});
    forget();
  }
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopping ??= remove());
  const forget = onShutdown({ stop });
  return { ended, isAlive: () => isAlive, output: () => output, stop };
}

/** Resolves once the container runs, which may be before its program is ready. */
export async function startContainer(image: string, { port, env = {} }: ContainerOptions): Promise<RunningCommand> {
  const { getContainerRuntimeClient, GenericContainer, Wait } = await loadTestcontainers();
  const { container: containers } = await getContainerRuntimeClient().catch(() => Promise.reject(noEngine("")));
  let id = "";
  // The library gives up on a container that exits at once before it reads any logs. Only this hook tells which it was.
  class Identified extends GenericContainer {
    async containerCreated(created: string): Promise<void> {
      id = created;
    }
  }
  try {
    // The library is to wait for nothing: its own wait for a port runs a shell in the container, and an image may have none.
    const builder = new Identified(image).withEnvironment(env).withWaitStrategy(Wait.forAll([]));
    if (port === undefined) builder.withNetworkMode("host");
    else builder.withExposedPorts({ container: port, host: port });
    await builder.start();
  } catch (error) {
    const failed = id ? await follow(containers, id) : undefined;
    await failed?.stop();
    throw new StartError(`The image ${image} did not start: ${messageOf(error)}`, failed?.output());
  }
  return follow(containers, id);
}
