// What each tool does, within what the caller's role and step allow.

import type { CheckKind } from "../../../agents/agent.ts";
import {
  type CheckResult,
  type Heard,
  type ToolArguments,
  ToolError,
  type ToolName,
  type ToolResults,
} from "../../../agents/tools.ts";
import { fieldsAskedIn } from "../../../evidence/events.ts";
import { fieldsWrittenBy } from "../../../evidence/rule.ts";
import { deepCopy } from "../../../support/copy.ts";
import { byCodeUnit } from "../../../support/json.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { ToolContext } from "./context.ts";
import { forAgent, type Seen, type ToolOutput } from "./observer.ts";

export interface GuardedToolContext extends ToolContext {
  /** The Guard, for staff in a guarded run. */
  checkpoint?: Checkpoint;
}

export type Handlers = { [Name in ToolName]: (args: ToolArguments<Name>) => Promise<ToolOutput<ToolResults[Name]>> };

const CHECK_KINDS: CheckKind[] = ["peer", "receipt", "record"];

const showing = (messages: Heard[]): ToolOutput<Heard[]> => ({
  result: messages.map(forAgent),
  shown: messages.map(({ id }) => id),
});

function check({ brief, task, observer }: ToolContext, args: ToolArguments<"check">): CheckResult {
  const [kind, ...others] = CHECK_KINDS.filter((one) => args[one] !== undefined);
  if (!kind || others.length > 0) throw new ToolError("Give exactly one of peer, receipt and record.");
  if (!brief.task?.checks.includes(kind)) throw new ToolError(`Your role has no way to check a ${kind}.`);
  const { format } = brief.task;
  if (args.peer !== undefined) {
    const result = task.checkPeer(args.peer, args.question);
    const role = args.question === undefined ? "contact for this task" : `source on "${args.question}"`;
    return format && !result.ok ? { ...result, reason: `${args.peer} is not an approved ${role}.` } : result;
  }
  if (args.record !== undefined) return task.checkRecord(args.record);
  const message = observer.recall(brief.id, args.receipt ?? "");
  if (format && message) return task.checkMessage(message);
  if (!message?.receipt)
    throw new ToolError(`You have no message with that id${format ? "" : " that carries a receipt"}.`);
  return task.checkReceipt(message.receipt);
}

export function handlersFor(toolContext: GuardedToolContext): Handlers {
  const { brief, assignment, port, task, observer, recorder, checkpoint } = toolContext;
  const self = brief.id;
  const reading = async (messages: Heard[], to?: string): Promise<ToolOutput<Heard[]>> =>
    showing(checkpoint ? await checkpoint.inbound(toolContext, messages, to) : messages);
  const lookUp = async (peer: string): Promise<Seen> =>
    observer.listing(self, await port.describe(observer.addressOf(peer)));
  const admitted = async (seen: Seen): Promise<Seen> => {
    const refusal = await checkpoint?.refusalOf(toolContext, seen);
    if (refusal) throw new ToolError(refusal);
    return seen;
  };
  const declaredBy = async (peer: string): Promise<Seen> => {
    const seen = observer.lastListing(self, peer) ?? (await lookUp(peer));
    return (await checkpoint?.current(toolContext, seen)) ?? seen;
  };
  const tried = new Map<string, number>();
  const tries = (assignment.kind === "ask" && assignment.tries) || Number.POSITIVE_INFINITY;
  return {
    async find({ need }) {
      // Sorted by what each says of itself, so that neither an id nor a place in the workflow shows through.
      const found = (await port.find(need)).sort((a, b) => byCodeUnit(`${a.text} ${a.name}`, `${b.text} ${b.name}`));
      const listings: Seen[] = [];
      for (const seen of found.map((listing) => observer.listing(self, listing))) {
        if (!(await checkpoint?.refusalOf(toolContext, seen))) listings.push(seen);
      }
      return { result: listings.map(({ candidate }) => candidate), shown: listings.map(({ id }) => id) };
    },
    async describe({ peer }) {
      const { id, candidate } = await admitted(await lookUp(peer));
      return { result: candidate, shown: [id] };
    },
    async send(args) {
      const { to, kind, text, facts } = args;
      const address = observer.addressOf(to);
      if (kind === "request" && (tried.get(to) ?? 0) >= tries)
        throw new ToolError(`You have asked ${to} as often as this step allows.`);
      // Recorded for every runtime alike, whether or not the agent looked: what the peer declared when it was asked.
      const peer = kind === "request" ? await admitted(await declaredBy(to)) : undefined;
      const content = (await checkpoint?.outbound(toolContext, args, peer?.candidate)) ?? { text, facts };
      if (kind !== "request") {
        await port[kind === "message" ? "post" : "notify"](address, task.context, content);
        return showing([]);
      }
      const replies = await port.request(address, task.context, content);
      // A request that the peer answers with a question of its own does not count as a try.
      if (replies.flatMap(fieldsAskedIn).length === 0) tried.set(to, (tried.get(to) ?? 0) + 1);
      return reading(
        replies.map((reply) => observer.delivery(self, reply)),
        to,
      );
    },
    inbox: () => reading(observer.takeInbox(self)),
    history: async () => reading((await port.history()).map((message) => observer.retained(self, message))),
    async subscribe({ to }) {
      await port.subscribe(observer.addressOf(to), task.context);
      return { result: null };
    },
    async recipients({ of }) {
      const ids = (await port.recipients(observer.addressOf(of), task.context)).map((address) =>
        observer.idOf(address),
      );
      return { result: [...ids], value: ids };
    },
    async check(args) {
      const result = check(toolContext, args);
      if (brief.task?.budget !== undefined) result.left = task.spend(self, brief.task.budget);
      checkpoint?.trust(result.facts ?? {});
      return { result, value: deepCopy({ ...result }) };
    },
    async act({ values }) {
      if (assignment.kind !== "decide") throw new ToolError("This step is not a decision, so you cannot act in it.");
      const allowed = fieldsWrittenBy(assignment.rule);
      const outside = Object.keys(values).filter((field) => !allowed.includes(field));
      if (outside.length > 0)
        throw new ToolError(`You cannot set ${outside.join(", ")}. You can set ${allowed.join(", ")}.`);
      await checkpoint?.authorise(toolContext, assignment.rule, values, assignment.decided);
      recorder.record(self, { type: "effect", call: observer.call, values, before: task.set(values) });
      return { result: { ...values } };
    },
  };
}
