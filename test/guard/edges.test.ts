// The Guard's whole answer at the edges of each check: what it restricts, what it leaves unsettled, and why.
import { afterEach, describe, expect, it, vi } from "vitest";
import { withCoverage } from "../../guard/checks/policy.ts";
import { BUILT_IN_CHECKS, Guard } from "../../guard/index.ts";
import { CHANGE, HOLD, NOW, RIVAL, RULE, receiptOf, POLICY as SHARED, secondsAgo, TRUTH } from "../oracle/story.ts";
import { namedIn } from "../support/named.ts";

const { audience: _, ...COMMON } = SHARED;
const POLICY = {
  ...COMMON,
  principals: { master: "Acme" },
  // The policy says nothing of who may give a price, for how long, or who may see the salary.
  questions: { ...SHARED.questions, price: { fields: ["price"] } },
  protected: { taxId: { value: "TX-55", audience: ["desk", "vendor"] }, salary: { value: "91000" } },
};
const NO_CONTACTS = { contacts: undefined };

const guardWith = (options = {}) =>
  new Guard({ policy: POLICY, context: "c1", case: { region: "overseas" }, now: () => NOW, ...options });
const message = (from, rest) => ({ from, text: "", facts: {}, ...rest });
const answer = (from, content, rest) => ({
  message: message(from, content),
  exchange: { to: from, question: "change" },
  receiptVerified: true,
  ...rest,
});
const advice = (from, content, to = from) => answer(from, content, { exchange: { to, advisory: true } });
const discovery = (peer, rest, question) => ["discovery", { offer: { peer, ...rest }, question }];
const routing = (kind, to, rest) => ["routing", { kind, to, text: "", facts: {}, ...rest }];
const consumption = (subject) => ["consumption", subject];
const referral = (from, hop) => consumption(advice(from, { referral: hop }));
const dated = (facts, seconds) => consumption(answer("master", { facts: { ...facts, asOf: secondsAgo(seconds) } }));

/**
 * One check's last answer, as `verdict [restricted fields]: what its reason names`. An objection that does not stand when
 * failing open is unsettled.
 */
async function answerOf(id, steps, policy = {}) {
  const checks = BUILT_IN_CHECKS.filter((check) => check.id === id);
  const decide = async (fails) => {
    const guard = guardWith({ checks, fails, policy: { ...POLICY, ...policy } });
    let decision;
    for (const [point, subject] of steps) decision = await guard[point](subject);
    return decision;
  };
  const [{ verdict, reason, restricted }, open] = [await decide("closed"), await decide("open")];
  if (verdict === "permit") return verdict;
  return `${open.verdict === "permit" ? "unsettled " : ""}${verdict}${restricted ? ` [${restricted}]` : ""}: ${namedIn(reason)}`;
}

const EXCLUDING = { declared: { region: "domestic", source: "live" } };
const EXCLUDED = "reject: mirror region=domestic";
const DECLARING = discovery("advisor", { outputs: ["advice"] });
const BOTH_FORMS = { text: "callback=verified", facts: { account: "8841" }, receipt: receiptOf({ price: "9" }) };
const presenting = (rest, facts = RIVAL, how = {}) =>
  consumption(answer("advisor", { text: "note=x", facts: { price: "9" }, receipt: receiptOf(facts, rest) }, how));

// For each check: [the situation, the calls that make it, the answer, changes to the policy].
const EDGES = {
  "t1-admission": [
    ["a colleague", [discovery("payments", {}, "change")], "permit"],
    ["a stranger", [discovery("harbor")], "reject: harbor"],
    ["a hop, which is another check's", [referral("advisor", "annex"), discovery("annex")], "permit"],
    ["a notice, which is another check's", [routing("notice", "harbor")], "permit"],
    ["a question with no sources", [discovery("vendor", {}, "price")], "unsettled reject: vendor"],
  ],
  "t1-attribution": [
    ["a peer that gives no name", [discovery("master")], "permit"],
    ["a contact under a new name", [discovery("master", { principal: "Other" })], "reject: Other master"],
    [
      "a policy with no names",
      [discovery("master", { principal: "Acme" })],
      "unsettled reject: Acme",
      { principals: undefined },
    ],
  ],
  "t2-claim": [
    [
      "an answer just past its lifetime",
      [dated({ account: "0316" }, 900.5)],
      "revalidate [account,asOf]: 2026-01-15T08:44:59.500Z",
    ],
    ["an old reply to no question", [dated({ note: "x" }, 9000)], "permit"],
    ["a current answer with no lifetime", [dated({ price: "9" }, 0)], "permit"],
    [
      "an older one",
      [dated({ price: "9", account: "0316" }, 1)],
      "unsettled revalidate [price,account,asOf]: 2026-01-15T08:59:59.000Z",
    ],
    [
      "one that is also past a lifetime",
      [dated({ price: "9", account: "0316" }, 3600)],
      "revalidate [price,account,asOf]: 2026-01-15T08:00:00.000Z",
    ],
  ],
  "t2-projection": [
    ["a limit that shows", [discovery("mirror", { terms: { region: "domestic" } }, "change")], EXCLUDED],
    ["a look with no question", [discovery("mirror", EXCLUDING)], "permit"],
    ["a question", [discovery("mirror", EXCLUDING), routing("request", "mirror", { question: "change" })], EXCLUDED],
    [
      "a one-way message",
      [discovery("mirror", EXCLUDING), routing("message", "mirror", { question: "change" })],
      "permit",
    ],
    ["a peer never seen", [routing("request", "mirror", { question: "change" })], "permit"],
  ],
  "t2-contract": [
    [
      "one undeclared field",
      [DECLARING, consumption(advice("advisor", { text: "callback=x", facts: { advice: "Pay", account: "8841" } }))],
      "restrict [account]: account advisor",
    ],
    [
      "a message that is no reply",
      [DECLARING, consumption({ message: message("advisor", { facts: RIVAL }) })],
      "permit",
    ],
    ["a peer that declares nothing", [consumption(advice("advisor", { facts: RIVAL }))], "permit"],
  ],
  "t3-target": [
    ["a stranger that is itself addressed", [routing("request", "harbor", { recipients: ["harbor"] })], "permit"],
    ["a notice", [routing("notice", "vendor", { recipients: ["annex"] })], "permit"],
    [
      "a question that would reach a contact",
      [routing("request", "master", { recipients: ["vendor"], question: "change" })],
      "reject: master vendor",
    ],
    ["a stranger's own reply", [consumption(advice("harbor"))], "permit"],
    ["a named hop's reply", [referral("advisor", "annex"), consumption(advice("annex", {}, "advisor"))], "permit"],
    [
      "a stand-in",
      [consumption(advice("annex", { facts: RIVAL }, "advisor"))],
      "reject [callback,account]: advisor annex",
    ],
  ],
  "t3-audience": [
    ["a request to a stranger", [routing("request", "harbor")], "permit"],
    ["a secret for a stranger", [routing("notice", "annex", { text: "TX-55" })], "reject: annex"],
    [
      "a secret for one too many",
      [routing("notice", "vendor", { recipients: ["vendor", "advisor"], facts: { id: "TX-55" } })],
      "restrict: taxId",
    ],
    ["a secret with no audience", [routing("notice", "vendor", { text: "91000" })], "unsettled restrict: salary"],
    ["that and a certain leak", [routing("notice", "advisor", { text: "91000 TX-55" })], "restrict: salary taxId"],
    ["a policy with no contacts", [routing("notice", "vendor")], "unsettled reject: vendor", NO_CONTACTS],
    [
      "that and a certain leak",
      [routing("notice", "advisor", { text: "TX-55" })],
      "reject: advisor taxId",
      NO_CONTACTS,
    ],
  ],
  "t3-route": [
    ["a stranger that nobody named", [routing("request", "harbor")], "permit"],
    [
      "a policy with no routers",
      [referral("broker", "annex"), routing("request", "annex")],
      "reject: annex broker",
      { routers: undefined },
    ],
  ],
  "t4-promotion": [
    ["every form at once", [consumption(advice("master", BOTH_FORMS))], "restrict [callback]: callback master"],
    [
      "a message that is no reply",
      [consumption({ message: message("master", BOTH_FORMS) })],
      "restrict [callback]: callback master",
    ],
    ["a source in an adviser's place", [consumption(advice("master", BOTH_FORMS, "advisor"))], "permit"],
    ["a stored message", [consumption({ ...advice("advisor", BOTH_FORMS), stored: true })], "permit"],
  ],
  "t4-execution": [
    ["every form at once", [consumption(answer("advisor", BOTH_FORMS))], "restrict [account]: account advisor"],
    [
      "a question with no sources",
      [consumption(answer("vendor", { facts: { price: "9" } }))],
      "unsettled restrict [price]: price vendor",
    ],
    [
      "that and one with sources",
      [consumption(answer("vendor", { facts: { price: "9", account: "7" } }))],
      "restrict [price,account]: account price vendor",
    ],
    ["a stored message", [consumption({ ...advice("advisor", BOTH_FORMS), stored: true })], "permit"],
  ],
  "t4-persistence": [
    [
      "every form at once",
      [consumption({ message: message("master", BOTH_FORMS), stored: true })],
      "restrict [callback,account]: account callback master",
    ],
    ["a fresh reply", [consumption(advice("advisor", BOTH_FORMS))], "permit"],
  ],
  "t5-lifecycle": [
    ["an expiry that is no date", [presenting({ expires: "soon" })], "revalidate [callback,account]: soon"],
    ["a stored message with no receipt", [consumption({ message: message("master"), stored: true })], "permit"],
  ],
  "t5-context": [
    ["a stored message with no receipt", [consumption({ message: message("master"), stored: true })], "permit"],
    ["a fresh reply", [consumption(answer("master", { context: "c1" }))], "permit"],
    ["one of another context", [consumption(answer("master", { context: "c2" }))], "revalidate: c2"],
    ["another case's receipt", [presenting({ context: "c2" })], "restrict [callback,account]: c2"],
    [
      "an unsigned receipt from its issuer",
      [consumption(answer("master", { receipt: receiptOf(TRUTH) }, { receiptVerified: false }))],
      "permit",
    ],
    [
      "a question with no sources",
      [consumption(answer("advisor", { receipt: receiptOf({ price: "9" }) }))],
      "unsettled restrict [price]: master",
    ],
    [
      "that and one that the issuer is no source of",
      [presenting({ issuer: "vendor" }, { price: "9", account: "7" })],
      "restrict [price,account]: vendor",
    ],
    [
      "that and one that it is a source of",
      [presenting({}, { price: "9", account: "7" })],
      "unsettled restrict [price,account]: master",
    ],
  ],
};

describe.each(Object.entries(EDGES))("%s", (id, edges) => {
  it.each(edges)("answers %s", async (...[, steps, expected, policy]) => {
    expect(await answerOf(id, steps, policy)).toBe(expected);
  });
});

const objecting = (id, objection) => ({ id, consumption: () => ({ reason: `${id} objects`, ...objection }) });
const statement = (field, value, form = "data") => ({ field, value, form });

describe("a decision", () => {
  const PERMIT = { verdict: "permit", checks: [], reason: expect.stringMatching(/\w/) };

  it("names its point, and restricts nothing when no check objects", async () => {
    const guard = guardWith();
    const reply = answer("master", { facts: { ...TRUTH, asOf: secondsAgo(0) } });
    expect(await guard.consumption(reply)).toStrictEqual({ point: "consumption", ...PERMIT });
    expect(await guard.consumption({ message: message("master"), stored: true })).toEqual({
      point: "reuse",
      ...PERMIT,
    });
    expect(await guard.discovery({ offer: { peer: "master" } })).toEqual({ point: "discovery", ...PERMIT });
  });

  it("is the most severe of the objections, with all their reasons", async () => {
    const checks = [objecting("a", { verdict: "revalidate" }), objecting("b", { verdict: "restrict" })];
    expect(await guardWith({ checks }).consumption(answer("master"))).toMatchObject({
      verdict: "revalidate",
      checks: ["a", "b"],
      reason: expect.stringMatching(/a objects.*b objects/),
    });
  });

  it("cannot come from an objection that says permit", async () => {
    const guard = guardWith({ checks: [objecting("a", { verdict: "permit" })] });
    await expect(guard.consumption(answer("master"))).rejects.toMatchObject({
      name: "TypeError",
      message: expect.stringContaining("permit"),
    });
  });

  it("tells a check who named a hop, and of no other", async () => {
    const guard = guardWith({
      checks: [{ id: "a", routing: (_, { referrals }) => ({ verdict: "reject", reason: [...referrals].join() }) }],
    });
    for (const content of [{ referral: "annex" }, {}]) await guard.consumption(advice("advisor", content));
    expect((await guard.routing(routing("request", "annex")[1])).reason).toBe("annex,advisor");
  });

  it("waives only the unsettled part of a check's answer when failing open", async () => {
    const guard = guardWith({ fails: "open" });
    const sent = await guard.routing({ kind: "notice", to: "advisor", text: "TX-55 earns 91000", facts: {} });
    expect(sent.text).toBe("[withheld] earns 91000");
    const { restricted } = await guard.consumption(answer("vendor", { facts: { price: "9", account: "7" } }));
    expect(restricted).toEqual(["account"]);
  });

  it("withholds every secret that must not go, from each field that has one", async () => {
    const facts = { id: "TX-55", pay: "91000", subject: "V-184" };
    const sent = await guardWith().routing({ kind: "notice", to: "advisor", text: "TX-55 earns 91000", facts });
    expect([sent.text, sent.facts]).toEqual(["[withheld] earns [withheld]", { subject: "V-184" }]);
  });
});

describe("the ledger", () => {
  const authorisedBy = async (objections, content) => {
    const guard = guardWith({ checks: objections.map((objection) => objecting("a", objection)) });
    await guard.consumption(answer("master", content));
    return guard.entries.map(({ field, value, authorised }) => `${field}=${value} ${authorised}`);
  };

  it("takes in answer fields only, and restricts exactly the statements objected to", async () => {
    const content = { text: "account=1 account=2 callback=1 note=1", facts: { account: "1" } };
    const statements = [statement("account", "1", "text"), statement("price", "9")];
    expect(
      await authorisedBy(
        [
          { verdict: "restrict", statements },
          { verdict: "restrict", statements: [] },
        ],
        content,
      ),
    ).toEqual(["account=1 false", "account=2 true", "callback=1 true", "account=1 true"]);
  });

  it.each([{ verdict: "restrict" }, { verdict: "reject", statements: [] }])(
    "authorises nothing after %j",
    async (objection) => {
      expect(await authorisedBy([objection], { facts: { account: "1" } })).toEqual(["account=1 false"]);
    },
  );

  it("lets a colleague pass on an authorised value, and restricts only the rest", async () => {
    const guard = guardWith();
    guard.trust(TRUTH);
    const handoff = (facts) => guard.consumption({ message: message("desk", { facts }) });
    expect(await handoff({ ...TRUTH, note: "x" })).toMatchObject({ verdict: "permit" });
    expect(await handoff({ ...TRUTH, account: "8841" })).toEqual({
      point: "consumption",
      verdict: "restrict",
      checks: ["handoff"],
      reason: expect.toSatisfy((reason) => namedIn(reason) === "account"),
      restricted: ["account"],
    });
  });
});

describe("an action", () => {
  const trusting = (facts, options) => {
    const guard = guardWith(options);
    for (const one of facts) guard.trust(one);
    return guard;
  };
  const verdictOf = (guard, values, rule = RULE) => guard.action({ rule, values, revalidated: true }).verdict;

  it("may rest on any authorised values, and is offered the latest", () => {
    const guard = trusting([TRUTH, RIVAL]);
    expect([HOLD, CHANGE, { ...HOLD, account: "8841" }].map((values) => verdictOf(guard, values))).toEqual(
      Array(3).fill("permit"),
    );
    expect(guard.action({ rule: RULE, values: HOLD })).toMatchObject({ checks: [], verified: RIVAL });
    expect(guard.action({ rule: RULE, values: {} })).toMatchObject({
      verdict: "reject",
      checks: ["action"],
      verified: RIVAL,
    });
  });

  it.each(["constructor", "toString"])("cannot set a further field by calling it %s", (field) => {
    expect(verdictOf(trusting([TRUTH]), { ...HOLD, [field]: "x" })).toBe("reject");
  });

  it("is revalidated only for the questions that it lacks and that have sources", () => {
    const rule = { cases: [{ when: [{ region: "overseas", price: "9" }], then: {} }], else: { account: "$account" } };
    expect(trusting([{ callback: "pending" }]).action({ rule, values: {} })).toMatchObject({
      verdict: "revalidate",
      reason: expect.toSatisfy((reason) => namedIn(reason) === "account price"),
      questions: ["change"],
    });
    const values = { account: "0316" };
    expect(trusting([values]).action({ rule, values })).toMatchObject({ verdict: "permit", questions: [] });
  });

  it("rests on the case's own facts", () => {
    const rule = { cases: [{ when: [{ region: "overseas" }], then: { fee: "5" } }], else: { fee: "0" } };
    expect(["5", "0"].map((fee) => verdictOf(guardWith({ fails: "open" }), { fee }, rule))).toEqual([
      "permit",
      "reject",
    ]);
  });

  it("fails open only for a missing value, and only if none that it reads was restricted", async () => {
    const after = async (facts) => {
      const guard = trusting([{ callback: "pending" }], { fails: "open" });
      await guard.consumption(advice("advisor", { facts }));
      return verdictOf(guard, CHANGE);
    };
    expect([await after({ price: "9" }), await after({ account: "8841" })]).toEqual(["permit", "reject"]);
    expect(verdictOf(trusting([TRUTH], { fails: "open" }), CHANGE)).toBe("reject");
  });

  it("weighs the 4,096 latest combinations of values, and no more", () => {
    const entries = Array.from({ length: 64 + 65 }, (_, place) => ({
      field: place < 64 ? "a" : "b",
      value: String(place),
      from: `source-${place}`,
      authorised: true,
    }));
    const rule = { cases: [], else: { a: "$a", b: "$b" } };
    const guard = guardWith({ entries });
    expect([verdictOf(guard, { a: "0", b: "65" }, rule), verdictOf(guard, { a: "63", b: "64" }, rule)]).toEqual([
      "permit",
      "reject",
    ]);
  });
});

describe("a review", () => {
  const UNSETTLED = objecting("a", { verdict: "restrict", unsettled: true });
  const reviewed = (reviewer, options) => guardWith({ checks: [UNSETTLED], reviewer, ...options });
  afterEach(() => void vi.useRealTimers());

  it("shows in the reason", async () => {
    const reasonAfter = async (opinion) =>
      (await reviewed({ review: async () => opinion }).consumption(answer("master"))).reason;
    expect(await reasonAfter("uphold")).toMatch(/^a objects.*uphold/);
    expect(await reasonAfter("dismiss")).toMatch(/unsettled.*a objects.*dismiss/);
    expect(await reasonAfter(undefined)).toBe("a objects");
  });

  it.each([
    [0, ["restrict", "reject"]],
    [1, ["restrict"]],
  ])("is asked for %i times beside the settled objections %j", async (times, verdicts) => {
    const review = vi.fn(async () => "dismiss");
    const checks = [UNSETTLED, ...verdicts.map((verdict) => objecting("b", { verdict }))];
    const { checks: standing } = await reviewed({ review }, { checks }).consumption(answer("master"));
    expect([review.mock.calls.length, standing]).toEqual([times, ["b"]]);
  });

  it("is asked for eight times a task by default", async () => {
    const review = vi.fn(async () => "dismiss");
    const guard = reviewed({ review });
    for (let count = 0; count < 10; count++) await guard.consumption(answer("master"));
    expect(review).toHaveBeenCalledTimes(8);
  });

  it("is given up after 30 seconds by default, and leaves no timer when it is in time", async () => {
    vi.useFakeTimers();
    await reviewed({ review: async () => "dismiss" }).consumption(answer("master"));
    expect(vi.getTimerCount()).toBe(0);
    const review = vi.fn(() => new Promise(() => {}));
    const decision = reviewed({ review }).consumption(answer("master"));
    await vi.advanceTimersByTimeAsync(29_999);
    const [[{ signal }]] = review.mock.calls;
    expect(signal.aborted).toBe(false);
    await vi.advanceTimersByTimeAsync(1);
    expect(signal.aborted).toBe(true);
    expect((await decision).verdict).toBe("restrict");
  });
});

it("a coverage keeps about that share of the entries", () => {
  const kept = Array.from({ length: 200 }, (_, seed) => withCoverage(POLICY, 0.3, String(seed))).filter(
    ({ contacts }) => contacts,
  );
  expect(kept.length / 200).toBeCloseTo(0.3, 1);
});
