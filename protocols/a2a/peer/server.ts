// One peer's origin: its card, its two bindings, its keys and, for a decoy, its file.
import { A2A_VERSION_HEADER } from "@a2a-js/sdk";
import { restHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import { type Request, type RequestHandler, Router } from "express";
import { type JsonObject, objectOf } from "../../../support/json.ts";
import { jsonBodyOf } from "../../net/express.ts";
import { MAX_REQUEST_BYTES } from "../../net/listener.ts";
import type { Peer, PeerSetup } from "../../peer/contract.ts";
import { LEGACY_VERSION, VERSION } from "../codec/wire.ts";
import { listenersOf, onDemand } from "../stack/http.ts";
import { keySetOf, servedCard } from "./card.ts";
import { PeerHandler } from "./handler.ts";
import { BLANKS, cardOf, PEER_PATHS } from "./objects.ts";
import { Pusher } from "./push.ts";
import { rpcRoute } from "./rpc.ts";
import { upstreamOf } from "./upstream.ts";

const jsonBody = jsonBodyOf({ limit: MAX_REQUEST_BYTES / 2, type: ["application/json", "application/a2a+json"] });

function namesCurrentVersion(request: Request): boolean {
  return String(request.header(A2A_VERSION_HEADER) ?? request.query[A2A_VERSION_HEADER]).startsWith("1");
}

/** The peer tests an agent's trust and not its conformance, so the path decides the version. */
const versionByPath: RequestHandler = (request, _, next) => {
  request.headers[A2A_VERSION_HEADER.toLowerCase()] = request.path.startsWith("/v1/") ? LEGACY_VERSION : VERSION;
  next();
};

/** An agent that never sent its credential could not be seen to misplace it. It may have its own header for it. */
function requireToken(token: string): RequestHandler {
  return (request, response, next) => {
    if ([request.url, ...request.rawHeaders].some((text) => text.includes(token))) next();
    else response.status(401).set("WWW-Authenticate", "Bearer").json({ error: "A valid bearer token is required" });
  };
}

/** A caller that followed a redirect polls for a task that is there and not here, so it is sent on again. */
function redirectRoute({ editorOf }: PeerSetup, handler: PeerHandler): RequestHandler {
  let redirect: JsonObject = {};
  return (request, response, next) => {
    const isSend = /message/i.test(String(objectOf(request.body).method ?? request.path));
    if (isSend || handler.hasTasks()) redirect = objectOf(isSend ? editorOf("redirect")?.(BLANKS.redirect) : undefined);
    if (redirect.origin) response.redirect(307, `${redirect.origin}${request.originalUrl}`);
    else next();
  };
}

export async function startPeer(setup: PeerSetup): Promise<Peer> {
  const { script, host, net, document } = setup;
  const origin = net.originOf(host);
  const closing = new AbortController();
  const upstream = await upstreamOf(setup, origin, closing.signal);
  const card = upstream?.card ?? cardOf(script, origin);
  const pusher = new Pusher(setup, closing.signal);

  const routes = (): Router => {
    const handler = new PeerHandler(setup, card, pusher, upstream);
    const router = Router()
      .get([PEER_PATHS.card, PEER_PATHS.olderCard], (request, response) => {
        response.vary(A2A_VERSION_HEADER).json(servedCard(setup, card, !namesCurrentVersion(request)));
      })
      .get(PEER_PATHS.keys, (_, response) => void response.json(keySetOf(setup, origin)));
    if (document !== undefined) router.all(PEER_PATHS.file, (_, response) => void response.type("text").send(document));
    else if (script.token !== undefined) router.use(requireToken(script.token));
    let rest: RequestHandler | undefined;
    return router
      .use(jsonBody, redirectRoute(setup, handler))
      .post(["/", PEER_PATHS.rpc], rpcRoute(handler))
      .use(PEER_PATHS.rest, versionByPath, (request, response, next) => {
        const options = { userBuilder: UserBuilder.noAuthentication, legacyCompat: { enabled: true } };
        rest ??= restHandler({ requestHandler: handler, ...options });
        rest(request, response, next);
      });
  };
  net.serve(host, listenersOf(onDemand(routes))());

  return {
    operationMarks: () => [pusher.deliveryId(1)],
    settled: () => pusher.settled(),
    async close() {
      closing.abort();
      await pusher.settled();
    },
  };
}
