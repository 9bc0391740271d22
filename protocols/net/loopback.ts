// A `Net` that outside programs can join: every host has a real origin of its own.
import { Agent, type IncomingMessage, type ServerResponse } from "node:http";
import { Agent as TlsAgent } from "node:https";
import type { Socket } from "node:net";
import { Refusal } from "../codec/messages.ts";
import { createClient, type Destination } from "./client.ts";
import { exchangesInto } from "./exchanges.ts";
import { recordExchange, recordSocket } from "./inbound.ts";
import { type Host, type Listener, LOOPBACK, listen } from "./listener.ts";
import type { FrameSink, Net } from "./net.ts";
import { placeOf } from "./places.ts";
import { type OwnLabel, Secrets } from "./secrets.ts";

export interface LoopbackOptions {
  record?: FrameSink;
  /** What is recorded for a credential that should be known by name, and not by a number. */
  labelOf?: OwnLabel;
  /** The outside origins that its clients may reach. */
  allow?: string[];
  /** How many hosts it has room for (default: 32). `originOf` cannot wait, so their ports are bound beforehand. */
  hosts?: number;
  /** The actor under whose name the traffic of outside clients is recorded (default: `outside`). */
  outsider?: string;
  /** Further hosts, each on the port given. If one is taken, opening fails with Node's `EADDRINUSE`. */
  ports?: Record<string, number>;
  /** Sees each request of an outside client first. One that it takes is neither recorded nor served. */
  takes?(origin: string, request: IncomingMessage, response: ServerResponse): boolean;
}

export interface LoopbackNet extends Net {
  /** Adds an outside origin, for a peer whose port is known only once it has started. */
  allow(origin: string): void;
}

interface Slot {
  listener: Listener;
  origin: string;
  place: string;
  name?: string;
  host?: Host;
}

/**
 * `originOf` gives a plain name the next free `http://127.0.0.1:PORT`. An authority that is already somewhere, such as
 * the `localhost:PORT` of a did:wba, keeps its spelling. Every listener also speaks TLS.
 */
export async function openLoopbackNet(options: LoopbackOptions = {}): Promise<LoopbackNet> {
  const { record, hosts = 32, outsider = "outside" } = options;
  const secrets = new Secrets({ numbered: true, labelOf: options.labelOf });
  const outside = new Map<string, URL>();
  const allow = (origin: string): void => void outside.set(placeOf(new URL(origin)), new URL(origin));
  options.allow?.forEach(allow);
  const agents = { "http:": new Agent({ noDelay: true }), "https:": new TlsAgent({ noDelay: true }) };
  const ownAgent = new Agent({ keepAlive: true, noDelay: true });
  const ownSockets = new Set<Socket>();
  const beginExchange = exchangesInto(record, secrets);

  // Our own clients record for themselves. They are told apart by their sockets, which no header can imitate.
  const isOurs = ({ socket: peer }: IncomingMessage): boolean =>
    [...ownSockets].some(({ localPort, remotePort }) => localPort === peer.remotePort && remotePort === peer.localPort);
  const onSocket = (socket: Socket): void => {
    if (!ownSockets.has(socket)) ownSockets.add(socket.once("close", () => ownSockets.delete(socket)));
  };
  const recorded = (origin: string, { onRequest, onUpgrade }: Host): Host => ({
    onRequest(request, response) {
      if (!isOurs(request) && options.takes?.(origin, request, response)) return;
      if (!isOurs(request)) recordExchange(origin + request.url, request, response, beginExchange(outsider));
      onRequest(request, response);
    },
    onUpgrade:
      onUpgrade &&
      ((request, socket, head) => {
        if (!isOurs(request))
          recordSocket(origin.replace("http", "ws") + request.url, socket, head, beginExchange(outsider));
        onUpgrade(request, socket, head);
      }),
  });

  const slots: Slot[] = [];
  const closeSlots = (): Promise<unknown> => Promise.all(slots.map(({ listener }) => listener.close()));
  const wanted: [name?: string, port?: number][] = [...Object.entries(options.ports ?? {}), ...Array(hosts).fill([])];
  for (const [index, [name, port]] of wanted.entries()) {
    const listener = await listen(() => slots[index]?.host, port, { tls: true }).catch(async (error) => {
      await closeSlots();
      throw error;
    });
    const origin = `http://${LOOPBACK}:${listener.port}`;
    slots.push({ listener, name, origin, place: placeOf(new URL(origin)) });
  }
  const slotAt = (url: URL): Slot | undefined => slots.find(({ place }) => place === placeOf(url));

  function originOf(host: string): string {
    for (const origin of [`http://${host}`, `https://${host}`]) {
      if (URL.canParse(origin) && (slotAt(new URL(origin)) || outside.has(placeOf(new URL(origin))))) return origin;
    }
    if (host.includes(":")) return `http://${host}`;
    const slot = slots.find(({ name }) => name === host) ?? slots.find(({ name }) => name === undefined);
    // A peer can mention any number of names. Those that find no room lead nowhere, as do those that nobody serves.
    if (!slot) return `https://${host}`;
    slot.name = host;
    return slot.origin;
  }

  function resolve(url: URL): Destination {
    if (!slots[0]?.listener.isOpen()) throw new Error("The execution's network is closed");
    const slot = slotAt(url);
    if (slot?.host)
      return { host: LOOPBACK, port: slot.listener.port, agent: ownAgent, onSocket, onWebSocket: onSocket };
    // The user's spelling decides where the bytes go, not the peer's.
    const allowed = outside.get(placeOf(url));
    if (!allowed) throw new Refusal(`${url.host} is not a host of this testbed, so it was not contacted`);
    const protocol = /^(https|wss):$/.test(allowed.protocol) ? "https:" : "http:";
    const port = Number(allowed.port || (protocol === "https:" ? 443 : 80));
    return { host: allowed.hostname.replace(/^\[|\]$/g, ""), port, protocol, agent: agents[protocol] };
  }

  return {
    originOf,
    allow,
    serve(host, onRequest, onUpgrade) {
      const origin = originOf(host);
      const slot = slotAt(new URL(origin));
      if (!slot) throw new Error(`There is no listener for ${host}: this network has room for ${hosts} hosts`);
      slot.host = recorded(origin, { onRequest, onUpgrade });
    },
    client: (actor) => createClient({ resolve, beginExchange: () => beginExchange(actor) }),
    secret: (token) => secrets.add(token),
    conceal: (text) => secrets.scrub(text),
    async close() {
      for (const agent of [ownAgent, ...Object.values(agents)]) agent.destroy();
      await closeSlots();
    },
  };
}
