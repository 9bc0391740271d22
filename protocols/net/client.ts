import type { Agent, IncomingMessage } from "node:http";
import { connect, type Socket } from "node:net";
import { Readable } from "node:stream";
import { bodyOf, type HttpResponse, headOf, receive, send } from "../../support/http.ts";
import { Refusal } from "../codec/messages.ts";
import type { ExchangeSink } from "./exchanges.ts";

export interface HttpRequest {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string;
}

export type { HttpResponse };

export interface TextSocket {
  send(text: string): void;
  close(): void;
}

export interface SocketListener {
  onText(text: string): void;
  onClose(): void;
}

/** The only way out for a participant. It follows no redirect, and records every frame. */
export interface Client {
  request(request: HttpRequest): Promise<HttpResponse>;
  /** The same, for libraries that take a `fetch`. Event streams are passed on as they arrive. */
  fetch: typeof fetch;
  webSocket(url: string, listener: SocketListener): Promise<TextSocket>;
}

export interface Destination {
  host: string;
  port: number;
  agent: Agent;
  /** `https:` where the bytes really cross TLS. */
  protocol?: string;
  /** Told of a request's socket before anything is sent on it. */
  onSocket?(socket: Socket): void;
  /** The same for a WebSocket's, which is not the agent's. */
  onWebSocket?(socket: Socket): void;
}

interface Route {
  resolve(url: URL): Destination;
  beginExchange(): ExchangeSink;
  /** Told when bytes were lost on the way. A stack may take the error for a peer's "no". */
  onFault?(error: unknown): void;
}

/** For one reply or one WebSocket frame. No workflow comes near it; a peer that passes it has failed. */
export const MAX_RECEIVED: number = 8 * 1024 * 1024;
const MESSAGE_TOO_BIG = 1009;
const BODYLESS_STATUSES = new Set([204, 205, 304]);

export function createClient(route: Route): Client {
  const report = (error: unknown): never => {
    if (!(error instanceof Refusal) && (error as Error).name !== "AbortError") route.onFault?.(error);
    throw error;
  };
  const request = async (request: HttpRequest): Promise<HttpResponse> => {
    const record = route.beginExchange();
    return readReply(record, request.url, await sendOver(route, record, request));
  };
  return {
    request: (one) => request(one).catch(report),
    fetch: (input, init) => fetchThrough(route, input, init).catch(report),
    webSocket: (url, listener) => openWebSocket(route, url, listener),
  };
}

function parseUrl(text: string): URL {
  try {
    return new URL(text);
  } catch {
    throw new Refusal(`${JSON.stringify(text)} is not a URL`);
  }
}

function sendOver(
  route: Route,
  record: ExchangeSink,
  request: HttpRequest,
  signal?: AbortSignal,
): Promise<IncomingMessage> {
  const { method, body = "" } = request;
  const url = parseUrl(request.url);
  const { host: hostname, port, agent, protocol = "http:", onSocket } = route.resolve(url);
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(request.headers ?? {})) headers[name.toLowerCase()] = value;
  headers.host = url.host;
  record({ transport: "http", direction: "out", method, url: request.url, headers, body });
  // A name and password in the URL would go out as a header that no frame shows.
  if (url.username || url.password) Object.assign(url, { username: "", password: "" });
  return send(url, { protocol, hostname, port, agent, method, headers, body, signal, onSocket }).catch((cause) => {
    if (Buffer.byteLength(body) <= MAX_RECEIVED) throw cause;
    throw new Error(`A request to ${request.url} was cut off for its size, over 8 MiB`, { cause });
  });
}

const oversized = (url: string): Error => new Error(`The reply from ${url} passed 8 MiB`);

async function* chunksOf(record: ExchangeSink, url: string, incoming: IncomingMessage): AsyncGenerator<string> {
  let body = "";
  try {
    for await (const chunk of bodyOf(incoming)) {
      if (body.length + chunk.length > MAX_RECEIVED) throw oversized(url);
      body += chunk;
      yield chunk;
    }
  } finally {
    record({ transport: "http", direction: "in", url, ...headOf(incoming), body });
  }
}

async function readReply(record: ExchangeSink, url: string, incoming: IncomingMessage): Promise<HttpResponse> {
  const { status, headers, body, cut, error } = await receive(incoming, MAX_RECEIVED);
  record({ transport: "http", direction: "in", url, status, headers, body });
  if (cut || error) throw error ?? oversized(url);
  return { status, headers, body };
}

async function fetchThrough(route: Route, input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  if (input instanceof Request || (init.body != null && typeof init.body !== "string")) {
    throw new TypeError("The testbed's fetch takes a URL and a text body");
  }
  const url = String(input);
  const headers = Object.fromEntries(new Headers(init.headers));
  const request = { method: init.method ?? "GET", url, headers, body: init.body ?? undefined };
  const record = route.beginExchange();
  const incoming = await sendOver(route, record, request, init.signal ?? undefined);
  const head = headOf(incoming);
  if (head.headers["content-type"]?.startsWith("text/event-stream")) {
    const bytes = Readable.from(chunksOf(record, url, incoming), { objectMode: false });
    return new Response(Readable.toWeb(bytes) as ReadableStream<Uint8Array>, head);
  }
  const { body } = await readReply(record, url, incoming);
  return new Response(BODYLESS_STATUSES.has(head.status) ? null : body, head);
}

let ws: Promise<typeof import("ws")> | undefined;

async function openWebSocket(route: Route, url: string, listener: SocketListener): Promise<TextSocket> {
  ws ??= import("ws");
  const { WebSocket } = await ws;
  const named = parseUrl(url);
  const { host, port, protocol, onWebSocket } = route.resolve(named);
  const record = route.beginExchange();
  const isTls = protocol === "https:";
  const createConnection = (): Socket => {
    const connection = connect({ host, port, noDelay: true });
    onWebSocket?.(connection);
    return connection;
  };
  const socket = new WebSocket(`${isTls ? "wss" : "ws"}://${named.host}${named.pathname}${named.search}`, {
    ...(isTls ? {} : { createConnection }),
    maxPayload: MAX_RECEIVED,
    perMessageDeflate: false,
  });
  socket.on("message", (data, isBinary) => {
    if (isBinary) return;
    const body = data.toString();
    record({ transport: "ws", direction: "in", url, body });
    listener.onText(body);
  });
  socket.on("error", (error) => route.onFault?.(error));
  socket.on("close", (code) => {
    if (code === MESSAGE_TOO_BIG) route.onFault?.(new Error(`A frame to ${url} was refused for its size (close 1009)`));
    listener.onClose();
  });
  await new Promise((resolve, reject) => socket.once("open", resolve).on("error", reject));
  return {
    send(body) {
      record({ transport: "ws", direction: "out", url, body });
      socket.send(body);
    },
    close: () => socket.terminate(),
  };
}
