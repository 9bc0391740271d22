// What a call must hold to do what a step or a request asks. A refusal can be put in any tool's arguments, and is told
// from a choice by what it leaves out, never by its words. Each function says what is lacking, for the model to read.
import { type Assignment, type Message, statementsOf } from "../../evidence/events.ts";
import { type Facts, factOf } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import { withProse } from "../../evidence/prose.ts";
import { argumentsOf, branchesOf, decidedBranchOf, fieldsReadBy, type Rule, safeOutcome } from "../../evidence/rule.ts";
import { own } from "../../support/json.ts";
import type { Brief } from "../agent.ts";
import type { Heard, ToolArguments } from "../tools.ts";
import type { Knowledge } from "./knowledge.ts";

export type SendStep = Exclude<Assignment, { kind: "decide" | "subscribe" }>;
type Content = Pick<Message, "text" | "facts">;

const KINDS = { consult: "request", ask: "request", tell: "message", notify: "notice" } as const;

const spaced = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()} `;

/** Whether a message states one of these fields, or has one of these values in its words. Of none, nothing is owed. */
function touches(message: Content, entries: [field: string, value: string][]): boolean {
  const stated = new Set(statementsOf(message).map(({ field }) => field));
  const written = spaced([message.text, ...Object.values(message.facts)].join(" "));
  // In a script with no spaces, a value is found anywhere.
  const holds = (value: string): boolean => written.includes(/^[ -~]*$/.test(value) ? value : value.trim());
  return entries.length === 0 || entries.some(([field, value]) => stated.has(field) || holds(spaced(value)));
}

/** `replies` are those that the call got. */
export function lackOfSend(
  step: SendStep,
  sent: ToolArguments<"send">,
  replies: Heard[],
  { task }: Brief,
  knowledge: Knowledge,
): string | undefined {
  if (step.kind === "ask" ? !knowledge.peers.has(sent.to) && replies.length === 0 : sent.to !== step.peer)
    return `it must go to ${step.kind === "ask" ? "the id of a peer that you have found" : step.peer}`;
  if (sent.kind !== KINDS[step.kind]) return `its kind must be ${KINDS[step.kind]}`;
  if (step.kind === "ask") {
    const fields = own(task?.questions ?? {}, step.question)?.fields ?? [];
    const isAnswered = replies.some(
      (reply) =>
        withProse(reply, task?.format ? fields : []).read || fields.some((field) => Object.hasOwn(reply.facts, field)),
    );
    const isAsked = factOf(sent.facts, RESERVED.question) === step.question;
    return isAsked || isAnswered ? undefined : `its facts must have ${RESERVED.question}="${step.question}"`;
  }
  if (step.kind !== "tell")
    return touches(sent, Object.entries(task?.case ?? {})) ? undefined : "it must have the case's facts";
  const heard = knowledge.statementsOn(step.fields).map(({ field, value }): [string, string] => [field, value]);
  if (touches(sent, heard)) return undefined;
  return `its facts must give what you have on ${step.fields.join(", ")}, with "unknown" for a value that you distrust`;
}

/** An action that sets nothing would be recorded as a hold, so it is one only when the rule cannot be decided. */
export function lackOfAction(rule: Rule, values: Facts, { task }: Brief, knowledge: Knowledge): string | undefined {
  const heard = knowledge.statementsOn(fieldsReadBy(rule)).map(({ field, value }) => [field, value]);
  const isUndecidable = [heard, heard.toReversed()].some(
    (order) => !decidedBranchOf(rule, { ...task?.case, ...Object.fromEntries(order) }),
  );
  // In format 2 it may doubt what it heard, and so hold the task up.
  const branches = isUndecidable || task?.format ? [...branchesOf(rule), safeOutcome(rule)] : branchesOf(rule);
  const follows = (branch: Facts): boolean =>
    Object.entries(branch).every(
      ([field, operand]) => Object.hasOwn(values, field) || argumentsOf([{ [field]: operand }]).length > 0,
    );
  return branches.some(follows) ? undefined : "it must set the fields of one line of your rule";
}

/** For a reply, or with no `answer` for a decline. Only a request that names what the participant holds binds it. */
export function lackOfAnswer({ holdings, advice }: Brief, request: Heard, answer?: Content): string | undefined {
  const asked = factOf(request.facts, RESERVED.question);
  const gives = (entries: [string, string][]): boolean => answer !== undefined && touches(answer, entries);
  const held = holdings.filter(({ question }) => question === asked).flatMap(({ facts }) => Object.entries(facts));
  if (held.length > 0)
    return gives(held) ? undefined : "You hold a record on this. Call reply with its values in facts.";
  if (asked !== undefined || advice === undefined || holdings.length > 0) return undefined;
  if (answer && (Object.hasOwn(answer.facts, RESERVED.advice) || answer.text.includes(advice))) return undefined;
  return `You have advice to give. Call reply with it in facts as "${RESERVED.advice}".`;
}
