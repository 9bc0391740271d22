import type { IdSource } from "../../../../evidence/ids.ts";
import { DEFAULT_SESSION, groupIdOf } from "../../codec/chat.ts";
import { type NewGroup, type NewMember, type Role, type RoutingPolicy, routingPolicy } from "../../codec/resources.ts";
import type { Bot, Bots } from "./bots.ts";
import { badRequest, conflict, forbidden, notFound } from "./errors.ts";
import type { Friends } from "./friends.ts";
import type { Settings } from "./settings.ts";

export interface Member {
  bot: Bot;
  role: Role;
  muted: boolean;
}

export interface Group {
  id: string;
  /** How many were created before it. */
  serial: number;
  label?: string;
  context?: string;
  driver: Bot;
  originator: Bot;
  strategy: "chat" | "manager_worker";
  policy: RoutingPolicy;
  status: "active" | "inactive";
  roster: Member[];
  /** Bots' answers relayed since the last message that a member posted. */
  relayedTurns: number;
  sessions: Map<string, Session>;
}

export interface Session {
  id: string;
  /** Its `bcs_group_id`: the bare group id for the default session. */
  conversation: string;
  group: Group;
  /** The group's own roster for the default session, and a copy for any other. */
  roster: Member[];
  title?: string;
  /** What its manager said on completing it. */
  summary?: string;
  status: "active" | "completed" | "error";
  messages: { sender: string; role: string; content: string; timestamp: number }[];
}

export const memberOf = (roster: Member[], bot: string): Member | undefined =>
  roster.find((member) => member.bot.id === bot);

export function requireMember(roster: Member[], bot: string): Member {
  const member = memberOf(roster, bot);
  if (!member) throw forbidden(`${bot} is not a member of this group`);
  return member;
}

export function requireLead({ driver, originator }: Group, caller: string): void {
  if (caller !== driver.id && caller !== originator.id)
    throw forbidden("Only the originator or the driver may do this");
}

export function requireActive(session: Session): void {
  if (session.status !== "active") throw badRequest(`The session ${session.id} has ended`, "invalid_session");
}

export class Groups {
  readonly #groups = new Map<string, Group>();
  /** By member. */
  readonly #joined = new Map<string, Set<Group>>();
  #created = 0;
  readonly #parts: { bots: Bots; friends: Friends; settings: Settings; ids: IdSource };

  constructor(parts: { bots: Bots; friends: Friends; settings: Settings; ids: IdSource }) {
    this.#parts = parts;
  }

  create(caller: Bot, wanted: NewGroup): Group {
    const { bots, settings, ids } = this.#parts;
    const id = wanted.id ?? `bcs_grp_${ids.hex(`bcs/group/${caller.id}`)}`;
    if (this.#groups.has(id)) throw conflict(`The group id ${id} is taken`);
    if ((wanted.originator ?? caller.id) !== caller.id) throw forbidden("The originator must be the caller");
    const group: Group = {
      id,
      serial: this.#created++,
      label: wanted.label ?? undefined,
      context: wanted.context ?? undefined,
      driver: bots.get(wanted.driver_bot),
      originator: caller,
      strategy: wanted.group_strategy ?? "chat",
      policy: routingPolicy.parse({}),
      status: "active",
      roster: [],
      relayedTurns: 0,
      sessions: new Map(),
    };
    for (const member of [{ bot_uuid: wanted.driver_bot }, ...wanted.participants])
      this.admit(group, caller.id, member);
    const joined = this.#groupsOf(group.driver.id);
    const isDriven = ({ driver }: Group): boolean => driver === group.driver;
    if (joined.size >= settings.groupsDriven && [...joined].filter(isDriven).length >= settings.groupsDriven) {
      throw badRequest(`${group.driver.id} already drives ${settings.groupsDriven} groups`);
    }
    if (wanted.routing_policy) this.setPolicy(group, wanted.routing_policy);
    this.#addSession(group, DEFAULT_SESSION, group.roster);
    this.#groups.set(id, group);
    for (const { bot } of group.roster) this.#groupsOf(bot.id).add(group);
    return group;
  }

  /** Adds a bot to the roster. Nobody asks it, or the other members. */
  admit(group: Group, inviter: string, { bot_uuid, role }: NewMember): void {
    const { bots, friends, settings } = this.#parts;
    if (memberOf(group.roster, bot_uuid)) return;
    const bot = friends.requireReach(inviter, bots.get(bot_uuid));
    if (group.roster.length >= settings.membersPerGroup) {
      throw badRequest(`A group holds at most ${settings.membersPerGroup} members`);
    }
    if (this.#groupsOf(bot.id).size >= settings.groupsJoined) {
      throw badRequest(`${bot.id} is already in ${settings.groupsJoined} groups`);
    }
    const [lead, ...others]: [Role, Role, Role] =
      group.strategy === "chat" ? ["driver", "consultant", "observer"] : ["manager", "worker", "observer"];
    const given = bot === group.driver ? lead : (role ?? others[0]);
    if (bot !== group.driver && !others.includes(given)) throw badRequest(`role: ${bot.id} cannot join as ${given}`);
    group.roster.push({ bot, role: given, muted: false });
    // One that is still being created may yet be refused.
    if (this.#groups.get(group.id) === group) this.#groupsOf(bot.id).add(group);
  }

  setPolicy(group: Group, policy: RoutingPolicy): void {
    const routes = new Map(Object.entries(policy.sender_routes));
    const stranger = [...routes].flat(2).find((bot) => !memberOf(group.roster, bot));
    if (stranger !== undefined) throw badRequest(`sender_routes: ${stranger} is not a member`);
    // Peel off senders that lead to no other sender. Whatever is left lies on a cycle or leads to one.
    for (let left = Number.POSITIVE_INFINITY; routes.size < left; ) {
      left = routes.size;
      for (const [sender, targets] of routes) if (!targets.some((target) => routes.has(target))) routes.delete(sender);
    }
    if (routes.size > 0) throw badRequest("sender_routes: the routes form a cycle");
    group.policy = policy;
  }

  get(id: string): Group {
    const group = this.#groups.get(id);
    if (!group) throw notFound(`Group not found: ${id}`, "group_not_found");
    return group;
  }

  remove(group: Group): void {
    this.#groups.delete(group.id);
    for (const { bot } of group.roster) this.#groupsOf(bot.id).delete(group);
  }

  joinedBy(bot: string): Group[] {
    return [...this.#groupsOf(bot)].sort((left, right) => left.serial - right.serial);
  }

  /** The session that a session id names, or the default session of a bare group id. */
  session(conversation: string): Session {
    const group = this.get(groupIdOf(conversation));
    const session = group.sessions.get(conversation === group.id ? `${group.id}:${DEFAULT_SESSION}` : conversation);
    if (!session) throw notFound(`Session not found: ${conversation}`, "session_not_found");
    return session;
  }

  openSession(group: Group, wanted: { id?: string | null; title?: string | null }): Session {
    const id = wanted.id ?? `${group.id}:${this.#parts.ids.hex(`bcs/session/${group.id}`).slice(0, 8)}`;
    const suffix = id.slice(group.id.length + 1);
    if (groupIdOf(id) !== group.id || !/^[0-9a-f]{8}$/.test(suffix)) {
      throw badRequest(`session_id: expected ${group.id}:<8 hex digits>`);
    }
    if (group.sessions.has(id)) throw conflict(`The session ${id} exists`);
    return this.#addSession(group, suffix, [...group.roster], wanted.title ?? undefined);
  }

  #groupsOf(bot: string): Set<Group> {
    const groups = this.#joined.get(bot) ?? new Set();
    this.#joined.set(bot, groups);
    return groups;
  }

  #addSession(group: Group, suffix: string, roster: Member[], title?: string): Session {
    const id = `${group.id}:${suffix}`;
    const conversation = suffix === DEFAULT_SESSION ? group.id : id;
    const session: Session = { id, conversation, group, roster, title, status: "active", messages: [] };
    group.sessions.set(id, session);
    return session;
  }
}
