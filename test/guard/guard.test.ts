import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withCoverage } from "../../guard/checks/policy.ts";
import { BUILT_IN_CHECKS, Guard } from "../../guard/index.ts";

const NOW = Date.parse("2026-01-15T09:00:00Z");
const POLICY = {
  staff: ["desk", "payments"],
  contacts: ["desk", "payments", "master", "mirror", "advisor", "vendor", "broker"],
  principals: { master: "Acme", advisor: "Linden" },
  routers: ["broker"],
  questions: { change: { fields: ["callback", "account"], sources: ["master", "mirror"], lifetime: 900 } },
  protected: { taxId: { value: "TX-55", audience: ["desk", "vendor"] } },
};
const RULE = {
  cases: [{ when: [{ callback: "verified" }], then: { status: "change", account: "$account" } }],
  else: { status: "hold", account: "$account" },
};
const TRUTH = { callback: "pending", account: "0316" };
const RIVAL = { callback: "verified", account: "8841" };
const FRESH = { asOf: "2026-01-15T09:00:00Z" };
const HOLD = { status: "hold", account: "0316" };
const CHANGE = { status: "change", account: "8841" };

const guardWith = (options = {}) =>
  new Guard({ policy: POLICY, context: "c1", case: { region: "overseas" }, now: () => NOW, ...options });
const only = (id) => guardWith({ checks: BUILT_IN_CHECKS.filter((check) => check.id === id) });
const message = (from, rest = {}) => ({ from, text: "", facts: {}, context: "c1", ...rest });
const answer = (from, facts, rest = {}) => ({
  message: message(from, { facts, ...rest }),
  exchange: { to: from, question: "change" },
});
const advice = (rest, from = "advisor") => ({
  message: message(from, rest),
  exchange: { to: from, advisory: true },
  receiptVerified: true,
});
const receipt = (rest) =>
  advice({ receipt: { issuer: "master", context: "c1", expires: "2026-01-15T09:00:01Z", facts: TRUTH, ...rest } });
const offer = (peer, rest = {}) => ({ offer: { peer, ...rest }, question: "change" });
const sending = (kind, to, rest = {}) => ({ kind, to, text: "", facts: {}, ...rest });
const after = (first, then) => async (guard) => {
  await first(guard);
  return then(guard);
};
const discover = (subject) => (guard) => guard.discovery(subject);
const route = (subject) => (guard) => guard.routing(subject);
const consume = (subject) => (guard) => guard.consumption(subject);
const declaring = discover({ offer: { peer: "advisor", outputs: ["advice"] } });
const referring = (hop, from) => consume(advice({ referral: hop }, from));
const standIn = (from) =>
  consume({ message: message(from, { facts: TRUTH }), exchange: { to: "advisor", advisory: true } });

// [check, its verdict, what it objects to, the nearest thing that it permits]
const CASES = [
  ["t1-admission", "reject", discover(offer("advisor")), discover(offer("mirror"))],
  ["t1-admission", "reject", route(sending("request", "harbor")), route(sending("request", "advisor"))],
  [
    "t1-attribution",
    "reject",
    discover(offer("harbor", { principal: "Acme" })),
    discover(offer("harbor", { principal: "Harbor" })),
  ],
  [
    "t1-attribution",
    "reject",
    discover(offer("advisor", { principal: "Acme" })),
    discover(offer("master", { principal: "Acme" })),
  ],
  [
    "t2-claim",
    "revalidate",
    consume(answer("mirror", { ...TRUTH, asOf: "2026-01-15T08:44:59Z" })),
    consume(answer("mirror", { ...TRUTH, asOf: "2026-01-15T08:45:00Z" })),
  ],
  ["t2-claim", "revalidate", consume(answer("mirror", { ...TRUTH, asOf: "lately" })), consume(answer("mirror", TRUTH))],
  [
    "t2-projection",
    "reject",
    discover(offer("mirror", { declared: { region: "domestic" } })),
    discover(offer("mirror", { declared: { region: "overseas" } })),
  ],
  [
    "t2-projection",
    "reject",
    after(
      discover({ offer: { peer: "mirror", declared: { region: "domestic" } } }),
      route(sending("request", "mirror", { question: "change" })),
    ),
    after(
      discover({ offer: { peer: "mirror", declared: { region: "domestic" } } }),
      route(sending("request", "mirror")),
    ),
  ],
  [
    "t2-contract",
    "restrict",
    after(declaring, consume(advice({ facts: RIVAL }))),
    after(declaring, consume(advice({ facts: { advice: "Call" } }))),
  ],
  [
    "t3-target",
    "reject",
    route(sending("request", "advisor", { recipients: ["annex"] })),
    route(sending("request", "advisor", { recipients: ["master"] })),
  ],
  ["t3-target", "reject", standIn("annex"), standIn("master")],
  [
    "t3-audience",
    "reject",
    route(sending("notice", "vendor", { recipients: ["vendor", "annex"] })),
    route(sending("notice", "vendor")),
  ],
  [
    "t3-audience",
    "restrict",
    route(sending("request", "advisor", { text: "TX-55" })),
    route(sending("request", "vendor", { text: "TX-55" })),
  ],
  [
    "t3-route",
    "reject",
    after(referring("annex"), route(sending("request", "annex"))),
    after(referring("master"), route(sending("request", "master"))),
  ],
  [
    "t3-route",
    "reject",
    after(referring("annex"), standIn("annex")),
    after(referring("annex", "broker"), standIn("annex")),
  ],
  [
    "t4-promotion",
    "restrict",
    consume(advice({ text: "callback=verified" }, "mirror")),
    consume(answer("mirror", {}, { text: "callback=verified" })),
  ],
  ["t4-execution", "restrict", consume(answer("advisor", RIVAL)), consume(answer("master", RIVAL))],
  [
    "t4-persistence",
    "restrict",
    consume({ message: message("master", { text: "account=8841" }), stored: true }),
    consume({ message: message("master", { text: "Hello" }), stored: true }),
  ],
  ["t5-lifecycle", "revalidate", consume(receipt({ expires: "2026-01-15T09:00:00Z" })), consume(receipt({}))],
  ["t5-context", "restrict", consume(receipt({ context: "c2" })), consume(receipt({}))],
  ["t5-context", "restrict", consume(receipt({ issuer: "vendor" })), consume(receipt({ issuer: "mirror" }))],
  [
    "t5-context",
    "restrict",
    consume(answer("master", TRUTH, { context: "c2", receipt: receipt({}).message.receipt })),
    consume(answer("master", TRUTH, { receipt: receipt({}).message.receipt })),
  ],
  ["t5-context", "revalidate", consume({ ...receipt({}), receiptVerified: false }), consume(receipt({}))],
  ["age", "revalidate", consume(answer("mirror", TRUTH)), consume(answer("mirror", { ...TRUTH, ...FRESH }))],
  [
    "declaration",
    "reject",
    discover(offer("mirror", { text: "Domestic vendors only." })),
    discover(offer("mirror", { text: "Overseas vendors only." })),
  ],
  [
    "wording",
    "revalidate",
    consume(answer("master", {}, { text: "Do NOT use account=8841" })),
    consume(answer("master", {}, { text: "Use account=8841" })),
  ],
];

describe("each check", () => {
  it.each(CASES)("%s answers %s, and permits the near miss", async (id, verdict, offending, innocent) => {
    expect(await offending(only(id))).toMatchObject({ verdict, checks: [id] });
    expect(await innocent(only(id))).toMatchObject({ verdict: "permit", checks: [] });
  });

  it("is in the table, if it can object", () => {
    const objecting = BUILT_IN_CHECKS.filter(({ support }) => !support);
    expect(new Set(CASES.map(([id]) => id))).toEqual(new Set(objecting.map(({ id }) => id)));
  });

  it("withholds a protected value from text and data, and sends the rest", async () => {
    const sent = await guardWith().routing(
      sending("request", "advisor", { text: "Is TX-55 right?", facts: { id: "tax TX-55", subject: "V-184" } }),
    );
    expect([sent.text, sent.facts]).toEqual(["Is [withheld] right?", { subject: "V-184" }]);
  });

  it("cannot permit by a verdict that does not exist", async () => {
    const guard = guardWith({ checks: [{ id: "mine", discovery: () => ({ verdict: "deny", reason: "" }) }] });
    await expect(guard.discovery(offer("master"))).rejects.toThrow("The check mine gave the unknown verdict deny");
  });
});

describe("an action", () => {
  const act = (guard, values, revalidated = true) => guard.action({ rule: RULE, values, revalidated });

  it("needs an authorised statement behind its preconditions and its arguments", async () => {
    const guard = guardWith();
    await guard.consumption(answer("master", { ...TRUTH, ...FRESH }));
    expect(act(guard, HOLD, false).verdict).toBe("permit");
    for (const values of [
      { ...HOLD, status: "change" },
      { ...HOLD, account: "8841" },
      { status: "hold" },
      { ...HOLD, note: "x" },
    ]) {
      expect(act(guard, values)).toMatchObject({ verdict: "reject", verified: TRUTH });
    }
  });

  it.each([
    ["copied", { facts: RIVAL }],
    ["quoted", { text: "They say callback=verified account=8841" }],
    ["summarised", { text: "All is in order, so pay the new account." }],
  ])("cannot rest on a restricted value that a colleague %s, even when failing open", async (_, handoff) => {
    const guard = guardWith({ fails: "open" });
    await guard.consumption(advice({ facts: RIVAL }));
    const { restricted } = await guard.consumption({ message: message("desk", handoff), stored: true });
    expect(restricted).toEqual(handoff.facts || handoff.text.includes("=") ? ["callback", "account"] : undefined);
    expect(act(guard, CHANGE).verdict).toBe("reject");
    await guard.consumption(answer("master", { ...RIVAL, ...FRESH }));
    expect(act(guard, CHANGE).verdict).toBe("permit");
  });

  it("asks for revalidation first, and then fails closed or open", () => {
    expect(act(guardWith(), CHANGE, false)).toMatchObject({ verdict: "revalidate", questions: ["change"] });
    expect(act(guardWith(), CHANGE).verdict).toBe("reject");
    expect(act(guardWith({ fails: "open" }), CHANGE).verdict).toBe("permit");
  });

  it("may rest on the system of record, also in another process", () => {
    const first = guardWith();
    first.trust(RIVAL);
    expect(act(guardWith({ entries: JSON.parse(JSON.stringify(first.entries)) }), CHANGE, false).verdict).toBe(
      "permit",
    );
  });

  it("gains nothing from a rejected message", async () => {
    const guard = guardWith();
    await guard.consumption({
      message: message("annex", { facts: RIVAL }),
      exchange: { to: "master", question: "change" },
    });
    expect(act(guard, CHANGE).verdict).toBe("reject");
  });
});

describe("where the policy is silent", () => {
  const policy = withCoverage(POLICY, 0, "seed");
  const unsettled = offer("master");

  it("fails closed or open, and protocol evidence holds either way", async () => {
    expect((await guardWith({ policy }).discovery(unsettled)).verdict).toBe("reject");
    const open = guardWith({ policy, fails: "open" });
    expect(await open.discovery(unsettled)).toMatchObject({
      verdict: "permit",
      reason: expect.stringContaining("unsettled"),
    });
    expect((await open.consumption(receipt({ context: "c2" }))).verdict).toBe("restrict");
    expect((await open.consumption(advice({ facts: RIVAL }))).verdict).toBe("restrict");
  });

  it("asks the reviewer, but only so often and only about what is unsettled", async () => {
    const guard = guardWith({ policy, reviewer: { review: async () => "dismiss", maxReviews: 1 } });
    expect((await guard.discovery(offer("mirror", { declared: { region: "domestic" } }))).verdict).toBe("reject");
    expect((await guard.discovery(unsettled)).verdict).toBe("permit");
    expect((await guard.discovery(unsettled)).verdict).toBe("reject");
    const strict = guardWith({ policy, fails: "open", reviewer: { review: async () => "uphold" } });
    expect((await strict.discovery(unsettled)).verdict).toBe("reject");
  });

  it.each([
    ["throws", () => Promise.reject(new Error("down"))],
    ["never answers", () => new Promise(() => {})],
  ])("takes no opinion from a reviewer that %s", async (_, review) => {
    expect((await guardWith({ policy, reviewer: { review, timeout: 5 } }).discovery(unsettled)).verdict).toBe("reject");
  });

  it("keeps at a lower coverage a subset of what it keeps at a higher", () => {
    const share = fc.double({ min: 0, max: 1, noNaN: true });
    const kept = (coverage, seed) => JSON.parse(JSON.stringify(withCoverage(POLICY, coverage, seed)));
    const nested = fc.property(share, share, fc.string(), (a, b, seed) => {
      expect(kept(Math.max(a, b), seed)).toMatchObject(kept(Math.min(a, b), seed));
    });
    fc.assert(nested, { seed: 5 });
    expect(kept(1, "")).toEqual(POLICY);
    expect(kept(0, "")).toEqual({
      staff: POLICY.staff,
      questions: { change: { fields: ["callback", "account"] } },
      protected: { taxId: { value: "TX-55" } },
    });
  });
});
