import type { RequestListener } from "node:http";
import { Refusal } from "../codec/messages.ts";
import { type Client, createClient, type Destination } from "./client.ts";
import { exchangesInto, type FrameSink } from "./exchanges.ts";
import type { Host, UpgradeListener } from "./listener.ts";
import { Secrets } from "./secrets.ts";
import { Wire } from "./wire.ts";

export type { FrameSink, UpgradeListener };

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

/** Every socket here is our own, so `onFault` hears of each one that breaks: that is never a peer's answer. */
export async function openNet(record?: FrameSink, onFault?: (error: unknown) => void): Promise<Net> {
  const hosts = new Map<string, Host>();
  const secrets = new Secrets({ numbered: true });
  const beginExchange = exchangesInto(record, secrets);
  let wire: Wire | undefined = await Wire.open(hosts);

  const resolve = (url: URL): Destination => {
    if (!wire) throw new Error("The execution's network is closed");
    if (!hosts.has(url.host)) throw new Refusal(`${url.host} is not a host of this testbed, so it was not contacted`);
    return wire.destination;
  };

  return {
    originOf: (host) => `https://${host}`,
    serve: (host, onRequest, onUpgrade) => void hosts.set(host, { onRequest, onUpgrade }),
    client: (actor) => createClient({ resolve, onFault, beginExchange: () => beginExchange(actor) }),
    secret: (token) => secrets.add(token),
    conceal: (text) => secrets.scrub(text),
    async close() {
      const used = wire;
      wire = undefined;
      await used?.release();
    },
  };
}
