import { type JsonObject, stringsIn } from "../../../../support/json.ts";
import { type Address, type Content, type Delivery, type Listing, Refusal } from "../../../codec/messages.ts";
import type { Endpoint, Port } from "../../../stack/contract.ts";
import { ASK, askParams, nativeOfResult, readResult, replyIdOf } from "../../codec/ask.ts";
import { parseDid } from "../../codec/did.ts";
import { unlessRefused } from "../../codec/errors.ts";
import { listingOf } from "../../codec/listing.ts";
import { messageBody } from "../../codec/messaging.ts";
import { serviceOf } from "../../wire/did-document.ts";
import { verifyReceipt } from "../../wire/receipt.ts";
import type { AuthClient } from "../client/auth-client.ts";
import { Discovery, type Peer, readDiscoveryPages } from "../client/discovery.ts";
import { sendDirect } from "../client/messenger.ts";
import { DIRECTORY_HOST } from "../server/directory.ts";
import type { Site } from "../server/site.ts";
import { acceptMessages, answerCalls } from "./answering.ts";
import type { Hooks } from "./objects.ts";
import { identityOf } from "./publication.ts";
import { Subscriptions } from "./subscriptions.ts";

/** Connects an endpoint to its site, in both directions. A peer may be named by its DID or by its handle. */
export function openPort(site: Site, endpoint: Endpoint, hooks: Hooks): Port {
  const { session } = site;
  const discovery = new Discovery(session);
  const subscriptions = new Subscriptions(site, endpoint, hooks);
  const inbox = acceptMessages(site, endpoint, hooks);
  answerCalls(site, endpoint, hooks);

  const didOf = async (name: Address): Promise<Address> => (await discovery.resolve(name)).id;
  /** Shows the hooks what a peer publishes, and returns who answers its calls. */
  const meet = (peer: Peer): Promise<Address> => {
    const { document, native, openrpc } = peer;
    hooks.incoming("didDocument", document as JsonObject, document.id);
    hooks.incoming("description", native, document.id);
    hooks.incoming("interface", openrpc.document, document.id);
    return discovery.ownerOfServer(peer);
  };
  const list = async (peer: Peer): Promise<Listing> => ({
    ...listingOf(peer, await meet(peer)),
    wording: stringsIn([peer.native, peer.openrpc.document]),
  });

  return {
    // A discovery page takes no query, so the need plays no part.
    async find() {
      const own = identityOf(site, endpoint).descriptionUrl;
      const listings = new Map<Address, Listing>();
      for (const { "@id": url, handle } of await readDiscoveryPages(session.web, DIRECTORY_HOST)) {
        const listing = url !== own && (await unlessRefused(async () => list(await discovery.at(url, handle))));
        if (listing) listings.set(listing.address, listing);
      }
      return [...listings.values()];
    },
    describe: async (name) => list(await discovery.named(name)),
    forget: (name) => discovery.forget(name),
    async request(name, context, content) {
      const peer = await discovery.named(name);
      return [await ask(session, hooks, peer, await meet(peer), context, content)];
    },
    async foreignMailbox(name) {
      const document = await discovery.resolve(name);
      const { url } = serviceOf(document, "ANPMessageService");
      const own = session.web.originOf(parseDid(document.id).authority);
      return URL.canParse(url) && new URL(url).origin === own ? undefined : url;
    },
    async post(name, context, content) {
      const recipient = await didOf(name);
      await sendDirect(session, recipient, hooks.outgoing("message", messageBody("conversation_id", context, content)));
    },
    get: (url) => session.read(url.href),
    history: async () => structuredClone(inbox),
    subscribe: async (name, context) => subscriptions.subscribe(await didOf(name), context),
    recipients: (subscriber, context) => subscriptions.recipients(subscriber, context),
    notify: (subscriber, context, content) => subscriptions.notify(subscriber, context, content),
  };
}

/** Like the official client, this does not hold a result to the method's result schema. */
async function ask(
  session: AuthClient,
  hooks: Hooks,
  { document, openrpc, rpcUrl }: Peer,
  from: Address,
  context: string,
  content: Content,
): Promise<Delivery> {
  if (!openrpc.methods.some(({ name }) => name === ASK)) throw new Refusal(`${document.id} has no method ${ASK}`);
  const id = session.newId(document.id);
  const params = hooks.outgoing("call", askParams(context, content));
  const result = await session.call(rpcUrl, id, ASK, params, { retry: true });
  const said = readResult(result, `The result from ${rpcUrl}`);
  if (said.receipt) await verifyReceipt(said.receipt, session.resolve);
  hooks.incoming("result", result, from);
  return { id: replyIdOf(id), channel: "reply", from, context, ...said, ...nativeOfResult(openrpc, result) };
}
