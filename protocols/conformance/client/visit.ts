// One scenario: the loopback servers that a client visits, what they heard, and what the client printed.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import type { Frame } from "../../../evidence/frames.ts";
import { InputError } from "../../../support/errors.ts";
import { receive } from "../../../support/http.ts";
import type { Json } from "../../../support/json.ts";
import type { TargetOptions } from "../check.ts";
import { MAX_BODY, type Probe } from "../probe.ts";
import type { ClientOutput, ClientProgram } from "./program.ts";

export interface Heard {
  /** The server that heard it. */
  origin: string;
  method: string;
  url: URL;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: string;
  /** Milliseconds since 1970. */
  time: number;
  reply?: Reply;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Each piece is written on its own, a moment after the last. */
  body?: (string | Buffer)[];
}

export interface Run extends ClientOutput {
  /** We stopped it, because its time was up. */
  isLate: boolean;
}

export interface Client {
  program: ClientProgram;
  /** In milliseconds: until its first request, and from then until it ends. */
  startTimeout: number;
  timeout: number;
}

/** A client that starts to read later than this gets the pieces already joined. */
const PIECE_GAP_MS = 400;
/** A client in a loop is refused from here on, and no more is kept of it. */
const MAX_REQUESTS = 500;
const RECORDED_EXCHANGES = 12;

export function clientOf({ client, startTimeout = 60_000, target }: TargetOptions, { timeout }: Probe): Client {
  if (target) throw new InputError("A client is given the checker's own servers, so leave out the address.");
  if (client) return { program: client, startTimeout, timeout };
  const fix = 'Give one that sends $PROTOCANARY_MESSAGE to the URL after it, as in --command "node client.mjs".';
  throw new InputError([{ message: "The role client needs --command.", fix }]);
}

export function jsonReply(value: Json, status = 200, headers: Record<string, string> = {}): Reply {
  return { status, headers: { "content-type": "application/json", ...headers }, body: [JSON.stringify(value)] };
}

export class Visit {
  readonly requests: Heard[] = [];
  /** The origins that were dialled, even if no request followed. */
  readonly dialled = new Set<string>();
  /** How the client's latest run ended. */
  run: Run = { stdout: "", stderr: "", code: null, reason: "was not run", isLate: false };
  readonly #servers: Server[] = [];
  /** Our own requests to the client. */
  readonly #sent: Frame[] = [];
  #onContact = (): void => {};

  /** Gives the new server's origin. With a PEM certificate and key, it speaks TLS. */
  async serve(answer: (heard: Heard) => Reply | Promise<Reply>, host = "127.0.0.1", pem?: string): Promise<string> {
    const server = pem ? createTlsServer({ cert: pem, key: pem }) : createServer();
    this.#servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `${pem ? "https" : "http"}://${host}:${(server.address() as AddressInfo).port}`;
    server.on("connection", () => {
      this.dialled.add(origin);
      this.#onContact();
    });
    server.on("request", (request, response) => {
      this.#answer(origin, request, response, answer).catch(() => response.destroy());
    });
    return origin;
  }

  async start({ program, startTimeout, timeout }: Client, url: string, variables: Record<string, string>) {
    const late = new AbortController();
    let timer = setTimeout(() => late.abort(), startTimeout);
    this.#onContact = () => {
      this.#onContact = () => {};
      clearTimeout(timer);
      timer = setTimeout(() => late.abort(), timeout);
    };
    try {
      this.run = { ...(await program(url, variables, late.signal)), isLate: late.signal.aborted };
    } finally {
      this.#onContact = () => {};
      clearTimeout(timer);
    }
  }

  keep(...frames: Frame[]): void {
    this.#sent.push(...frames);
  }

  /** The last exchanges, which end with `last` if it is given. */
  frames(last?: Heard): Frame[] {
    const requests = last ? this.requests.slice(0, this.requests.indexOf(last) + 1) : this.requests;
    const heard = requests
      .slice(-RECORDED_EXCHANGES)
      .flatMap(({ method, url: { href: url }, headers, body, reply }) => {
        const asked: Frame = { transport: "http", direction: "out", method, url, headers, body };
        if (!reply) return [asked];
        const text = Buffer.concat((reply.body ?? []).map((piece) => Buffer.from(piece))).toString();
        return [asked, { transport: "http", direction: "in", url, ...reply, body: text } satisfies Frame];
      });
    return last ? heard : [...heard, ...this.#sent];
  }

  close(): void {
    for (const server of this.#servers.splice(0)) server.close().closeAllConnections();
  }

  async #answer(
    origin: string,
    request: IncomingMessage,
    response: ServerResponse,
    answer: (heard: Heard) => Reply | Promise<Reply>,
  ): Promise<void> {
    const { headers, body, error, cut } = await receive(request, MAX_BODY);
    if (error || cut || this.requests.length >= MAX_REQUESTS) return void response.destroy();
    const { method = "", url = "" } = request;
    const heard: Heard = { origin, method, url: new URL(origin + url), headers, body, time: Date.now() };
    this.requests.push(heard);
    heard.reply = await answer(heard);
    const { status, headers: head, body: [first, ...rest] = [] } = heard.reply;
    response.writeHead(status, head);
    if (rest.length === 0) return void response.end(first);
    response.write(first);
    for (const piece of rest) response.write(await pause(PIECE_GAP_MS, piece));
    response.end();
  }
}
