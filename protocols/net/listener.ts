import { once } from "node:events";
import { createServer, IncomingMessage, type RequestListener, ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { alsoOverTls } from "./tls.ts";

export type UpgradeListener = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

export interface Host {
  onRequest: RequestListener;
  onUpgrade?: UpgradeListener;
}

export interface Listener {
  port: number;
  isOpen(): boolean;
  close(): Promise<void>;
}

export const LOOPBACK = "127.0.0.1";

/** For one listener, WebSockets included. A further one is closed at once. */
export const MAX_CONNECTIONS = 256;
/** A request that passes this loses its connection. Each host refuses less than this, with an answer. */
export const MAX_REQUEST_BYTES: number = 8 * 1024 * 1024;
const HEADERS_WITHIN_MS = 60_000;

/** Classes of our own, so that `express.ts` can give them express's methods once and for all. */
export class NetRequest extends IncomingMessage {
  #received = 0;

  override push(chunk: Buffer | null, encoding?: BufferEncoding): boolean {
    this.#received += chunk?.length ?? 0;
    if (this.#received <= MAX_REQUEST_BYTES) return super.push(chunk, encoding);
    this.socket.destroy();
    return false;
  }
}
export class NetResponse<Request extends IncomingMessage = IncomingMessage> extends ServerResponse<Request> {}
const CLASSES = { IncomingMessage: NetRequest, ServerResponse: NetResponse };

/**
 * Listens on a loopback port, by default a free one, and hands each request to the host that `hostOf` finds for it.
 * With `unref`, neither it nor its connections keep the process alive.
 */
export async function listen(
  hostOf: (request: IncomingMessage) => Host | undefined,
  port = 0,
  { tls = false, unref = false }: { tls?: boolean; unref?: boolean } = {},
): Promise<Listener> {
  const sockets = new Set<Socket>();
  // No keep-alive timeout: a slow agent must not find its pooled connection closing under it.
  const timeouts = { keepAliveTimeout: 0, requestTimeout: 0, headersTimeout: HEADERS_WITHIN_MS };
  const server = createServer({ ...CLASSES, ...timeouts }, (request, response) => {
    response.sendDate = false;
    const host = hostOf(request);
    // Hosts append the target to their origin, which makes a URL only of a path.
    if (!request.url?.startsWith("/")) response.writeHead(400).end();
    else if (host) host.onRequest(request, response);
    else response.writeHead(421).end();
  });
  if (tls) alsoOverTls(server);
  server.maxConnections = MAX_CONNECTIONS;
  server.on("upgrade", (request, socket, head) => {
    // Node has stopped listening for this socket's errors, so a reset would end the process.
    socket.on("error", () => socket.destroy());
    const onUpgrade = hostOf(request)?.onUpgrade;
    if (onUpgrade) onUpgrade(request, socket, head);
    else socket.destroy();
  });
  server.on("connection", (socket) => {
    if (unref) socket.unref();
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  await once(server.listen(port, LOOPBACK), "listening");
  if (unref) server.unref();
  return {
    port: (server.address() as AddressInfo).port,
    isOpen: () => server.listening,
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), "close");
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
