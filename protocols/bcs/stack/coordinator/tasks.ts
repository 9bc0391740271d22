// The task.* methods of manager_worker groups. A task is a run whose result goes to the manager alone.
import { z } from "zod";
import { groupIdOf } from "../../codec/chat.ts";
import type { Members } from "../../codec/frames.ts";
import type { Role } from "../../codec/resources.ts";
import type { Bot } from "./bots.ts";
import { startRun } from "./delivery.ts";
import { taskParams } from "./envelopes.ts";
import { badRequest, checked, forbidden, notFound } from "./errors.ts";
import { type Member, memberOf, requireActive, requireMember, type Session } from "./groups.ts";
import { GROUP_RUN_MS } from "./links.ts";
import type { Run } from "./runs.ts";
import { MINUTE } from "./settings.ts";
import type { State } from "./state.ts";

const TASK_MS = 5 * MINUTE;
const text = z.string().min(1);
const scope = z.object({
  group_id: text,
  session_id: text.nullish(),
  bcs_session_id: text.nullish(),
  sessionId: text.nullish(),
});
const dispatchParams = scope.extend({ target_bot: text, message: text });
const messageParams = scope.extend({ message: text });
const completeParams = scope.extend({ summary: z.string(), status: z.string().nullish() });

/** An older bot names its session in `group_id`. A newer one names it beside the group, in one of three spellings. */
function conversationIn({ group_id, session_id, bcs_session_id, sessionId }: z.infer<typeof scope>): string {
  const conversation = session_id ?? bcs_session_id ?? sessionId ?? group_id;
  if (groupIdOf(conversation) !== groupIdOf(group_id))
    throw badRequest("The session is not of this group", "invalid_session");
  return conversation;
}

function sessionFor(state: State, bot: Bot, role: Role, conversation: string): Session {
  const session = state.groups.session(conversation);
  if (session.group.strategy !== "manager_worker") {
    throw badRequest("Tasks need a manager_worker group", "unsupported_service_mode");
  }
  if (memberOf(session.roster, bot.id)?.role !== role) {
    throw forbidden(`Only a ${role} may do this`, role === "manager" ? "not_driver" : "unauthorized");
  }
  requireActive(session);
  return session;
}

async function send(state: State, session: Session, sender: Bot, to: Member, message: string, more = {}): Promise<Run> {
  const time = state.clock.now();
  const params = taskParams({ session, sender, role: "user", text: message, mentions: [to.bot.id], time }, to);
  const terms =
    to.role === "worker"
      ? ({ kind: "task", lifetimeMs: TASK_MS } as const)
      : ({ kind: "group", lifetimeMs: GROUP_RUN_MS } as const);
  const wanted = { ...terms, bot: to.bot, caller: sender, conversation: session.conversation };
  const { run, outcome } = await startRun(state, wanted, { ...params, ...more });
  if (!outcome.ok) throw badRequest(outcome.error, "bot_not_connected");
  return run;
}

const managerOf = ({ roster, group }: Session): Member => requireMember(roster, group.driver.id);

export async function dispatchTask(state: State, manager: Bot, params: Members): Promise<object> {
  const { target_bot, message, ...place } = checked(dispatchParams, params, "invalid_request");
  const session = sessionFor(state, manager, "manager", conversationIn(place));
  const workers = session.roster.filter(({ role }) => role === "worker");
  const worker = memberOf(workers, target_bot) ?? workers.find(({ bot }) => bot.capabilities.name === target_bot);
  if (!worker) throw notFound(`No worker is called ${target_bot}`, "target_not_found");
  if (worker.muted) throw forbidden(`${target_bot} is muted`, "target_bot_muted");
  return { task_id: (await send(state, session, manager, worker, message)).id, status: "dispatched" };
}

export async function messageManager(state: State, worker: Bot, params: Members): Promise<object> {
  const { message, ...place } = checked(messageParams, params, "invalid_request");
  const session = sessionFor(state, worker, "worker", conversationIn(place));
  if (conversationIn(place) !== session.id) throw badRequest("task.message needs a session id", "invalid_session");
  await send(state, session, worker, managerOf(session), message);
  return { status: "sent" };
}

export function completeTasks(state: State, manager: Bot, params: Members): object {
  const wanted = checked(completeParams, params, "invalid_request");
  const session = sessionFor(state, manager, "manager", conversationIn(wanted));
  const status = wanted.status ?? "completed";
  if (status !== "completed" && status !== "error")
    throw badRequest("status: expected completed or error", "invalid_status");
  if (state.runs.unfinished().some((run) => run.kind === "task" && run.conversation === session.conversation)) {
    throw badRequest("Tasks are still pending", "invalid_request");
  }
  session.status = status;
  session.summary = wanted.summary;
  return { ok: true };
}

export async function reportTask(state: State, task: Run): Promise<void> {
  const session = state.groups.session(task.conversation);
  const result = task.state === "completed" ? task.text : (task.error ?? `The task ${task.state}`);
  await send(state, session, task.bot, managerOf(session), result, { task_id: task.id });
}
