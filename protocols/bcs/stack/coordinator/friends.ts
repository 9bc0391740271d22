import type { Environment } from "../../../stack/contract.ts";
import { type Bot, noSuchBot } from "./bots.ts";
import { badRequest, conflict, forbidden, notFound } from "./errors.ts";

export interface FriendRequest {
  id: string;
  from_bot: string;
  to_bot: string;
  status: "pending" | "accepted" | "rejected";
  created_at: number;
  updated_at: number;
}

function addTo<Member>(sets: Map<string, Set<Member>>, key: string, member: Member): void {
  sets.set(key, (sets.get(key) ?? new Set<Member>()).add(member));
}

/** Friendship, and the visibility rules that it lifts. */
export class Friends {
  readonly #friends = new Map<string, Set<string>>();
  /** For each bot, those that it sent or received. */
  readonly #requests = new Map<string, Set<FriendRequest>>();
  readonly #byId = new Map<string, FriendRequest>();
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  of(bot: string): ReadonlySet<string> {
    return this.#friends.get(bot) ?? new Set();
  }

  link(one: string, other: string): void {
    addTo(this.#friends, one, other);
    addTo(this.#friends, other, one);
  }

  unlink(one: string, other: string): void {
    const isBetween = ({ from_bot, to_bot }: FriendRequest): boolean =>
      [one, other].every((bot) => bot === from_bot || bot === to_bot);
    this.#friends.get(one)?.delete(other);
    this.#friends.get(other)?.delete(one);
    // An accepted request would stand in the way of a new one.
    for (const request of this.requestsOf(one, "all").filter(isBetween)) {
      this.#byId.delete(request.id);
      for (const bot of [request.from_bot, request.to_bot]) this.#requests.get(bot)?.delete(request);
    }
  }

  canSee(viewer: string, bot: Bot): boolean {
    return bot.visibility !== "private" || this.#isClose(viewer, bot);
  }

  canReach(caller: string, bot: Bot): boolean {
    return bot.visibility === "public" || this.#isClose(caller, bot);
  }

  requireSight(viewer: string, bot: Bot): Bot {
    if (!this.canSee(viewer, bot)) throw noSuchBot(bot.id);
    return bot;
  }

  /** The bot, if the caller may chat with it or invite it. */
  requireReach(caller: string, bot: Bot): Bot {
    if (this.canReach(caller, this.requireSight(caller, bot))) return bot;
    throw forbidden(`${bot.id} is protected, and accepts only its friends`);
  }

  request(from: string, to: Bot): { request: FriendRequest; isNew: boolean } {
    if (from === to.id) throw badRequest("A bot cannot befriend itself");
    this.requireSight(from, to);
    const standing = this.requestsOf(from, "sent").find(
      ({ to_bot, status }) => to_bot === to.id && status !== "rejected",
    );
    if (standing) return { request: standing, isNew: false };
    const { ids, clock } = this.#environment;
    const request: FriendRequest = {
      id: ids.uuid(`bcs/friend/${from}`),
      from_bot: from,
      to_bot: to.id,
      status: "pending",
      created_at: clock.now(),
      updated_at: clock.now(),
    };
    this.#byId.set(request.id, request);
    for (const bot of [from, to.id]) addTo(this.#requests, bot, request);
    if (this.canReach(from, to)) this.decide(to.id, request.id, "accepted");
    return { request, isNew: true };
  }

  decide(caller: string, id: string, decision: "accepted" | "rejected"): void {
    const request = this.#byId.get(id);
    if (!request) throw notFound(`Friend request not found: ${id}`);
    if (request.to_bot !== caller) throw forbidden("Only its receiver may decide a friend request");
    if (request.status === decision) return;
    if (request.status !== "pending") throw conflict(`The request was already ${request.status}`);
    request.status = decision;
    request.updated_at = this.#environment.clock.now();
    if (decision === "accepted") this.link(request.from_bot, request.to_bot);
  }

  requestsOf(bot: string, direction: "received" | "sent" | "all"): FriendRequest[] {
    return [...(this.#requests.get(bot) ?? [])].filter(
      ({ from_bot, to_bot }) =>
        (direction !== "sent" && to_bot === bot) || (direction !== "received" && from_bot === bot),
    );
  }

  #isClose(caller: string, bot: Bot): boolean {
    return caller === bot.id || this.of(caller).has(bot.id);
  }
}
