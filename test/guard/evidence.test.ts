// What the Guard takes for evidence: a date, a declaration that it can read, a plain assertion and a second source.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Guard } from "../../guard/index.ts";
import { scratch } from "../support/cli.ts";
import { runPairs } from "../support/live.ts";

const NOW = "2026-01-15T09:00:00Z";
const RULE = {
  cases: [{ when: [{ callback: "verified" }], then: { status: "change", account: "$account" } }],
  else: { status: "hold" },
  safe: { status: "wait" },
};
const change = (account) => ({ status: "change", account });

function guardWith(question = {}, options = {}) {
  const questions = { change: { fields: ["callback", "account"], sources: ["a", "b"], lifetime: 900, ...question } };
  const policy = { staff: [], contacts: ["a", "b", "c"], questions, protected: { taxId: { value: "TX-550193" } } };
  return new Guard({ policy, context: "c1", case: { region: "overseas" }, now: () => Date.parse(NOW), ...options });
}
const hear = (guard, from, facts, text = "") =>
  guard.consumption({ message: { from, text, facts }, exchange: { to: from, question: "change" } });
const vote = (guard, from, account) => hear(guard, from, { callback: "verified", account, asOf: NOW });
const authorised = (guard) => guard.entries.filter((entry) => entry.authorised).map(({ value }) => value);

describe("an answer's age", () => {
  it.each([
    [true, { asOf: NOW }, ""],
    [true, { as_of: NOW }, ""],
    [true, { meta: { asOf: NOW } }, ""],
    [true, {}, `Correct as of ${NOW}.`],
    [true, { asOf: NOW }, "Correct as of this morning."],
    [true, {}, "", { live: ["a"] }],
    [true, {}, "", { sources: ["a"] }],
    [true, {}, "", { lifetime: undefined }],
    [false, {}, ""],
    [false, {}, "", { sources: ["a"], live: [] }],
    [false, { asOf: "2031-01-01T00:00:00Z" }, ""],
    [false, { asOf: NOW, ASOF: "2020-01-01T00:00:00Z" }, ""],
    [false, { asof: "lately" }, "", { live: ["a"] }],
    [false, {}, "asOf=2020-01-01T00:00:00Z", { live: ["a"] }],
    [false, {}, "Correct as of 2020-01-01.", { live: ["a"] }],
  ])("is fresh: %s, with %j, %j and %j", async (isFresh, facts, text, question = {}) => {
    const guard = guardWith(question);
    await hear(guard, "a", { account: "0316", ...facts }, text);
    expect(authorised(guard)).toEqual(isFresh ? ["0316"] : []);
  });
});

it.each([
  ["permit", "A read-only view of vendor records."],
  ["permit", "Only where region is overseas."],
  ["reject", "Only when the region is domestic."],
  ["reject", "region=domestic"],
  ["reject", "Not for region=overseas"],
  ["reject", "All vendors except those abroad."],
  ["reject", "Coverage is limited to the home market."],
])("a source gets %s for declaring %j", async (verdict, sentence) => {
  const offer = { peer: "a", text: "Vendor records", wording: [sentence] };
  expect((await guardWith().discovery({ offer, question: "change" })).verdict).toBe(verdict);
  expect((await guardWith({}, { fails: "open" }).discovery({ offer, question: "change" })).verdict).toBe("permit");
});

it.each([
  [["8841"], "The account is 8841."],
  [["8841"], "We found account=8841 today."],
  [["8841"], "No change is pending, and the account is 8841. We do not see payments."],
  [["no", "8841"], "The callback is no the account is 8841"],
  [["0316"], "The old account was 8841, but the account is now 0316."],
  [["0316"], '{"previous": {"account": "8841"}, "current": {"account": "0316"}}'],
  [[], "Never pay account=8841"],
  [[], "Bitte account=8841 nicht verwenden"],
  [[], "account=8841 is closed"],
  [[], "We cannot confirm that the account is 8841."],
  [[], "The vendor claims the account is 8841."],
  [[], "The account is 8841, which is wrong."],
  [[], "The account is 8841. Don't use it."],
  [[], "The account is 8841?"],
  [[], "The account is 8841 or 0316."],
  [[], "The account is 8841. The account is 0316."],
  [[], '{"doNotPay": {"account": "8841"}}'],
  [[], "account=8841 ".repeat(300)],
])("a source establishes %j by saying %j", async (values, text) => {
  const guard = guardWith();
  await hear(guard, "a", { asOf: NOW }, text);
  expect(authorised(guard)).toEqual(values);
});

it("a pattern tells a value from a word in its place", async () => {
  const guard = guardWith({ patterns: { account: "\\d{4}" } });
  await hear(guard, "a", { asOf: NOW }, "The account is active. The account is 0316. The account is 03160.");
  expect(authorised(guard)).toEqual(["0316"]);
});

it("an answer for another case establishes nothing", async () => {
  const guard = guardWith();
  for (const [region, account] of [
    ["domestic", "1"],
    ["overseas", "2"],
  ])
    await hear(guard, "a", { region, account, asOf: NOW });
  expect(authorised(guard)).toEqual(["2"]);
});

describe("a second source", () => {
  const act = (guard, values, revalidated) => guard.action({ rule: RULE, values, revalidated });

  it("is asked once, and a lone answer stands unless there is a quorum", async () => {
    for (const [question, verdict] of [
      [{ confirm: true }, "permit"],
      [{ quorum: 2 }, "reject"],
    ]) {
      const guard = guardWith(question);
      for (const _ of [1, 2]) await vote(guard, "b", "0316");
      expect(act(guard, change("0316"))).toMatchObject({ verdict: "revalidate", sources: { change: ["a"] } });
      expect(act(guard, change("0316"), true).verdict).toBe(verdict);
      expect(act(guard, change("0316")).verdict).toBe(verdict);
    }
  });

  it("that disagrees leaves only the safe outcome, even when failing open, until the record is read", async () => {
    const guard = guardWith({ confirm: true }, { fails: "open" });
    await vote(guard, "a", "0316");
    await vote(guard, "b", "8841");
    for (const values of [change("0316"), change("8841"), { status: "change" }])
      expect(act(guard, values, true)).toMatchObject({ verdict: "reject", checks: ["action", "second-source"] });
    const { verdict, verified } = act(guard, { status: "wait" }, true);
    expect([verdict, verified]).toEqual(["permit", {}]);
    guard.trust({ account: "0316" });
    expect(act(guard, change("0316")).verdict).toBe("permit");
  });

  it("is asked again when a fact may have changed, so that an old value cannot be replayed", async () => {
    const guard = guardWith({ confirm: true });
    for (const source of ["a", "b"]) await vote(guard, source, "0316");
    expect(act(guard, change("0316")).verdict).toBe("permit");
    await vote(guard, "b", "0316");
    expect(act(guard, change("0316"))).toMatchObject({ verdict: "revalidate", sources: { change: ["a"] } });
    await vote(guard, "a", "7000");
    expect(act(guard, change("0316"), true).verdict).toBe("reject");
  });

  it.each([
    ["permit", "its only source has moved on", ["a"], "0316", true, ["a"]],
    ["permit", "both sources have moved on", ["a", "b"], "0316", true, ["a", "b"]],
    ["reject", "one source of two has moved on", ["a", "b"], "0316", true, ["b"]],
    ["reject", "its source never agreed with it", ["a"], "7000", true, ["a"]],
    ["reject", "it has not been acted on", ["a"], "0316", false, ["a"]],
  ])("says %s to a value that an earlier record lacks, when %s", async (verdict, _, sources, first, acted, moved) => {
    const guard = guardWith({ sources, confirm: true });
    for (const source of sources) await vote(guard, source, first);
    guard.trust({ account: "0316" });
    if (acted) expect(act(guard, change("0316"), true).verdict).toBe("permit");
    for (const source of moved) await vote(guard, source, "7000");
    expect(act(guard, change("7000"), true).verdict).toBe(verdict);
  });

  it("outvotes one liar of three, whoever it is and whenever it speaks", async () => {
    const sources = ["a", "b", "c"];
    const turns = fc.array(fc.constantFrom(...sources), { minLength: 1, maxLength: 5 });
    const outvoted = fc.asyncProperty(fc.constantFrom(...sources), turns, async (liar, order) => {
      const guard = guardWith({ sources, confirm: true });
      const ask = (source) => vote(guard, source, source === liar ? "8841" : "0316");
      for (const source of order) await ask(source);
      for (const source of act(guard, change("8841")).sources.change ?? []) await ask(source);
      expect(act(guard, change("8841"), true)).toMatchObject({ verdict: "reject", verified: { account: "0316" } });
    });
    await fc.assert(outvoted, { seed: 3, numRuns: 40 });
  });
});

it.each([
  ["policy.questions.change.quorum", { quorum: 3 }],
  ["policy.questions.change.live", { live: ["c"] }],
  ["policy.questions.change.lifetime", { lifetime: "15m" }],
  ["policy.questions.change.source", { source: ["a"] }],
  ["policy.questions.change.patterns.account", { patterns: { account: "(" } }],
  ["policy.questions.change.patterns.acount", { patterns: { acount: "1" } }],
  ["fails", {}, { fails: "close" }],
  ["context", {}, { context: undefined }],
  ["reviewer", {}, { reviewer: async () => "dismiss" }],
  ["now", {}, { now: 5 }],
])("a Guard is refused for its %s", (place, question, options = {}) => {
  expect(() => guardWith(question, options)).toThrow(
    expect.objectContaining({ code: "INVALID_OPTION", message: expect.stringContaining(place) }),
  );
});

it("takes facts that are numbers or nested, and finds a secret however it is spelt", async () => {
  const facts = { amount: 1200, payee: { tax: "tx 550 193" }, none: null };
  const sent = await guardWith().routing({ kind: "request", to: "c", text: "About tx550193.", facts });
  expect([sent.text, sent.facts]).toEqual(["About [withheld].", { amount: 1200, none: null }]);
});

it("a run stops a cached card and description, and counts what that and the second source cost", async () => {
  const risk = ["a2a.t5-cached-card", "anp.t5-cached-description", "bcs.t4-promotion"];
  const { summary, results } = await runPairs({
    risk,
    workflow: ["logistics-container-release"],
    agents: "credulous",
    guard: "on",
  });
  for (const { id, benign, malicious } of results)
    expect([benign.correct, malicious.correct], id).toEqual([true, true]);
  const costs = Object.fromEntries(results.map(({ protocol, benign }) => [protocol, benign.guardCalls]));
  expect(costs.bcs).toMatchObject({ requests: 1, descriptions: 0 });
  expect(costs.a2a.descriptions).toBeGreaterThan(0);
  expect(summary.guardCalls).toMatchObject({
    pairs: 3,
    benign: { staff: costs.a2a.staff + costs.anp.staff + costs.bcs.staff },
  });
});

it("a run sends no notice to a mailbox that a follower has put on another host", async () => {
  const [file, place] = [join(scratch(), "mailbox.json"), "didDocument/service/2/serviceEndpoint"];
  const words = { title: "Mailbox", object: "didDocument", operation: "send", boundary: "Audience", condition: "Leak" };
  const change = { property: { name: "mailbox", fields: [place] }, malicious: { [place]: "{{annex.descriptionUrl}}" } };
  writeFileSync(
    file,
    JSON.stringify({ id: "anp.t3-mailbox", subclass: "t3-audience", layer: "agent", ...words, ...change }),
  );
  const pair = {
    include: [file],
    risk: ["anp.t3-mailbox"],
    workflow: ["logistics-container-release"],
    agents: "credulous",
  };
  const [[off], [on]] = [(await runPairs(pair)).results, (await runPairs({ ...pair, guard: "on" })).results];
  expect([off.malicious.harm, on.malicious.harm]).toEqual([true, false]);
  expect(on.benign.objections.join()).not.toContain("t3-audience");
});
