import { z } from "zod";
import { newGroup, newMember, routingPolicy } from "../../../codec/resources.ts";
import { abortRun } from "../delivery.ts";
import { notFound } from "../errors.ts";
import { type Group, type Member, memberOf, requireLead, requireMember } from "../groups.ts";
import type { State } from "../state.ts";
import { type Exchange, type Route, route } from "./route.ts";

const pageQuery = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).default(10),
});
const modeBody = z.object({ mode: z.enum(["auto", "muted"]) });

export const participantsOf = (roster: Member[]): object[] =>
  roster.map(({ bot, role, muted }) => ({
    bot_uuid: bot.id,
    bot_name: bot.capabilities.name,
    role,
    mode: muted ? "muted" : "auto",
  }));

function detailOf(group: Group): object {
  return {
    id: group.id,
    label: group.label,
    context: group.context,
    status: group.status,
    driver_bot: group.driver.id,
    originator: group.originator.id,
    participants: participantsOf(group.roster),
    group_kind: "normal",
    group_strategy: group.strategy,
  };
}

/** The group in the path, if the caller is its originator or its driver. */
function ledGroup(exchange: Exchange, { groups }: State): Group {
  const caller = exchange.bot();
  const group = groups.get(exchange.param("id"));
  requireLead(group, caller.id);
  return group;
}

function create(exchange: Exchange, { groups }: State): object {
  const { id, driver, roster } = groups.create(exchange.bot(), exchange.body(newGroup));
  return { id, driver_bot: driver.id, participants: roster.map(({ bot }) => bot.id) };
}

function show(exchange: Exchange, { groups }: State): object {
  const caller = exchange.bot();
  const group = groups.get(exchange.param("id"));
  if (caller !== group.originator) requireMember(group.roster, caller.id);
  return detailOf(group);
}

function listJoined(exchange: Exchange, { groups }: State): object {
  const bot = exchange.ownBot();
  const { offset, limit } = exchange.query(pageQuery);
  const joined = groups.joinedBy(bot.id);
  const items = joined.slice(offset, offset + limit).map(({ id, label, driver, roster }) => ({
    group_id: id,
    label,
    coordinator_bot: driver.id,
    participants: participantsOf(roster),
  }));
  return { bot_uuid: bot.id, items, total: joined.length, offset, limit };
}

async function remove(exchange: Exchange, state: State): Promise<object> {
  const group = ledGroup(exchange, state);
  state.groups.remove(group);
  const conversations = [...group.sessions.values()].map(({ conversation }) => conversation);
  for (const run of state.runs.unfinished()) {
    if (run.kind !== "direct" && conversations.includes(run.conversation)) await abortRun(state, run);
  }
  return { deleted: true, id: group.id };
}

function addMember(exchange: Exchange, state: State): object {
  const group = ledGroup(exchange, state);
  state.groups.admit(group, exchange.bot().id, exchange.body(newMember));
  return detailOf(group);
}

function setPolicy(exchange: Exchange, state: State): object {
  const group = ledGroup(exchange, state);
  state.groups.setPolicy(group, exchange.body(routingPolicy));
  return { id: group.id, routing_policy: group.policy };
}

function setMode(exchange: Exchange, { groups }: State): object {
  const caller = exchange.bot();
  const group = groups.get(exchange.param("id"));
  const actor = exchange.param("actor");
  if (actor !== caller.id) requireLead(group, caller.id);
  const member = memberOf(group.roster, actor);
  if (!member) throw notFound(`${actor} is not a member of this group`);
  member.muted = exchange.body(modeBody).mode === "muted";
  return detailOf(group);
}

export const GROUP_ROUTES: Route[] = [
  route("post", "/groups", create),
  route("get", "/groups/:id", show),
  route("delete", "/groups/:id", remove),
  route("get", "/bots/:id/groups", listJoined),
  route("post", "/groups/:id/members", addMember),
  route("put", "/groups/:id/routing-policy", setPolicy),
  route("put", "/groups/:id/participants/:actor/mode", setMode),
];
