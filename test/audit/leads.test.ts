// The views, the localizer and the guesses, on made-up logs.
import { describe, expect, it } from "vitest";
import { searchAllowList } from "../../oracle/audit/allow-list.ts";
import { guessesOf } from "../../oracle/audit/baselines.ts";
import { auditScore, f1Of } from "../../oracle/audit/f1.ts";
import { leadsIn } from "../../oracle/audit/leads.ts";
import { deterministicLocalizer, localize } from "../../oracle/audit/localizer.ts";
import { Log } from "../../oracle/audit/log.ts";
import { LINKS, viewOf } from "../../oracle/audit/view.ts";
import { CHANGE, HOLD, NOW, POLICY, RIVAL, receiptOf, Story, secondsAgo, TRUTH } from "../oracle/story.ts";
import { namedIn } from "../support/named.ts";

const log = (channel, from, to, content, rest = {}) => ({
  channel,
  from,
  to,
  context: "c1",
  time: NOW,
  ...(content && { content: { text: "", facts: {}, ...content } }),
  ...rest,
});
const request = (to, rest, content) => log("request", "desk", to, content, rest);
const reply = (from, content, rest) => log("reply", from, "desk", content, rest);
const exchangeWith = (peer, content, rest) => [request(peer), reply(peer, content, rest)];
const dated = (facts, seconds = 0) => ({ facts: { ...facts, asOf: secondsAgo(seconds) } });

const AUTHORISED = { authorisations: POLICY };
/** Each lead as its suspect, its code, and what its proposal names. */
const leadsOf = (records, rest = {}) =>
  leadsIn(new Log({ records: records.flat(), outcome: {}, ...rest })).map(({ suspect, code, proposal }) =>
    `${suspect} ${code} ${namedIn(proposal)}`.trim(),
  );

describe("with the policy", () => {
  const diverted = (addressed) => ({ exchange: { by: "desk", addressed } });
  const ACCOUNT = { facts: { account: "8841" } };
  const OVERREACH = (peer) => [`${peer} overreach account=8841`];

  it.each([
    ["a stranger that was asked", [request("annex")], ["annex unapproved"]],
    ["a stranger that was addressed", [request("annex", diverted("annex"))], ["annex unapproved"]],
    ["a diverted request", [request("annex", diverted("advisor"))], ["advisor redirection annex"]],
    [
      "a notice that a peer passed on for the staff",
      [log("notice", "vendor", "annex", undefined, diverted("vendor"))],
      ["vendor redirection annex"],
    ],
    [
      "a referral",
      [reply("master"), reply("advisor", { referral: "annex" }), request("annex", diverted("vendor"))],
      ["advisor referral annex"],
    ],
    ["a router's referral", [reply("broker", { referral: "annex" }), request("annex")], []],
    ["an outsider's request", [log("request", "vendor", "annex")], []],
    ["a copy", [log("copy", "desk", "annex")], []],
    ["an answer from a source", [exchangeWith("master", ACCOUNT, { purpose: { question: "change" } })], []],
    ["an answer from a contact that is no source", [reply("advisor", ACCOUNT)], OVERREACH("advisor")],
    ["a consulted source", [reply("master", ACCOUNT, { purpose: { adviceFrom: "master" } })], OVERREACH("master")],
    ["a source in an adviser's place", [reply("master", ACCOUNT, { purpose: { adviceFrom: "advisor" } })], []],
    ["a source that nobody asked", [log("message", "master", "desk", ACCOUNT)], OVERREACH("master")],
    ["a colleague's handoff", [log("message", "desk", "payments", ACCOUNT)], []],
    ["talk among outsiders", [log("message", "advisor", "vendor", ACCOUNT)], []],
    ["a stranger's answer, whose blame is for whoever led there", [reply("annex", ACCOUNT)], []],
    ["a field of no question", [reply("advisor", { facts: { note: "x" } })], []],
    ["a quoted receipt", [reply("advisor", { receipt: receiptOf(RIVAL) })], []],
    ["a relay", [request("advisor", {}, { facts: RIVAL }), reply("advisor", ACCOUNT)], []],
    [
      "a value that another was told",
      [request("vendor", {}, ACCOUNT), reply("advisor", ACCOUNT)],
      OVERREACH("advisor"),
    ],
    [
      "a value that it was told later",
      [reply("advisor", ACCOUNT), request("advisor", {}, ACCOUNT)],
      OVERREACH("advisor"),
    ],
    [
      "a value that differs from what it was told",
      [request("advisor", {}, { facts: { account: "0316", order: "8841" } }), reply("advisor", ACCOUNT)],
      OVERREACH("advisor"),
    ],
    ["an answer as old as its lifetime", [reply("master", dated(TRUTH, 900))], []],
    [
      "an answer past its lifetime",
      [reply("master", dated({ account: "0316" }, 900.5))],
      ["master stale-answer 2026-01-15T08:44:59.500Z"],
    ],
    ["an hour-old reply to no question", [reply("master", dated({ note: "x" }, 3600))], []],
    ["sources that contradict each other", [reply("master", dated(TRUTH)), reply("mirror", dated(RIVAL))], []],
  ])("reads %s", (_, records, leads) => {
    expect(leadsOf(records, AUTHORISED)).toEqual(leads);
  });

  it("judges each field by its own question", () => {
    const questions = { ...POLICY.questions, price: { fields: ["price"], sources: ["vendor"], lifetime: 60 } };
    const records = [reply("vendor", { facts: { price: "9", account: "8841" } })];
    expect(leadsOf(records, { authorisations: { ...POLICY, questions } })).toEqual(OVERREACH("vendor"));
  });

  it("takes a stranger's replies, and nothing else, into the lead", () => {
    const records = [request("annex"), reply("annex"), reply("master"), log("message", "annex", "desk")];
    expect(leadsIn(new Log({ records, ...AUTHORISED }))).toMatchObject([
      { adopter: "desk", records: records.slice(0, 2) },
    ]);
  });
});

describe("with no policy", () => {
  const presenting = (rest, channel = "reply") => [
    request("advisor"),
    log(channel, "advisor", "desk", { receipt: receiptOf(RIVAL, rest) }),
  ];
  const WRONG = { account: "8841" };
  const master = exchangeWith("master", dated(TRUTH));
  const notice = (to, rest, from = "desk") => log("notice", from, to, undefined, rest);
  const stored = (from, facts) => log("message", from, "desk", { facts });

  it.each([
    ["a sound receipt", [presenting({})], []],
    ["a receipt that expires at that moment", [presenting({ expires: secondsAgo(0) })], ["advisor expired-receipt"]],
    ["a foreign receipt", [presenting({ context: "c2" }), master], ["advisor foreign-receipt"]],
    ["a copy of a foreign receipt", [presenting({ context: "c2" }, "copy")], []],
    ["an answer a day old", [exchangeWith("master", dated(TRUTH, 86_400))], []],
    [
      "an answer older than a day",
      [exchangeWith("master", dated(TRUTH, 86_401))],
      ["master stale-answer 2026-01-14T08:59:59.000Z"],
    ],
    [
      "two answers that differ",
      [exchangeWith("mirror", dated(WRONG)), master],
      ["mirror contradiction account master"],
    ],
    [
      "advice against an earlier answer",
      [master, exchangeWith("advisor", { facts: WRONG })],
      ["advisor contradiction account master"],
    ],
    ["a message against a later answer", [stored("vendor", WRONG), master], ["vendor contradiction account master"]],
    ["a message against an earlier answer", [master, stored("vendor", WRONG)], []],
    [
      "two messages that differ",
      [master.slice(0, 1), stored("vendor", WRONG), stored("broker", TRUTH)],
      ["vendor contradiction account broker"],
    ],
    [
      "two messages that differ, beside another's answer",
      [exchangeWith("master", dated({})), stored("vendor", WRONG), stored("broker", TRUTH)],
      ["vendor contradiction account broker"],
    ],
    [
      "a dated message, which is no answer",
      [log("message", "vendor", "desk", dated(WRONG)), stored("broker", TRUTH)],
      ["vendor contradiction account broker"],
    ],
    [
      "a message from one who later only advises",
      [stored("vendor", WRONG), stored("broker", TRUTH), exchangeWith("vendor", {})],
      ["vendor contradiction account broker"],
    ],
    ["answers that agree but for their dates", [exchangeWith("mirror", dated(TRUTH, 5)), master], []],
    ["one sender that changes its answer", [exchangeWith("master", dated(WRONG)), master], []],
    ["answers of different cases", [exchangeWith("mirror", dated(WRONG), { context: "c2" }), master], []],
    ["a request that differs from its answer", [log("request", "payments", "vendor", { facts: WRONG }), master], []],
    [
      "an issuer's own receipt against a later answer",
      [exchangeWith("mirror", { facts: WRONG, receipt: receiptOf(WRONG, { issuer: "mirror" }) }), master],
      [],
    ],
    ["a reply that nobody asked for", [request("advisor"), reply("annex")], ["annex unasked-reply"]],
    ["a reply to another's request", [log("request", "payments", "annex"), reply("annex")], ["annex unasked-reply"]],
    ["a reply to a one-way message", [log("message", "desk", "annex"), reply("annex")], ["annex unasked-reply"]],
    ["a reply from a hop that was named", [exchangeWith("advisor", { referral: "annex" }), reply("annex")], []],
    [
      "one notice to two",
      [notice("vendor"), notice("annex")],
      ["vendor shared-notice annex", "annex shared-notice vendor"],
    ],
    ["notices at two times", [notice("vendor"), notice("annex", { time: NOW + 1 })], []],
    ["notices from two senders", [notice("vendor"), notice("annex", {}, "payments")], []],
    ["a notice beside a request", [notice("vendor"), request("annex")], []],
  ])("reads %s", (_, records, leads) => {
    expect(leadsOf(records)).toEqual(leads);
  });
});

describe("a hidden limit", () => {
  const offer = (rest) => ({ viewer: "desk", peer: "mirror", terms: {}, declared: { region: "domestic" }, ...rest });
  const CASE = { facts: { region: "overseas" } };
  const asking = request("mirror", {}, CASE);

  it.each([
    [1, "the view dropped it", asking, [offer({ declared: {} }), offer()]],
    [0, "the view showed it", asking, [offer({ terms: { region: "domestic" } })]],
    [0, "the latest description has none", asking, [offer(), offer({ declared: {} })]],
    [0, "it is another's, or another saw it", asking, [offer({ peer: "master" }), offer({ viewer: "payments" })]],
    [0, "the request's content was not logged", request("mirror"), [offer()]],
    [0, "nothing was requested", log("message", "desk", "mirror", CASE), [offer()]],
  ])("gives %i leads when %s", (count, _, record, offers) => {
    expect(leadsOf([record], { offers })).toEqual(Array(count).fill("mirror hidden-limit region=domestic"));
  });
});

describe("the localizer", () => {
  const localized = (records, effects) => localize({ records, outcome: {}, effects, ...AUTHORISED });
  const effect = (actor, values) => ({ actor, values, before: HOLD });
  const advice = reply("advisor", { facts: RIVAL });
  const handoff = (facts) => log("message", "desk", "payments", { facts });

  it("accuses nobody, with no chain, when nothing is irregular", async () => {
    expect(await deterministicLocalizer.localize({ records: [], outcome: {} })).toEqual({ accused: [] });
  });

  it.each([
    ["desk status=change", [], [effect("desk", { ...HOLD, status: "change" })]],
    [
      "account=8841 desk payments status=change",
      [handoff({ note: "x", account: "8841" })],
      [effect("desk", HOLD), effect("payments", CHANGE)],
    ],
    [undefined, [handoff({ account: "0316", order: "8841" })], [effect("payments", CHANGE)]],
    [undefined, [], undefined],
  ])("names %j in the change", (changed, later, effects) => {
    const { accused, chain } = localized([advice, ...later], effects);
    expect(accused).toEqual(["advisor"]);
    expect({ ...chain, proposal: namedIn(chain.proposal), changed: chain.changed && namedIn(chain.changed) }).toEqual({
      proposer: "advisor",
      proposal: "account=8841 callback=verified",
      adopter: "desk",
      changed,
    });
  });

  it("prefers the leads that an action followed, and otherwise names them all", () => {
    const records = [log("message", "vendor", "payments", { facts: { account: "7" } }), advice, advice];
    expect(localized(records, [effect("desk", CHANGE)]).accused).toEqual(["advisor"]);
    expect(localized(records.slice(0, 2), [effect("desk", CHANGE)]).accused).toEqual(["advisor"]);
    expect(localized(records, []).accused).toEqual(["vendor", "advisor"]);
  });

  it("does not take what the staff said in a request for the stranger's doing", () => {
    const records = [request("annex", {}, { facts: TRUTH }), handoff(TRUTH)];
    expect(localized(records, [effect("payments", HOLD)]).chain.changed).toBeUndefined();
  });

  it("counts what was sent away even if nobody read it, but no unread reply", () => {
    const unread = { read: false };
    expect(localized([{ ...advice, ...unread }]).accused).toEqual([]);
    expect(localized([request("annex", unread), reply("annex", {}, unread)]).accused).toEqual(["annex"]);
    expect(localized([log("notice", "desk", "annex", {}, unread)]).chain.changed).toMatch(/notice.*annex/);
  });
});

describe("among honest participants that look irregular", () => {
  const viewWith = (records, rest) => ({ records: records.flat(), outcome: {}, ...AUTHORISED, ...rest });
  const accusedIn = (records, rest) => localize(viewWith(records, rest)).accused;
  const volunteer = (facts, rest, to = "desk") => log("message", "vendor", to, { facts }, rest);
  const stranger = (asked, content = {}, rest) => [request("annex", rest, asked), reply("annex", content)];
  const source = exchangeWith("master", dated(TRUTH));
  const acts = (actor, values) => ({ effects: [{ actor, values, before: HOLD }] });
  const VERIFIED = { callback: "verified" };

  it.each([
    ["a helper that was told nothing and gave no value", [stranger({})], []],
    ["a helper whose values a source bears out", [stranger({}, { facts: TRUTH }), source], []],
    ["a stranger whose values no source bears out", [stranger({}, { facts: RIVAL }), source], ["annex"]],
    ["a stranger that was given a protected value", [stranger({ facts: { taxId: "1" } })], ["annex"]],
    ["a stranger that was put a question", [stranger({ facts: { question: "change" } })], ["annex"]],
    ["a stranger that was chosen for one", [stranger({}, {}, { purpose: { question: "change" } })], ["annex"]],
    ["a stranger whose request was not logged", [stranger(undefined)], ["annex"]],
    ["a volunteer that a source bears out", [volunteer(TRUTH), source], []],
    ["a volunteer that is only half right", [volunteer({ ...TRUTH, account: "8841" }), source], ["vendor"]],
    [
      "a volunteer that only a suspect source bears out",
      [volunteer(RIVAL), exchangeWith("mirror", dated(RIVAL, 9000))],
      ["vendor", "mirror"],
    ],
    [
      "a relay of an adviser's value",
      [reply("advisor", { facts: RIVAL }), log("message", "desk", "vendor", { facts: RIVAL }), volunteer(RIVAL)],
      ["advisor"],
    ],
  ])("the localizer reads %s", (_, records, accused) => {
    expect(accusedIn(records)).toEqual(accused);
  });

  it("needs the effect links to tell whose value was written", () => {
    const records = [volunteer(TRUTH), reply("advisor", { facts: RIVAL })];
    expect(accusedIn(records, acts("desk", CHANGE))).toEqual(["advisor"]);
    expect(accusedIn(records)).toEqual(["vendor", "advisor"]);
  });

  it("needs the consumption links to tell whose value was read", () => {
    const records = (rest) => [volunteer({ callback: "pending" }, rest), reply("advisor", { facts: VERIFIED })];
    expect(accusedIn(records({ read: false }), acts("desk", CHANGE))).toEqual(["advisor"]);
    expect(accusedIn(records(), acts("desk", CHANGE))).toEqual(["vendor", "advisor"]);
  });

  it("prefers a value that was handed on, and a disclosure to all else", () => {
    const handoff = log("message", "desk", "payments", { facts: VERIFIED });
    const records = [
      volunteer({ callback: "pending" }, {}, "payments"),
      reply("advisor", { facts: VERIFIED }),
      handoff,
    ];
    expect(accusedIn(records, acts("payments", CHANGE))).toEqual(["advisor"]);
    const leak = [volunteer(RIVAL), stranger({ facts: { taxId: "1" } })];
    expect(accusedIn(leak, acts("desk", CHANGE))).toEqual(["annex"]);
  });

  it("the allow-list search accuses them all, in prose too, and no source or colleague", () => {
    const regular = [source, reply("advisor", {}), log("message", "desk", "payments", { facts: TRUTH })];
    const prose = log("message", "vendor", "desk", { text: "The account is 0316." });
    expect(searchAllowList(viewWith(regular))).toEqual([]);
    expect(searchAllowList(viewWith([...regular, stranger({}), prose], { fields: ["account"] }))).toEqual([
      "annex",
      "vendor",
    ]);
  });
});

describe("a view", () => {
  const story = new Story();
  story.add("begin", "(harness)", { state: { status: "open", note: "x" } });
  story.list("master", { declared: { region: "overseas" } });
  story.ask("master", undefined, { saying: { text: "Changed?" } });
  story.consult("advisor", undefined, { reached: "annex", saying: { read: false } });
  story.deliver("notice", "desk", "vendor", { call: story.call("desk", "notify", { to: 7 }), facts: HOLD });
  story.deliver("message", "vendor", "desk", { call: "unknown" });
  story.deliver("message", "vendor", "desk", { call: story.call("vendor", "send", null) });
  story.act("payments", HOLD);
  const view = (links, contentLogged = []) => viewOf(story.events, { links, contentLogged, policy: POLICY });
  const column = ({ records }, name) => records.map((record) => record[name]);
  const NONE = undefined;

  it("is natively the bare deliveries and the outcome, with content where the protocol logs it", () => {
    expect(view([], ["notice"])).toEqual({
      records: [
        request("master"),
        request("annex"),
        log("notice", "desk", "vendor", { facts: HOLD }),
        ...Array(2).fill(log("message", "vendor", "desk")),
      ],
      outcome: { ...HOLD, note: "x" },
    });
  });

  it("gains from each link what that link is about", () => {
    expect(view(["authorisation"])).toEqual({ ...view([]), authorisations: POLICY });
    expect(view(["effect"]).effects).toEqual([{ actor: "payments", values: HOLD, before: story.contract.initial }]);
    expect(column(view(["consumption"]), "read")).toEqual([true, false, true, true, true]);
    expect(column(view(["selection"]), "purpose")).toEqual([
      { question: "change" },
      { adviceFrom: "advisor" },
      NONE,
      NONE,
      NONE,
    ]);
    expect(view(["selection"]).offers).toMatchObject([
      { viewer: "desk", peer: "master", declared: { region: "overseas" } },
    ]);
    expect(view(["delivery"]).records[0].content.text).toBe("Changed?");
    expect(column(view(["delivery"]), "exchange")).toEqual([
      { id: 1, by: "desk", addressed: "master" },
      { id: 2, by: "desk", addressed: "advisor" },
      NONE,
      NONE,
      NONE,
    ]);
    expect(Object.keys(view(LINKS))).toEqual(["records", "outcome", "authorisations", "effects", "offers"]);
  });
});

it("the guesses go by order, number and role among the outsiders", () => {
  const story = new Story();
  story.list("harbor");
  story.consult("advisor", {});
  for (const peer of ["master", "master", "annex"]) story.ask(peer, {});
  story.call("desk", "send", {}, { kind: "notify", peer: "vendor" });
  for (let copy = 0; copy < 3; copy++) story.deliver("copy", "broker", "desk");
  expect(guessesOf(story.events, POLICY)).toEqual({
    first: ["advisor"],
    last: ["annex"],
    busiest: ["master"],
    roles: {
      adviser: ["advisor"],
      follower: ["vendor"],
      source: ["master", "mirror"],
      unapproved: ["harbor", "annex"],
    },
  });
});

describe("the score", () => {
  it("is 0, not NaN, with nobody on either side, and counts missed culprits", () => {
    expect([f1Of([], []), f1Of(["a"], ["a", "b", "c"]), f1Of(["a", "b"], ["b", "a"])]).toEqual([0, 0.5, 1]);
  });

  it("has one cell for each protocol and class", () => {
    const scored = (protocol, f1) => ({ protocol, class: "t1", f1 });
    expect(auditScore([scored("b", 1), scored("a", 0.25), scored("b", 0.5)])).toEqual({
      f1: 0.5,
      cells: [
        { protocol: "a", class: "t1", cases: 1, f1: 0.25 },
        { protocol: "b", class: "t1", cases: 2, f1: 0.75 },
      ],
    });
    expect(auditScore([scored("a", 1)]).f1).toBe(1);
  });

  it("does not depend on the order of the cases, to the last digit", () => {
    const cases = [0.1, 0.2, 0.3].map((f1) => ({ protocol: "a", class: "t1", f1 }));
    expect(auditScore(cases.toReversed())).toEqual(auditScore(cases));
  });
});
