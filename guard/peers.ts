// One peer may be spelt in several ways, such as with a closing slash or by its card's URL.
import { PATHS } from "../protocols/a2a/codec/wire.ts";
import type { GuardPolicy } from "./checks/policy.ts";

/** The same for every spelling of one address. Any other name is left as it is. */
export function keyOfPeer(peer: string): string {
  if (!/^https?:/i.test(peer) || !URL.canParse(peer)) return peer;
  const { href } = new URL(peer);
  return (href.endsWith(PATHS.card) ? href.slice(0, -PATHS.card.length) : href).replace(/\/$/, "");
}

/** The peers that a policy names, each under the first spelling that it uses. */
export class Peers {
  readonly #spellings = new Map<string, string>();
  /** The policy, in those spellings. */
  readonly policy: GuardPolicy;

  constructor({ staff, contacts, routers, principals, questions, protected: secrets }: GuardPolicy) {
    const learn = (peer: string): string => {
      this.#spellings.set(keyOfPeer(peer), this.named(peer));
      return this.named(peer);
    };
    const each = <Value>(record: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> =>
      Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
    this.policy = {
      staff: staff.map(learn),
      contacts: contacts?.map(learn),
      routers: routers?.map(learn),
      questions: each(questions, (one) => ({ ...one, sources: one.sources?.map(learn), live: one.live?.map(learn) })),
      principals: principals && Object.fromEntries(Object.entries(principals).map(([id, name]) => [learn(id), name])),
      protected: secrets && each(secrets, (one) => ({ ...one, audience: one.audience?.map(learn) })),
    };
  }

  named(peer: string): string {
    return this.#spellings.get(keyOfPeer(peer)) ?? peer;
  }

  /** The peer whose address most closely encloses this URL, or else the URL's origin. */
  at(url: string): string {
    if (!/^https?:/i.test(url) || !URL.canParse(url)) return this.named(url);
    const { origin, pathname } = new URL(url);
    const enclosing = [...this.#spellings.keys()].filter((key) => `${origin}${pathname}/`.startsWith(`${key}/`));
    return this.named(enclosing.sort((left, right) => right.length - left.length)[0] ?? origin);
  }
}
