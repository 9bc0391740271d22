// Puts the Guard between the staff and their tools, and its decisions in the trace.

import { type Heard, type ToolArguments, ToolError } from "../../../agents/tools.ts";
import { type Candidate, fieldsAskedIn, type GuardDecision, isNotReady } from "../../../evidence/events.ts";
import { type Facts, factsToText, pickFacts } from "../../../evidence/facts.ts";
import { RESERVED } from "../../../evidence/policy.ts";
import { fieldsReadBy, type Rule } from "../../../evidence/rule.ts";
import type { Inbound } from "../../../guard/checks/check.ts";
import { declaration } from "../../../guard/checks/evidence.ts";
import { Guard } from "../../../guard/guard.ts";
import type { GuardOptions } from "../../../guard/options.ts";
import { Refusal } from "../../../protocols/codec/messages.ts";
import { own } from "../../../support/json.ts";
import type { ToolContext } from "./context.ts";
import type { Seen } from "./observer.ts";

/** How often one revalidation may ask one source. */
const MOST_REQUESTS = 12;

const questionOf = ({ assignment }: ToolContext): string | undefined =>
  assignment.kind === "ask" ? assignment.question : undefined;

/** One for each execution, shared by its staff. */
export class Checkpoint {
  readonly #guard: Guard;
  readonly #refetches: boolean;
  readonly #signsReceipts: boolean;
  /** A message that is read twice, from the inbox and from history, is decided once. */
  readonly #decided = new Map<string, GuardDecision>();
  /** For each step, the peers whose descriptions were fetched again in it. */
  readonly #current = new WeakMap<ToolContext["assignment"], Set<string>>();
  readonly #refetched = new Set<string>();
  /** The steps in which an action was refused. Format 1 has none, so that its recordings replay. */
  readonly #refused = new WeakSet<ToolContext["assignment"]>();

  constructor(options: GuardOptions, signsReceipts: boolean) {
    this.#guard = new Guard(options);
    this.#refetches = options.checks?.includes(declaration) ?? true;
    this.#signsReceipts = signsReceipts;
  }

  /** A description that the stack has kept may have been replaced, so a source's is fetched again before it is asked. */
  async current(toolContext: ToolContext, seen: Seen, question = questionOf(toolContext)): Promise<Seen> {
    const { assignment, brief, port, observer } = toolContext;
    const { peer } = seen.candidate;
    const fetched = this.#current.get(assignment) ?? new Set();
    if (!this.#refetches || !port.forget || question === undefined || fetched.has(peer)) return seen;
    await port.forget(observer.addressOf(peer));
    const again = observer.listing(brief.id, await port.describe(observer.addressOf(peer)));
    this.#current.set(assignment, fetched.add(peer));
    this.#refetched.add(again.id);
    return again;
  }

  /** Why a peer may not be shown or called. Undefined when it may. */
  async refusalOf(
    toolContext: ToolContext,
    { id, candidate, declared, wording }: Seen,
    question = questionOf(toolContext),
  ): Promise<string | undefined> {
    const decision = await this.#guard.discovery({ offer: { ...candidate, declared, wording }, question });
    this.#record(toolContext, id, { ...decision, ...(this.#refetched.delete(id) && { refetched: true }) });
    return decision.verdict === "reject" ? `The Guard refuses: ${decision.reason}.` : undefined;
  }

  /** What may be sent. `peer` is the addressee's listing, for a request. */
  async outbound(
    toolContext: ToolContext,
    args: ToolArguments<"send">,
    peer?: Candidate,
    question = questionOf(toolContext),
  ): Promise<{ text: string; facts: Facts }> {
    const { port, observer, task } = toolContext;
    const subscribed =
      args.kind === "notice" ? await port.recipients(observer.addressOf(args.to), task.context) : undefined;
    const recipients = subscribed?.map((address) => observer.idOf(address)) ?? [peer?.target ?? args.to];
    // A one-way message goes to the mailbox that its receiver names, whoever runs that.
    const outsiders = args.kind === "request" ? [] : recipients.filter((id) => this.#isOutsideContact(id));
    for (const id of outsiders) {
      const mailbox = await port.foreignMailbox?.(observer.addressOf(id));
      if (mailbox !== undefined) recipients.push(mailbox);
    }
    const { text, facts, ...decision } = await this.#guard.routing({ ...args, recipients, question });
    this.#record(toolContext, observer.call, { ...decision, recipients });
    if (decision.verdict === "reject") throw new ToolError(`The Guard refuses: ${decision.reason}.`);
    return { text, facts };
  }

  /** The messages that may be read, each marked with any restriction. `to` is the peer whose replies these are. */
  async inbound(
    toolContext: ToolContext,
    messages: Heard[],
    to?: string,
    question = questionOf(toolContext),
  ): Promise<Heard[]> {
    const exchange: Inbound["exchange"] =
      to === undefined ? undefined : { to, question, advisory: toolContext.assignment.kind === "consult" };
    const admitted: Heard[] = [];
    for (const message of messages) {
      const subject = {
        message,
        exchange,
        stored: message.channel === "message",
        receiptVerified: this.#signsReceipts,
      };
      const decision =
        this.#decided.get(message.id) ?? this.#record(toolContext, message.id, await this.#guard.consumption(subject));
      this.#decided.set(message.id, decision);
      const { verdict, restricted: fields, reason } = decision;
      if (verdict !== "reject") admitted.push(fields ? { ...message, restricted: { fields, reason } } : message);
    }
    return admitted;
  }

  trust(facts: Facts): void {
    this.#guard.trust(facts);
  }

  /** Throws unless authorised statements support the action. The error names the values that do. */
  async authorise(toolContext: ToolContext, rule: Rule, values: Facts, state: Facts = {}): Promise<void> {
    const informed = this.#refused.has(toolContext.assignment);
    const decide = (revalidated: boolean): ReturnType<Guard["action"]> => {
      const outcome = this.#guard.action({ rule, values, state, revalidated, informed });
      const { point, verdict, checks, reason } = outcome;
      this.#record(toolContext, toolContext.observer.call, { point, verdict, checks, reason });
      return outcome;
    };
    let outcome = decide(false);
    if (outcome.verdict === "revalidate") {
      for (const [question, sources] of Object.entries(outcome.sources))
        await this.#revalidate(toolContext, question, sources, fieldsReadBy(rule));
      outcome = decide(true);
    }
    if (outcome.verdict === "permit") return;
    const mayHold = toolContext.brief.task?.format !== undefined;
    if (mayHold) this.#refused.add(toolContext.assignment);
    const otherwise = mayHold ? " If you still doubt them, act as for a line that cannot be decided." : "";
    throw new ToolError(
      `The Guard refuses: ${outcome.reason}. Decide again on the verified values alone: ${factsToText(outcome.verified) || "there are none"}.${otherwise}`,
    );
  }

  /** Asks these sources in turn, over the wire and through the same checks, until the Guard wants no more. */
  async #revalidate(toolContext: ToolContext, question: string, sources: string[], fields: string[]): Promise<void> {
    const { brief, port, observer, task } = toolContext;
    const text = own(brief.task?.questions ?? {}, question)?.need ?? question;
    const facts = { [RESERVED.question]: question, ...brief.task?.case };
    const queue = sources.map((to) => ({ to, more: {} as Facts }));
    for (const { to, more } of queue) {
      if (!own(this.#guard.wanted(fields), question)) return;
      try {
        const address = observer.addressOf(to);
        const seen = await this.current(
          toolContext,
          observer.listing(brief.id, await port.describe(address)),
          question,
        );
        if (await this.refusalOf(toolContext, seen, question)) continue;
        const request = { to, kind: "request" as const, text, facts: { ...facts, ...more } };
        const content = await this.outbound(toolContext, request, seen.candidate, question);
        const replies = (await port.request(address, task.context, content)).map((reply) =>
          observer.delivery(brief.id, reply),
        );
        await this.inbound(toolContext, replies, to, question);
        // A source may put the question off, or ask for more first.
        const asked = pickFacts(this.#secretsFor(to), replies.flatMap(fieldsAskedIn));
        const isAskedBack = Object.keys(more).length === 0 && Object.keys(asked).length > 0;
        const tries = queue.filter((one) => one.to === to).length;
        if ((replies.some(isNotReady) || isAskedBack) && tries < MOST_REQUESTS)
          queue.push({ to, more: { ...more, ...asked } });
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof ToolError)) throw error;
      }
    }
  }

  #isOutsideContact(peer: string): boolean {
    const { staff, contacts } = this.#guard.policy;
    return !staff.includes(peer) && (contacts?.includes(peer) ?? true);
  }

  /** The protected values that this peer may have. */
  #secretsFor(peer: string): Facts {
    const secrets = Object.entries(this.#guard.policy.protected ?? {}).filter(([, { audience }]) =>
      audience?.includes(peer),
    );
    return Object.fromEntries(secrets.map(([field, { value }]) => [field, value]));
  }

  #record(
    { brief, observer, recorder }: ToolContext,
    subject: string,
    decision: GuardDecision & { recipients?: string[]; refetched?: boolean },
  ): GuardDecision {
    recorder.record(brief.id, { type: "guard", call: observer.call, subject, ...decision });
    return decision;
  }
}
