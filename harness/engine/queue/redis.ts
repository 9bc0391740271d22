// The connection to Redis. Its two libraries are optional, and are loaded only here.
import { isIP } from "node:net";
import type { Redis } from "ioredis";
import { Secrets } from "../../../protocols/net/secrets.ts";
import { InputError, messageOf } from "../../../support/errors.ts";
import { loadOptional } from "../../../support/optional.ts";
import { unwrapped } from "../../../support/secret.ts";

const CONNECT_TIMEOUT = 10_000;
const RECONNECT_EVERY = 500;
const GOODBYE_TIMEOUT = 3000;
/** A host that dies closes no connection. BullMQ's blocking commands are answered within 10 s. */
const SILENCE_TIMEOUT = 30_000;
/** What a primary says once a failover has made it a replica. An error from a script has more words before it. */
const DEMOTED = /\b(READONLY|MASTERDOWN|UNBLOCKED)\b/;
/** What `reconnectOnError` returns to have the command sent again on the new connection. */
const RESEND = 2;
/** BullMQ itself takes 5.0, but `LPOP` has had a count only since this version. */
const OLDEST_REDIS = "6.2";

export interface Link {
  bullmq: typeof import("bullmq");
  /** Its commands wait out an outage. */
  redis: Redis;
  /** The server, without any password. */
  place: string;
  /** An error's message. A server may repeat the password in one. */
  told(error: unknown): string;
}

const isReplica = (info: string): boolean => /^role:slave/m.test(info);

/** Throws for a server that cannot serve. `info` is its INFO. BullMQ itself warns of one that evicts keys. */
export function checkServer(info: string): void {
  const field = (name: string): string | undefined => new RegExp(`^${name}:(.*)`, "m").exec(info)?.[1];
  const version = field("redis_version");
  if (version !== undefined && version.localeCompare(OLDEST_REDIS, "en", { numeric: true }) < 0)
    throw new Error(`it is version ${version}, and the queue needs ${OLDEST_REDIS} or later`);
  if (field("cluster_enabled") === "1") throw new Error("it is part of a cluster, and the queue needs a single server");
  if (isReplica(info)) throw new Error("it is a replica, and the queue needs to write");
}

function urlOf(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname || !["redis:", "rediss:"].includes(url.protocol))
    throw new InputError("--queue takes a Redis URL, such as redis://127.0.0.1:6379.");
  // ioredis would take each as an option, and BullMQ works with only some of their values.
  const option = [...url.searchParams.keys()].find((name) => name !== "family");
  if (option !== undefined) throw new InputError("The URL of --queue may have no query but family=4 or family=6.");
  if (!/^\/?\d*$/.test(url.pathname)) throw new InputError("The path of --queue must be a database's number.");
  try {
    decodeURIComponent(`${url.username}:${url.password}`);
  } catch {
    throw new InputError("The user or password in --queue has a stray %. Write it as %25.");
  }
  return url;
}

/** A hosted Redis may route by the name in the TLS handshake, which Node sends only when told to. It is never an address. */
function tlsOf({ protocol, hostname }: URL): { servername?: string } | undefined {
  if (protocol !== "rediss:") return undefined;
  return hostname.startsWith("[") || isIP(hostname) ? {} : { servername: hostname.replace(/\.$/, "") };
}

const NEWS = {
  gone: "has gone away. Waiting for it.",
  replica: "is a replica now. Waiting for that address to lead to a primary.",
  up: "is back.",
};

function reportOutages(redis: Redis, tell: (news: string) => void): void {
  let state: keyof typeof NEWS = "up";
  const become = (next: keyof typeof NEWS): void => {
    if (next !== state) tell(NEWS[next]);
    state = next;
  };
  // A replica is left and dialled again at every write, which is no news.
  redis.on("reconnecting", () => state === "up" && become("gone"));
  redis.on("ready", () =>
    redis.info("replication").then(
      (info) => become(isReplica(info) ? "replica" : "up"),
      () => {},
    ),
  );
}

/** The server must answer now. Later outages are reported and waited out. */
export async function connect(address: string, onNotice: (message: string) => void): Promise<Link> {
  const url = urlOf(unwrapped(address));
  const place = url.host;
  const secrets = new Secrets();
  secrets.add(decodeURIComponent(url.password));
  const told = (error: unknown): string => secrets.scrub(messageOf(error));
  const [bullmq, ioredis] = await loadOptional("--queue", ["bullmq@6", "ioredis@6"], () =>
    Promise.all([import("bullmq"), import("ioredis")]),
  );
  const redis = new ioredis.Redis(url.href, {
    tls: tlsOf(url),
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_EVERY,
    socketTimeout: SILENCE_TIMEOUT,
    // After a failover, only a new connection reaches the new primary.
    reconnectOnError: ({ message }) => DEMOTED.test(message) && RESEND,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    const info = await new Promise<string>((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_TIMEOUT, "it did not answer");
      redis.on("error", reject);
      redis
        .connect()
        .then(() => redis.info())
        .then(resolve, reject);
    });
    checkServer(info);
  } catch (error) {
    redis.disconnect();
    const message = `Redis at ${place} cannot be used: ${told(error).replace(/\.$/, "")}.`;
    throw new InputError([{ message, fix: "Start it, or correct --queue." }]);
  } finally {
    clearTimeout(timer);
  }
  reportOutages(redis, (news) => onNotice(`Redis at ${place} ${news}`));
  return { bullmq, redis, place, told };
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

/** Reports a failure unless it repeats the last one. An outage is left to the connection, which reports its own. */
export function complainer(
  { redis, place, told }: Link,
  onNotice: (message: string) => void,
): (error: unknown) => void {
  let last = "";
  return (error) => {
    if (redis.status !== "ready" || told(error) === last) return;
    last = told(error);
    onNotice(`Redis at ${place} failed, and will be tried again: ${last}`);
  };
}

/** Waits for the work only for as long as the server is there. */
export async function whileConnected(redis: Redis, work: Promise<unknown>): Promise<void> {
  const gone = new AbortController();
  const leave = (): void => gone.abort();
  if (redis.status !== "ready") leave();
  redis.once("close", leave);
  await unlessAborted(work, gone.signal).finally(() => redis.off("close", leave));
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
