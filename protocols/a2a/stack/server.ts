// One endpoint's host: its signed card, its JSON-RPC interface and its webhooks.
import type { RequestListener } from "node:http";
import { type RequestHandler, Router } from "express";
import { PATHS } from "../codec/wire.ts";
import type { Agent } from "./agent.ts";
import { CardServer } from "./card-server.ts";
import { EndpointExecutor } from "./executor.ts";
import { fileRouter } from "./files.ts";
import { jsonBody, listenersOf, onDemand, requireBearer } from "./http.ts";
import { PushSender } from "./push-sender.ts";
import { answerParseError, rpcHandler } from "./rpc.ts";
import { Webhooks } from "./webhooks.ts";

/** What is each host's own behind the routes that all share. */
type Handlers = Record<"card" | "keys" | "caller" | "rpc" | "rest", RequestHandler>;

const own =
  (name: keyof Handlers): RequestHandler =>
  (request, response, next) =>
    (response.locals.host as Handlers)[name](request, response, next);

const listenerFor: (handlers: Handlers) => RequestListener = listenersOf(
  Router()
    .use(PATHS.card, own("card"))
    .get(PATHS.keys, own("keys"))
    .use(PATHS.rpc, Router().post("/", own("caller"), jsonBody, own("rpc")).use(answerParseError))
    .use(own("rest")),
);

export class AgentServer {
  readonly cards: CardServer;
  readonly executor: EndpointExecutor;
  readonly webhooks: Webhooks;
  readonly #agent: Agent;
  readonly #push: PushSender;

  constructor(agent: Agent) {
    this.#agent = agent;
    this.#push = new PushSender(agent);
    this.cards = new CardServer(agent);
    this.executor = new EndpointExecutor(agent, this.#push);
    this.webhooks = new Webhooks(agent);
  }

  publish(): RequestListener {
    this.cards.publish();
    const agent = this.#agent;
    return listenerFor({
      card: onDemand(() => this.cards.cardHandler()),
      keys: (_, response) => response.json(this.cards.keySet()),
      caller: requireBearer(agent.trust.callerWith),
      rpc: onDemand(() => rpcHandler(agent, this.cards.own(), this.executor, this.#push)),
      rest: onDemand(() =>
        agent.isOn("files") ? fileRouter(agent).use(this.webhooks.router()) : this.webhooks.router(),
      ),
    });
  }
}
