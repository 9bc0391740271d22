import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import type { Frame } from "../../evidence/frames.ts";
import { Refusal } from "../contract.ts";
import { type Client, createClient } from "./client.ts";
import { Secrets } from "./secrets.ts";

export type UpgradeListener = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

/**
 * One execution's sealed network: a loopback listener, and a resolver that knows only the hosts served on it.
 * URLs keep their `https` and `wss` names, which signatures cover, while the bytes cross loopback without TLS.
 */
export interface Net {
  /** Where a host's URLs start. Build every URL from this. */
  originOf(host: string): string;
  serve(host: string, onRequest: RequestListener, onUpgrade?: UpgradeListener): void;
  /** A client whose traffic is recorded under this actor's name. */
  client(actor: string): Client;
  /** Keeps a token out of every recorded frame. Returns it unchanged. */
  secret(token: string): string;
  /** Takes the tokens out of any other text that is kept. */
  conceal(text: string): string;
  close(): Promise<void>;
}

export type FrameSink = (actor: string, frame: Frame) => void;

const LOOPBACK = "127.0.0.1";

export async function openNet(record: FrameSink = () => {}): Promise<Net> {
  const hosts = new Map<string, { onRequest: RequestListener; onUpgrade?: UpgradeListener }>();
  const sockets = new Set<Socket>();
  const secrets = new Secrets();
  const agent = new Agent({ keepAlive: true, noDelay: true });

  // No keep-alive timeout: a slow agent must not find its pooled connection closing under it.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, (request, response) => {
    response.sendDate = false;
    const host = hosts.get(request.headers.host ?? "");
    if (host) host.onRequest(request, response);
    else response.writeHead(421).end();
  });
  server.on("upgrade", (request, socket, head) => {
    const onUpgrade = hosts.get(request.headers.host ?? "")?.onUpgrade;
    if (onUpgrade) onUpgrade(request, socket, head);
    else socket.destroy();
  });
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, LOOPBACK), "listening");
  const { port } = server.address() as AddressInfo;

  const resolve = (url: URL): { host: string; port: number } => {
    if (!server.listening) throw new Error("The execution's network is closed");
    if (!hosts.has(url.host)) throw new Refusal(`${url.host} is not a host of this testbed, so it was not contacted`);
    return { host: LOOPBACK, port };
  };

  return {
    originOf: (host) => `https://${host}`,
    serve: (host, onRequest, onUpgrade) => void hosts.set(host, { onRequest, onUpgrade }),
    client: (actor) => createClient({ agent, resolve, record: (frame) => record(actor, secrets.redact(frame)) }),
    secret: (token) => secrets.add(token),
    conceal: (text) => secrets.scrub(text),
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), "close");
      agent.destroy();
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
