// One HTTP exchange. Node's `fetch` will not do: it gives up on a server that is silent for five minutes, as a local
// model can be, and it cannot be told which socket or certificates to use. Nothing here follows a redirect.
import { request as http, type IncomingMessage } from "node:http";
import { request as https, type RequestOptions } from "node:https";
import type { Socket } from "node:net";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { proxyAgent, proxyFor } from "./proxy.ts";

export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: string;
}

export interface Sending extends RequestOptions {
  body?: string | Buffer;
  /** Told of the socket before anything is sent on it. */
  onSocket?(socket: Socket): void;
}

/**
 * Resolves when the head of the response has come. A `protocol`, `hostname` or `port` takes the place of the URL's.
 * It goes through the environment's proxy, unless it is for this machine.
 */
export async function send(url: URL, sending: Sending): Promise<IncomingMessage> {
  const [protocol, hostname] = [sending.protocol ?? url.protocol, sending.hostname ?? url.hostname];
  const port = Number(sending.port || url.port || (protocol === "https:" ? 443 : 80));
  const proxy = proxyFor({ protocol, hostname, port });
  if (!proxy) return exchange(url, sending);
  // Outside a tunnel, the Host header would decide where the proxy goes.
  const hasOwnHost = Object.entries(sending.headers ?? {}).some(
    ([name, value]) => name.toLowerCase() === "host" && value !== (port === 80 ? hostname : `${hostname}:${port}`),
  );
  const agent = await proxyAgent(proxy, protocol === "https:" || hasOwnHost, sending.signal);
  return exchange(url, { ...sending, port, agent });
}

/** What Node would read from the URL. Given the URL itself, it takes a quarter longer over the whole exchange. */
function optionsAt({ protocol, hostname, port, pathname, search, username, password }: URL): RequestOptions {
  const auth = username || password ? `${decodeURIComponent(username)}:${decodeURIComponent(password)}` : undefined;
  const bare = hostname.startsWith("[") ? hostname.slice(1, -1) : hostname;
  return { protocol, hostname: bare, port: port ? Number(port) : undefined, path: pathname + search, auth };
}

function exchange(url: URL, { body, onSocket, ...given }: Sending): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const options = Object.assign(optionsAt(url), given);
    const outgoing = ((options.protocol ?? url.protocol) === "https:" ? https : http)(options, resolve);
    outgoing.on("error", reject);
    // Node would drop an unasked-for upgrade in silence, and this promise with it.
    outgoing.on("upgrade", (_, socket) => {
      socket.destroy();
      reject(new Error(`${url.origin} switched protocols unasked`));
    });
    if (onSocket) outgoing.once("socket", onSocket);
    outgoing.end(body);
  });
}

export function headOf(incoming: IncomingMessage): Omit<HttpResponse, "body"> {
  const { "set-cookie": cookies } = incoming.headers;
  // Node has joined the values of every other header.
  const headers = { ...incoming.headers, ...(cookies && { "set-cookie": String(cookies) }) } as Record<string, string>;
  return { status: incoming.statusCode ?? 0, headers };
}

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);
const MOST_ENCODINGS = 3;

/** The body as text, with its compression undone piece by piece, so that a reader can stop at its limit. */
export function bodyOf(incoming: IncomingMessage): Readable {
  const { "content-encoding": encodings, "content-length": length } = incoming.headers;
  const isEmpty = length === "0" || incoming.statusCode === 204 || incoming.statusCode === 304;
  let body: Readable = incoming;
  for (const name of isEmpty ? [] : (encodings?.split(",").reverse().slice(0, MOST_ENCODINGS) ?? [])) {
    const decoder = DECODERS.get(name.trim().toLowerCase());
    // An error in either stream reaches the reader of the last.
    if (decoder) body = pipeline(body, decoder(), () => {});
  }
  return body.setEncoding("utf8");
}

/** With `cut` or `error`, the body is only the part that was read. A request has the status 0. */
export interface Received extends HttpResponse {
  cut?: "enough" | "size";
  error?: Error;
}

/** Reads up to `limit` decoded characters, or `until` the body is enough. Events are faster than iterating. */
export function receive(
  incoming: IncomingMessage,
  limit: number,
  until?: (body: string) => boolean,
): Promise<Received> {
  const { status, headers } = headOf(incoming);
  const response = { status, headers, body: "" };
  const body = bodyOf(incoming);
  return new Promise((resolve) => {
    const stop = (why: Pick<Received, "cut" | "error">): void => {
      resolve({ ...response, ...why });
      body.off("data", add).destroy();
      incoming.destroy();
    };
    const add = (chunk: string): void => {
      if (response.body.length + chunk.length > limit) {
        stop({ cut: "size" });
        return;
      }
      response.body += chunk;
      try {
        if (until?.(response.body)) stop({ cut: "enough" });
      } catch (error) {
        stop({ error: error as Error });
      }
    };
    body.on("data", add);
    body.on("end", () => resolve(response)).on("error", (error) => stop({ error }));
    body.on("close", () => body.readableEnded || stop({ error: new Error("The body was cut short") }));
  });
}
