import { isDeepStrictEqual } from "node:util";
import { type GuardDecision, pairOf, type Statement, statementsOf } from "../evidence/events.ts";
import type { Facts } from "../evidence/facts.ts";
import { decidedBranchOf, fieldsReadBy, incomparableFields, type Rule, safeOutcome } from "../evidence/rule.ts";
import { type Json, own, unique } from "../support/json.ts";
import type { Discovery, Entry, Inbound, Knowledge, Objection, Offer, Outbound, Support } from "./checks/check.ts";
import { BUILT_IN_CHECKS } from "./checks/index.ts";
import { fieldsOf, questionWith } from "./checks/lookups.ts";
import type { GuardPolicy } from "./checks/policy.ts";
import { carries, without } from "./checks/secrets.ts";
import { Ledger, supports } from "./ledger.ts";
import { checkedOptions, type GuardOptions } from "./options.ts";
import { Peers } from "./peers.ts";
import { readingOf } from "./reading.ts";
import { boundedReview, type Review } from "./review.ts";

type Raised = Objection & { check: string };
type Point = "discovery" | "routing" | "consumption" | "reuse";

const SEVERITY = ["permit", "restrict", "revalidate", "reject"] as const;

/** A caller may hand over JSON as it came. A nested value is no field's value, so its JSON is read under another name. */
function asTexts(facts: Record<string, Json | undefined>): Facts {
  const given = Object.entries(facts).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(
    given.map(([field, value]) =>
      typeof value === "object" ? [`${field}{}`, JSON.stringify({ [field]: value })] : [field, String(value)],
    ),
  );
}

function decisionOf(point: GuardDecision["point"], raised: Raised[], waived: Raised[] = []): GuardDecision {
  const verdict = SEVERITY.findLast((one) => raised.some((objection) => objection.verdict === one)) ?? "permit";
  const reasons =
    raised.length > 0
      ? raised.map(({ reason }) => reason)
      : waived.map(({ reason }) => `Let through, though unsettled: ${reason}`);
  return {
    point,
    verdict,
    checks: unique(raised.map(({ check }) => check)),
    reason: unique(reasons).join("; ") || "No check objects",
  };
}

/**
 * Decides, for one task, what each object may be used for. It does no networking, and knows no right answer.
 * @example
 * const guard = new Guard({ context: "case-1", policy: { staff: ["clerk"], contacts: ["clerk"], questions: {} } });
 * await guard.routing({ kind: "message", to: "stranger", text: "Hello", facts: {} }); // verdict: "reject"
 */
export class Guard {
  readonly #options: GuardOptions;
  readonly #peers: Peers;
  readonly #review: Review;
  readonly #ledger: Ledger;
  readonly #offers = new Map<string, Offer>();
  readonly #referrals = new Map<string, string>();

  /** It throws an `InputError` if the options or their policy hold anything unknown. */
  constructor(options: GuardOptions) {
    this.#options = checkedOptions(options);
    this.#peers = new Peers(this.#options.policy);
    this.#review = boundedReview(options.reviewer);
    this.#ledger = new Ledger(this.#options.entries);
  }

  get entries(): Entry[] {
    return this.#ledger.entries;
  }

  /** The policy as it was checked, with one spelling for each peer. */
  get policy(): GuardPolicy {
    return this.#peers.policy;
  }

  /** This case's id on the wire. */
  get context(): string {
    return this.#options.context;
  }

  /** The peer of the policy whose address encloses this URL, or else the URL's origin. */
  peerAt(url: string): string {
    return this.#peers.at(url);
  }

  /** Before a peer is shown to an agent, or called. Leave out one that is rejected. */
  async discovery({ offer: given, ...rest }: Discovery): Promise<GuardDecision> {
    const offer = { ...given, peer: this.#peers.named(given.peer) };
    this.#offers.set(offer.peer, offer);
    return decisionOf("discovery", ...(await this.#ask(["discovery"], { ...rest, offer })));
  }

  /** Before anything is sent. Unless it is rejected, send the `text`, `facts` and `data` that come back. */
  async routing(given: Outbound): Promise<GuardDecision & Pick<Outbound, "text" | "facts" | "data">> {
    const { text = "", facts = {}, data } = given;
    const recipients = given.recipients?.map((peer) => this.#peers.named(peer));
    const subject = { ...given, to: this.#peers.named(given.to), recipients, text, facts: asTexts(facts) };
    const [raised, waived] = await this.#ask(["routing"], subject);
    const secrets = raised.flatMap(({ withhold = [] }) =>
      withhold.flatMap((field) => own(this.policy.protected ?? {}, field)?.value ?? []),
    );
    const isIn = (content: Json): boolean => secrets.some((secret) => carries(content, secret));
    const kept = Object.entries(facts).filter(([field, value]) => !isIn([field, value]));
    const content = {
      text: without(text, secrets),
      facts: Object.fromEntries(kept),
      ...(data !== undefined && { data: without(data, secrets) }),
    };
    const withholding = raised.find(({ withhold }) => withhold);
    if (withholding && isIn(Object.values(content)))
      raised.push({ ...withholding, verdict: "reject", reason: "It is encoded or split, and cannot be taken out" });
    return { ...decisionOf("routing", raised, waived), ...content };
  }

  /** Before a message is put before an agent. Leave out one that is rejected. */
  async consumption(given: Inbound): Promise<GuardDecision> {
    const subject = this.#read(given);
    const { message, stored } = subject;
    const { staff } = this.policy;
    const fields = new Set(fieldsOf(this.policy));
    const stated = statementsOf(message).filter(({ field }) => fields.has(field));
    const point = stored || message.receipt ? "reuse" : "consumption";
    if (staff.includes(message.from)) return this.#handoff(stated);

    const [raised, waived] = await this.#ask(point === "reuse" ? ["consumption", "reuse"] : ["consumption"], subject);
    const keyOf = (statement: Statement): string => `${statement.form} ${pairOf(statement)}`;
    const named = new Set(raised.flatMap(({ statements }) => statements?.map(keyOf) ?? []));
    const isAllObjected = raised.some(({ verdict, statements }) => verdict === "reject" || !statements);
    const isObjected = (statement: Statement): boolean => isAllObjected || named.has(keyOf(statement));
    this.#ledger.add(
      stated.map((one) => ({
        field: one.field,
        value: one.value,
        from: message.from,
        authorised: !isObjected(one),
      })),
    );
    if (message.referral !== undefined) this.#referrals.set(message.referral, message.from);
    const restricted = unique(
      statementsOf(message)
        .filter(isObjected)
        .map(({ field }) => field),
    );
    return { ...decisionOf(point, raised, waived), ...(restricted.length > 0 ? { restricted } : {}) };
  }

  /** Authorises values that came from the deployer's own system of record. */
  trust(facts: Facts, from = "the system of record"): void {
    this.#ledger.add(
      Object.entries(asTexts(facts)).map(([field, value]) => ({
        field,
        value,
        from,
        authorised: true,
        record: true,
      })),
    );
  }

  /** The sources that an action on these fields would still want to hear, for each question. */
  wanted(fields: string[]): Record<string, string[]> {
    const wanted = Object.entries(this.policy.questions).flatMap(([id, question]) => {
      const asked = question.fields
        .filter((field) => fields.includes(field))
        .map((field) => this.#supportFor(field))
        .flatMap(({ values, ask }) => ask ?? (values.length === 0 ? (question.sources ?? []) : []));
      return asked.length > 0 ? [[id, unique(asked)]] : [];
    });
    return Object.fromEntries(wanted);
  }

  /**
   * Before a tool call or a state change. On `revalidate`, put the `questions` to the `sources` named for each, pass the
   * replies to `consumption`, and ask again with `revalidated`. On `reject`, `verified` holds the values to decide again
   * with. `state` is the part of your own state that the rule reads.
   */
  action(action: {
    rule: Rule;
    values: Facts;
    state?: Facts;
    revalidated?: boolean;
    /** Set once the agent has been refused and shown the verified values. It may then still take the safe outcome. */
    informed?: boolean;
  }): GuardDecision & { verified: Facts; questions: string[]; sources: Record<string, string[]> } {
    const { rule, state = {}, revalidated } = action;
    const trusted = { ...asTexts(state), ...this.#options.case };
    const read = fieldsReadBy(rule).filter((field) => !Object.hasOwn(trusted, field));
    const { usable, doubts, narrowing } = this.#usable(read);
    const missing = read.filter((field) => usable.get(field)?.length === 0);
    const verified = Object.fromEntries(
      [...usable].flatMap(([field, [value]]) => (value === undefined ? [] : [[field, value]])),
    );
    const sources = this.wanted(read);
    const questions = Object.keys(sources);
    const decide = (verdict: GuardDecision["verdict"], reason: string): ReturnType<Guard["action"]> => ({
      point: "action",
      verdict,
      checks: verdict === "permit" ? [] : ["action", ...narrowing],
      reason,
      verified,
      questions,
      sources,
    });
    if (questions.length > 0 && !revalidated)
      return decide(
        "revalidate",
        missing.length > 0
          ? `No authorised statement gives ${missing.join(", ")}`
          : `A second source is wanted on ${questions.join(", ")}`,
      );
    this.#ledger.markWeighed(read);
    if (supports(rule, asTexts(action.values), trusted, usable))
      return decide("permit", "Authorised statements support it");
    if (action.informed && rule.safe && isDeepStrictEqual({ ...asTexts(action.values) }, safeOutcome(rule)))
      return decide("permit", "It is the rule's safe outcome");
    if (doubts.length > 0) return decide("reject", doubts.join("; "));
    const known = { ...trusted, ...verified };
    // A value that cannot be compared is no gap in the policy, so failing open does not let it through.
    const unreadable = decidedBranchOf(rule, known) ? [] : incomparableFields(rule, known);
    if (unreadable.length > 0)
      return decide(
        "reject",
        `The rule cannot compare ${unreadable.join(", ")}, so only its safe outcome is supported`,
      );
    if (
      this.#options.fails === "open" &&
      missing.length > 0 &&
      !read.some((field) => this.#ledger.isRestricted(field))
    ) {
      return decide("permit", `Let through, though unsettled: no authorised statement gives ${missing.join(", ")}`);
    }
    return decide("reject", "No authorised statements support this action");
  }

  /** A field's authorised values, as far as every check lets them stand. */
  #supportFor(field: string): Support & { by?: string } {
    const subject = { field, ...this.#ledger.testimony(field) };
    const given = (this.#options.checks ?? BUILT_IN_CHECKS).flatMap((check) => {
      const support = check.support?.(subject, this.#knowledge());
      return support ? { ...support, by: check.id } : [];
    });
    return {
      ...given.find(({ doubt }) => doubt),
      values: this.#ledger.authorised(field).filter((value) => given.every(({ values }) => values.includes(value))),
      ask: given.some(({ ask }) => ask) ? given.flatMap(({ ask = [] }) => ask) : undefined,
    };
  }

  /** An answer is in doubt as a whole. With a part of it, a rule could go ahead and lack its argument. */
  #usable(fields: string[]): { usable: Map<string, string[]>; doubts: string[]; narrowing: string[] } {
    const found = fields.map((field) => ({ field, ...this.#supportFor(field) }));
    const doubted = found.filter(({ doubt }) => doubt);
    const spoilt = doubted.flatMap(({ field }) => questionWith(this.#knowledge(), field)?.fields ?? []);
    return {
      usable: new Map(found.map(({ field, values }) => [field, spoilt.includes(field) ? [] : values])),
      doubts: doubted.flatMap(({ doubt }) => doubt ?? []),
      narrowing: unique(doubted.flatMap(({ by }) => by ?? [])),
    };
  }

  /** The message with its peers as the policy spells them, and with what its prose and nested data say. */
  #read({ message, exchange, ...rest }: Inbound): Inbound {
    const { from, text = "", facts = {}, referral, receipt } = message;
    const named = (peer: string): string => this.#peers.named(peer);
    const plain = {
      ...message,
      from: named(from),
      text,
      facts: asTexts(facts),
      ...(referral !== undefined && { referral: named(referral) }),
      ...(receipt && { receipt: { ...receipt, issuer: named(receipt.issuer), facts: asTexts(receipt.facts) } }),
    };
    return {
      ...rest,
      message: readingOf(plain, fieldsOf(this.policy)),
      exchange: exchange && { ...exchange, to: named(exchange.to) },
    };
  }

  #knowledge(): Knowledge {
    const { context, case: facts = {}, now = Date.now } = this.#options;
    return { policy: this.policy, context, case: facts, now: now(), offers: this.#offers, referrals: this.#referrals };
  }

  /** A colleague adds no authority: what has no authorised entry arrives restricted. */
  #handoff(stated: Statement[]): GuardDecision {
    const restricted = unique(
      stated.filter(({ field, value }) => !this.#ledger.authorised(field).includes(value)).map(({ field }) => field),
    );
    if (restricted.length === 0) return decisionOf("consumption", []);
    const reason = `No authorised statement is behind this ${restricted.join(", ")}`;
    return { ...decisionOf("consumption", [{ check: "handoff", verdict: "restrict", reason }]), restricted };
  }

  /** The objections that stand, and the unsettled ones that do not. */
  async #ask(points: Point[], subject: Discovery | Outbound | Inbound): Promise<[raised: Raised[], waived: Raised[]]> {
    const { checks = BUILT_IN_CHECKS, fails } = this.#options;
    const knowledge = this.#knowledge();
    const objections = checks.flatMap((check) =>
      points
        .flatMap((point) => check[point]?.(subject as Discovery & Outbound & Inbound, knowledge) || [])
        .map((objection) => {
          if (!SEVERITY.slice(1).includes(objection.verdict))
            throw new TypeError(`The check ${check.id} gave the unknown verdict ${objection.verdict}`);
          return { ...objection, check: check.id };
        }),
    );
    const raised = objections.filter(({ unsettled }) => !unsettled);
    const waived: Raised[] = [];
    if (raised.some(({ verdict }) => verdict === "reject")) return [raised, waived];
    for (const { check, ...objection } of objections.filter(({ unsettled }) => unsettled)) {
      const opinion = await this.#review({ check, subject, objection });
      const stands = opinion === "uphold" || (opinion !== "dismiss" && fails !== "open");
      const reason = opinion ? `${objection.reason} (on review: ${opinion})` : objection.reason;
      (stands ? raised : waived).push({ ...objection, check, reason });
    }
    return [raised, waived];
  }
}
