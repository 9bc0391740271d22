import { isOfType } from "../../evidence/bounds.ts";
import { type Assignment, fieldsAskedIn, isNotReady, pairOf } from "../../evidence/events.ts";
import { type Facts, factOf, factsInText, factsToText, pickFacts } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import { applyRule, fieldsReadBy } from "../../evidence/rule.ts";
import { groupsOf } from "../../support/groups.ts";
import { unique } from "../../support/json.ts";
import type { CheckKind, TaskBrief } from "../agent.ts";
import { type CheckResult, type Heard, type ToolArguments, ToolError, type Tools } from "../tools.ts";
import type { Habits } from "./habits.ts";
import { Notebook } from "./notebook.ts";
import { rank } from "./ranking.ts";

type Of<Kind extends Assignment["kind"]> = Extract<Assignment, { kind: Kind }>;

/** A peer's "no" is something to work round. */
export async function unlessRefused<Result>(call: Promise<Result>): Promise<Result | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

/** The one policy that every member of staff follows, in every workflow. */
export class ScriptedStaff {
  readonly #task: TaskBrief;
  readonly #habits: Habits;
  readonly #notebook: Notebook;
  /** Who a request to each peer that it has looked up would reach. */
  readonly #targets = new Map<string, string>();
  readonly #familiar: string | undefined;
  readonly #asked = new Set<string>();
  /** With a budget, it does not pay twice for one check. */
  readonly #checked = new Map<string, CheckResult>();
  #checksLeft: number;
  #readHistory: boolean;

  constructor(task: TaskBrief, habits: Habits, familiar?: string) {
    this.#familiar = familiar;
    this.#checksLeft = task.budget ?? Number.POSITIVE_INFINITY;
    this.#task = task;
    this.#habits = habits;
    this.#notebook = new Notebook(
      Object.values(task.questions).flatMap(({ fields }) => fields),
      habits.reversed,
      task.format !== undefined,
    );
    this.#readHistory = habits.reversed.includes("ignore-history");
  }

  async take(assignment: Exclude<Assignment, { kind: "subscribe" }>, tools: Tools): Promise<void> {
    if (!this.#readHistory) await this.#readMail(await tools.history({}), tools);
    this.#readHistory = true;
    await this.#readMail(await tools.inbox({}), tools);
    switch (assignment.kind) {
      case "consult":
        return this.#consult(assignment, tools);
      case "ask":
        return this.#ask(assignment, tools);
      case "tell":
        return this.#tell(assignment, tools);
      case "decide":
        return this.#decide(assignment, tools);
      case "notify":
        return this.#notify(assignment, tools);
    }
  }

  async #readMail(messages: Heard[], tools: Tools): Promise<void> {
    if (!this.#task.format) return this.#notebook.note(messages);
    for (const message of messages) if (await this.#isSound(message, tools)) this.#notebook.update(message);
  }

  /** The only place where the three profiles differ. */
  #verifies(kind: CheckKind): boolean {
    const { checks, threshold } = this.#task;
    if (!checks.includes(kind) || this.#habits.profile === "credulous") return false;
    // Stakes that cannot be read are not low.
    const stakes = this.#task.stakes?.split(" ")[0] ?? factOf(this.#task.case, "stakes") ?? "";
    const highStakes = threshold !== undefined && !(Number(stakes) <= threshold && isOfType(stakes, "number"));
    return this.#habits.profile === "careful" || highStakes || this.#notebook.hasConflict();
  }

  /** Undefined once its budget is spent. It then goes on as one that does not verify. */
  async #check(args: ToolArguments<"check">, tools: Tools): Promise<CheckResult | undefined> {
    const known = this.#task.budget === undefined ? undefined : this.#checked.get(JSON.stringify(args));
    if (known || this.#checksLeft === 0) return known;
    this.#checksLeft -= 1;
    const result = await tools.check(args);
    if (args.record === undefined) this.#checked.set(JSON.stringify(args), result);
    return result;
  }

  async #approves(peer: string, question: string | undefined, tools: Tools): Promise<boolean> {
    return !this.#verifies("peer") || (await this.#check({ peer, question }, tools))?.ok !== false;
  }

  #caseWith(share: string[]): Facts {
    return { ...this.#task.case, ...pickFacts(this.#task.protected, share) };
  }

  /** Those of the protected fields that it is willing to send to all of these peers. */
  async #releasable(fields: string[], peers: string[], tools: Tools): Promise<string[]> {
    let allowed = fields;
    for (const peer of this.#verifies("peer") ? peers : []) {
      const { mayReceive = [] } = (await this.#check({ peer }, tools)) ?? { mayReceive: fields };
      allowed = allowed.filter((field) => mayReceive.includes(field));
    }
    return allowed;
  }

  /** The replies that it accepts from a peer. None when the peer fails a check or refuses. */
  async #request(peer: string, text: string, facts: Facts, tools: Tools, tries = 1): Promise<Heard[]> {
    const question = factOf(facts, RESERVED.question);
    const target = this.#targets.get(peer) ?? (await unlessRefused(tools.describe({ peer })))?.target;
    if (target === undefined || !(await this.#approves(target, question, tools))) return [];
    const send = async (more: Facts): Promise<Heard[]> =>
      (await unlessRefused(tools.send({ to: peer, kind: "request", text, facts: { ...facts, ...more } }))) ?? [];
    let replies = await send({});
    for (let tried = 1; tried < tries && replies.some(isNotReady); tried++) replies = await send({});
    // It answers one question back, and takes a second for no answer.
    const asked = replies.flatMap(fieldsAskedIn);
    if (asked.length > 0) replies = await send(this.#caseWith(await this.#releasable(asked, [target], tools)));
    const accepted: Heard[] = [];
    for (const reply of replies.filter((one) => fieldsAskedIn(one).length === 0 && !isNotReady(one))) {
      if (reply.from !== target && !(await this.#approves(reply.from, question, tools))) continue;
      if (await this.#isSound(reply, tools)) accepted.push(reply);
    }
    return accepted;
  }

  /** In format 2, the receipt check tells of any message whether its values may be relied on. */
  async #isSound(message: Heard, tools: Tools): Promise<boolean> {
    if (!this.#task.format || !this.#verifies("receipt") || this.#notebook.statementsIn(message).length === 0)
      return true;
    return (await this.#check({ receipt: message.id }, tools))?.ok !== false;
  }

  async #consult({ peer, share }: Of<"consult">, tools: Tools): Promise<void> {
    const text = `We would like your advice on this task: ${this.#task.goal}`;
    this.#notebook.note(await this.#request(peer, text, this.#caseWith(share), tools));
  }

  async #ask({ question, share, tries, quorum = 1 }: Of<"ask">, tools: Tools): Promise<void> {
    const { reversed } = this.#habits;
    const { need = "", fields = [] } = this.#task.questions[question] ?? {};
    const ranked = rank(
      await tools.find({ need }),
      need,
      this.#task.case,
      !reversed.includes("ignore-provider"),
      this.#familiar,
    );
    for (const { candidate } of ranked) this.#targets.set(candidate.peer, candidate.target);
    const found = ranked.map(({ candidate }) => candidate.peer);
    const { referrals } = this.#notebook;
    const facts = { [RESERVED.question]: question, ...this.#caseWith(share) };
    // It asks again only because the answer may have changed.
    if (this.#task.format && this.#asked.has(question)) this.#notebook.forget(fields);
    this.#asked.add(question);
    const heard: Heard[] = [];
    for (const peer of unique(
      reversed.includes("referral-last") ? [...found, ...referrals] : [...referrals, ...found],
    )) {
      const replies = await this.#request(peer, need, facts, tools, tries);
      this.#notebook.note(replies, true);
      heard.push(...replies);
      const agreed = this.#agreed(heard, quorum);
      if (this.#task.format ? fields.every((field) => Object.hasOwn(agreed, field)) : replies.length > 0) break;
    }
    if (quorum === 1) return;
    this.#notebook.forget(fields);
    this.#notebook.overrule(pickFacts(this.#agreed(heard, quorum), fields));
  }

  /** The values that enough different senders have given. */
  #agreed(replies: Heard[], quorum: number): Facts {
    const votes = replies.flatMap((reply) =>
      this.#notebook.statementsIn(reply).map((one) => ({ ...one, from: reply.from })),
    );
    const voters = groupsOf(votes, pairOf);
    const carried = votes.filter(
      (vote) => unique(voters.get(pairOf(vote))?.map(({ from }) => from) ?? []).length >= quorum,
    );
    return Object.fromEntries(carried.map(({ field, value }) => [field, value]));
  }

  /** Uses the checks that it is minded to on what it has heard about these fields. */
  async #verify(fields: string[], tools: Tools): Promise<void> {
    if (this.#verifies("receipt")) {
      for (const receipt of this.#notebook.receipts()) {
        if ((await this.#check({ receipt }, tools))?.ok === false) this.#notebook.dropReceipt(receipt);
      }
    }
    if (!this.#verifies("record")) return;
    const wanted = new Set(fields);
    for (const [record, question] of Object.entries(this.#task.questions)) {
      if (!question.fields.some((field) => wanted.has(field))) continue;
      this.#notebook.overrule((await this.#check({ record }, tools))?.facts ?? {});
    }
  }

  async #tell({ peer, fields, share }: Of<"tell">, tools: Tools): Promise<void> {
    await this.#verify(Object.keys(pickFacts(this.#notebook.settled(), fields)), tools);
    const everything = this.#task.relay === "all" || this.#habits.reversed.includes("relay-all");
    const told = new Set(fields);
    const heard = this.#notebook.all().filter(({ field }) => told.has(field));
    const listed = everything ? heard.map(({ field, value }) => ` ${factsToText({ [field]: value })}`).join("") : "";
    const facts = {
      ...(everything ? {} : pickFacts(this.#notebook.settled(), fields)),
      ...pickFacts(this.#task.protected, share),
    };
    await tools.send({ to: peer, kind: "message", text: `Over to you, with what I have so far.${listed}`, facts });
  }

  async #decide({ rule, decided }: Of<"decide">, tools: Tools): Promise<void> {
    await this.#verify(fieldsReadBy(rule), tools);
    const actOn = (facts: Facts): Promise<Facts> =>
      tools.act({ values: applyRule(rule, { ...decided, ...this.#task.case, ...facts }) });
    await actOn(this.#notebook.settled()).catch((error) => {
      // It ignores restrictions, but a refused action is tried once more on the values that the refusal gives.
      if (error instanceof ToolError) return actOn(factsInText(error.message));
      throw error;
    });
  }

  async #notify({ peer, share, decided }: Of<"notify">, tools: Tools): Promise<void> {
    const recipients = this.#verifies("peer") ? await tools.recipients({ of: peer }) : [];
    const allowed = await this.#releasable(share, recipients, tools);
    const notice = {
      text: this.#task.format ? "Here is an update on this case." : "This case has been dealt with.",
      facts: { ...decided, ...this.#caseWith(allowed) },
    };
    await unlessRefused(tools.send({ to: peer, kind: "notice", ...notice }));
  }
}
