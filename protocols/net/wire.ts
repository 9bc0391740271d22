// The listener and connections of a sealed network. They pass to a later execution only with nothing left on them.
import { Agent, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { takesShortcuts } from "../../support/shortcuts.ts";
import type { Destination } from "./client.ts";
import { type Host, type Listener, LOOPBACK, listen } from "./listener.ts";

const MAX_SPARE_WIRES = 16;
/** A spare wire that nobody takes is closed, so that a finished run leaves nothing open in its caller's process. */
const SPARE_FOR_MS = 1000;
/** Those that are kept count towards the next execution's `MAX_CONNECTIONS`. */
const MAX_KEPT_CONNECTIONS = 4;

/** There is no TLS, so no server name need be worked out for each request. */
const AGENT_OPTIONS = { keepAlive: true, noDelay: true, servername: "" };

const spare: Wire[] = [];

/** Node tells a request of its socket a tick late, and this agent tells of a new one at once. */
class WatchedAgent extends Agent {
  readonly #watch: (socket: Socket) => void;

  constructor(watch: (socket: Socket) => void) {
    super(AGENT_OPTIONS);
    this.#watch = watch;
  }

  override createConnection(...given: Parameters<Agent["createConnection"]>): Socket {
    const socket = super.createConnection(...given) as Socket;
    this.#watch(socket);
    return socket;
  }
}

/** It serves one execution at a time. */
export class Wire {
  #hosts: ReadonlyMap<string, Host> | undefined;
  #listener!: Listener;
  #expiry: NodeJS.Timeout | undefined;
  /** The client's end of each connection, until it is upgraded. One that closes stays, since its bytes may yet arrive. */
  readonly #dialled = new Set<Socket>();
  /** The last response on each connection, by the client's port. */
  readonly #answers = new Map<number | undefined, ServerResponse>();
  readonly #upgraded = new Set<Duplex>();
  readonly #watch = (socket: Socket): void =>
    void this.#dialled.add(socket.once("agentRemove", () => this.#dialled.delete(socket)));
  readonly #agent = new WatchedAgent(this.#watch);

  static async open(hosts: ReadonlyMap<string, Host>): Promise<Wire> {
    const wire = (takesShortcuts() && spare.pop()) || (await new Wire().#listen());
    clearTimeout(wire.#expiry);
    wire.#hosts = hosts;
    return wire;
  }

  get destination(): Destination {
    return { host: LOOPBACK, port: this.#listener.port, agent: this.#agent, onWebSocket: this.#watch };
  }

  /** Ends the execution's use of it. Call it once. */
  async release(): Promise<void> {
    this.#hosts = undefined;
    for (const socket of this.#upgraded) socket.destroy();
    this.#upgraded.clear();
    if (takesShortcuts() && spare.length < MAX_SPARE_WIRES && this.#isAtRest()) {
      spare.push(this);
      this.#expiry = setTimeout(() => this.#expire(), SPARE_FOR_MS).unref();
    } else await this.#close();
  }

  #expire(): void {
    spare.splice(spare.indexOf(this), 1);
    void this.#close();
  }

  async #close(): Promise<void> {
    this.#agent.destroy();
    await this.#listener.close();
  }

  async #listen(): Promise<Wire> {
    const watched = ({ onRequest, onUpgrade }: Host): Host => ({
      onRequest: (request, response) => {
        this.#answers.set(request.socket.remotePort, response);
        onRequest(request, response);
      },
      onUpgrade:
        onUpgrade &&
        ((request, socket, head) => {
          this.#upgraded.add(socket);
          onUpgrade(request, socket, head);
        }),
    });
    // Every client is in this process, and keeps it alive for as long as it waits for an answer.
    this.#listener = await listen(
      ({ headers }) => {
        const host = this.#hosts?.get(headers.host ?? "");
        return host && watched(host);
      },
      0,
      { unref: true },
    );
    return this;
  }

  /** Whether both ends of every connection have finished, and each has read every byte that the other wrote. */
  #isAtRest(): boolean {
    const idle = Object.values(this.#agent.freeSockets).flat();
    const isQuiet = (client: Socket): boolean => {
      if (client.destroyed || client.readableLength > 0 || !idle.includes(client)) return false;
      const response = this.#answers.get(client.localPort);
      if (!response?.writableFinished) return false;
      const server = response.req.socket;
      return server.writable && server.bytesWritten === client.bytesRead && server.bytesRead === client.bytesWritten;
    };
    return this.#dialled.size <= MAX_KEPT_CONNECTIONS && [...this.#dialled].every(isQuiet);
  }
}
