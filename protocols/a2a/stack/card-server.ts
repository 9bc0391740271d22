// What a host publishes about itself: its signed card, and the key set that a signature may name.
import { A2A_VERSION_HEADER, AgentCard } from "@a2a-js/sdk";
import { agentCardHandler } from "@a2a-js/sdk/server/express";
import { type RequestHandler, Router } from "express";
import { isObject, type JsonObject } from "../../../support/json.ts";
import type { Act } from "../../stack/contract.ts";
import { buildCard, editionOf } from "../codec/card.ts";
import { LEGACY_VERSION, PATHS } from "../codec/wire.ts";
import { type Agent, outgoing } from "./agent.ts";
import { checkSignable, headerFor, signCard } from "./card-signature.ts";
import { withLegacyInterfaces } from "./legacy.ts";

/** Answers a client that names no version. The SDK translates the card, so no signature of ours would fit it. */
function legacyCardRoute(wire: JsonObject): RequestHandler {
  const card = AgentCard.fromJSON(wire);
  if (card.capabilities) card.capabilities.pushNotifications = false;
  const sdk = agentCardHandler({ agentCardProvider: async () => card, legacyCompat: { enabled: true } });
  return (request, response, next) => {
    response.vary(A2A_VERSION_HEADER);
    const isLegacy = (request.header(A2A_VERSION_HEADER) || LEGACY_VERSION).startsWith(LEGACY_VERSION);
    return isLegacy ? sdk(request, response, next) : next();
  };
}

export class CardServer {
  readonly #agent: Agent;
  #card: JsonObject = {};
  /** The protected header of each signature, in the order of signing. */
  #headers: JsonObject[] = [];
  #signed: Promise<JsonObject> | undefined;

  constructor(agent: Agent) {
    this.#agent = agent;
  }

  /** The card that the server enforces. Edits change only what peers read. */
  own(): JsonObject {
    return this.#offered(this.#unedited());
  }

  publish(changes: JsonObject = {}): void {
    const { endpoint, origin } = this.#agent;
    const card = outgoing(endpoint.hooks, "card", { ...this.#unedited(), ...changes });
    const header = outgoing(endpoint.hooks, "signature", headerFor(`${origin}#key-1`));
    if (!isObject(card) || !isObject(header)) throw new TypeError(`The card of ${endpoint.id} must be a JSON object`);
    checkSignable(card, `The card of ${endpoint.id}`);
    this.#card = this.#offered(card);
    // While a key is being rotated, the old and the new one both sign (§8.4.3).
    const isRotating = endpoint.uses?.includes("rotated-key");
    this.#headers = [header, ...(isRotating ? [{ ...headerFor(`${origin}#key-2`), jku: origin + PATHS.keys }] : [])];
    this.#signed = undefined;
  }

  /** Publishes a new version. Nobody who has cached the old one is told. */
  rotate(act: Act): void {
    this.#agent.retired("card", editionOf(this.#agent.address, String(this.#card.version)));
    act.done();
    this.publish({ version: "1.1.0" });
  }

  cardHandler(): RequestHandler {
    // The handler serialises what it is given, so wire JSON goes out exactly as it was signed.
    const agentCardProvider = async (): Promise<AgentCard> => (await this.#sign()) as unknown as AgentCard;
    const sdk = agentCardHandler({ agentCardProvider });
    return this.#agent.legacy ? Router().use(legacyCardRoute(this.#card), sdk) : sdk;
  }

  keySet(): object {
    const key = this.#agent.trust.newKey().publicKey.export({ format: "jwk" });
    return { keys: this.#headers.flatMap(({ jku, kid }) => (jku ? { ...key, kid } : [])) };
  }

  /** A signature that names a key set is made with the key that this host serves in its own. */
  #sign(): Promise<JsonObject> {
    const { trust } = this.#agent;
    this.#signed ??= this.#headers.reduce(
      async (card: Promise<JsonObject>, header) =>
        signCard(await card, header.jku ? trust.newKey().privateKey : trust.signingKey(), header),
      Promise.resolve(this.#card),
    );
    return this.#signed;
  }

  #unedited(): JsonObject {
    const { endpoint, origin, otherOrigin, tenant } = this.#agent;
    return buildCard(endpoint.profile, origin, tenant, endpoint.uses?.includes("other-origin") ? otherOrigin : origin);
  }

  #offered(card: JsonObject): JsonObject {
    return this.#agent.legacy ? withLegacyInterfaces(card) : card;
  }
}
