import type { Json, JsonObject } from "../../../../support/json.ts";
import { Refusal } from "../../../codec/messages.ts";
import {
  AgentDescription,
  DISCOVERY_PATH,
  DiscoveryItem,
  DiscoveryPage,
  interfaceIn,
  rpcUrlOf,
} from "../../codec/description.ts";
import { shaped, unlessRefused } from "../../codec/errors.ts";
import type { Interface } from "../../codec/interface.ts";
import { type DidDocument, serviceOf } from "../../wire/did-document.ts";
import { readInterface } from "../../wire/openrpc.ts";
import { verifyDescriptionProof } from "../../wire/proofs.ts";
import type { AuthClient } from "./auth-client.ts";
import { createNameResolver } from "./names.ts";
import { getJson, refusalBy, type Web } from "./web.ts";

/** A peer, with every link from its DID to its interface checked. */
export interface Peer {
  document: DidDocument;
  description: AgentDescription;
  /** The Agent Description as it was served. */
  native: JsonObject;
  openrpc: Interface;
  rpcUrl: string;
}

const MAX_PAGES = 200;

/** The well-formed items on a host's discovery pages. */
export async function readDiscoveryPages(web: Web, host: string): Promise<DiscoveryItem[]> {
  const items: DiscoveryItem[] = [];
  const visited = new Set<string>();
  let url: string | undefined = web.originOf(host) + DISCOVERY_PATH;
  while (url && !visited.has(url)) {
    if (visited.add(url).size > MAX_PAGES) throw new Refusal(`${host} has more than ${MAX_PAGES} discovery pages`);
    const page: { items: JsonObject[]; next?: string } = shaped(DiscoveryPage, await getJson(web, url), url);
    for (const item of page.items) {
      const { data } = DiscoveryItem.safeParse(item);
      if (data) items.push(data);
    }
    url = page.next;
  }
  return items;
}

export class Discovery {
  readonly resolve: (name: string) => Promise<DidDocument>;
  readonly #session: AuthClient;
  /** A description is kept for as long as the resolver keeps the DID Document that led to it. */
  readonly #peers = new WeakMap<DidDocument, Peer>();

  constructor(session: AuthClient) {
    this.#session = session;
    this.resolve = createNameResolver(session.web, session.resolve);
  }

  /** From a DID or a handle. */
  async named(name: string): Promise<Peer> {
    const document = await this.resolve(name);
    const kept = this.#peers.get(document);
    if (kept) return kept;
    const { url } = serviceOf(document, "AgentDescription");
    const native = await getJson(this.#session.web, url);
    const description = shaped(AgentDescription, native, `The Agent Description at ${url}`);
    if ((description.did ?? description.identifier) !== document.id) {
      throw refusalBy(this.#session.web, "description-binding", `${url} describes another DID than ${document.id}`);
    }
    const signed = native as JsonObject;
    if (signed.proof !== undefined) verifyDescriptionProof(signed, document, new URL(url).hostname);
    const peer = { document, ...(await this.read(signed, url)) };
    this.#peers.set(document, peer);
    return peer;
  }

  async forget(name: string): Promise<void> {
    this.#peers.delete(await this.resolve(name));
  }

  /** What a description says, whoever vouches for it. */
  async read(native: Json, url: string): Promise<Omit<Peer, "document">> {
    const description = shaped(AgentDescription, native, `The Agent Description at ${url}`);
    const openrpc = await this.#interfaceOf(description, url);
    return { description, native: native as JsonObject, openrpc, rpcUrl: rpcUrlOf(description, openrpc, url) };
  }

  /** From a description's URL, which counts only if the DID's own document points back at it. */
  async at(url: string, name?: string): Promise<Peer> {
    const peer = await this.named(name ?? (await this.#didClaimedAt(url)));
    if (serviceOf(peer.document, "AgentDescription").url !== url) {
      throw new Refusal(`${url} is not the description of ${peer.document.id}`);
    }
    return peer;
  }

  /**
   * Who answers calls to this peer. ANP does not say, so this reads the `ad.json` that the official server keeps beside
   * its `rpc` route. A server on another origin that nobody owns up to is named by its URL.
   */
  async ownerOfServer({ document, rpcUrl }: Peer): Promise<string> {
    const own = serviceOf(document, "AgentDescription").url;
    const beside = URL.canParse("ad.json", rpcUrl) ? new URL("ad.json", rpcUrl).href : rpcUrl;
    if (beside === own) return document.id;
    const owner = await unlessRefused(async () => {
      // A peer and a server that name each other are one agent, whatever their origins.
      const claimed = await this.#didClaimedAt(beside);
      return claimed === document.id ? claimed : (await this.at(beside, claimed)).document.id;
    });
    return owner ?? (new URL(rpcUrl).origin === new URL(own).origin ? document.id : rpcUrl);
  }

  async #didClaimedAt(url: string): Promise<string> {
    const { did, identifier } = shaped(AgentDescription, await getJson(this.#session.web, url), url);
    const claimed = did ?? identifier;
    if (!claimed) throw new Refusal(`${url} names no DID`);
    return claimed;
  }

  async #interfaceOf(description: AgentDescription, url: string): Promise<Interface> {
    const { embedded, linked } = interfaceIn(description);
    const document = embedded ?? (linked && (await this.#session.get(linked)));
    if (!document) throw new Refusal(`${url} offers no OpenRPC interface`);
    return readInterface(document, `The interface of ${url}`);
  }
}
