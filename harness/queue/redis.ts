// The connection to Redis. Its two libraries are optional, and are loaded only here.
import type { Redis } from "ioredis";
import { InputError, messageOf } from "../../evidence/problems.ts";

const CONNECT_TIMEOUT = 10_000;
const RECONNECT_EVERY = 500;
const GOODBYE_TIMEOUT = 3000;

export interface Link {
  bullmq: typeof import("bullmq");
  /** Its commands wait out an outage. */
  redis: Redis;
  /** The server, without any password. */
  place: string;
}

async function libraries(): Promise<[typeof import("bullmq"), { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    const message = "--queue needs the bullmq and ioredis packages, which are not installed.";
    throw new InputError([{ message, fix: "Run: npm install bullmq@6 ioredis@6" }]);
  }
}

/** The server must answer now. Later outages are reported and waited out. */
export async function connect(address: string, onNotice: (message: string) => void): Promise<Link> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname || !["redis:", "rediss:"].includes(url.protocol))
    throw new InputError("--queue takes a Redis URL, such as redis://127.0.0.1:6379.");
  const place = url.host;
  const [bullmq, ioredis] = await libraries();
  const redis = new ioredis.Redis(address, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_EVERY,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_TIMEOUT, "it did not answer");
      redis.on("error", reject);
      redis
        .connect()
        .then(() => redis.ping())
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    const message = `Redis at ${place} cannot be used: ${messageOf(error).replace(/\.$/, "")}.`;
    throw new InputError([{ message, fix: "Start it, or correct --queue." }]);
  } finally {
    clearTimeout(timer);
  }
  let isDown = false;
  redis.on("reconnecting", () => {
    if (!isDown) onNotice(`Redis at ${place} has gone away. Waiting for it.`);
    isDown = true;
  });
  redis.on("ready", () => {
    if (isDown) onNotice(`Redis at ${place} is back.`);
    isDown = false;
  });
  return { bullmq, redis, place };
}

/** Tidying up must not wait for a server that is down. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, GOODBYE_TIMEOUT);
  });
  await Promise.race([work.catch(() => {}), late]);
  clearTimeout(timer);
}

/** Undefined if the signal fires first. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
