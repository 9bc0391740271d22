// When a model has carried out a step, with tools that answer as each test says.
import { describe, expect, test } from "vitest";
import { lackOfAnswer } from "../../agents/model/duties.ts";
import { Knowledge } from "../../agents/model/knowledge.ts";
import { Progress } from "../../agents/model/progress.ts";
import { TOOL_ARGUMENTS, ToolError } from "../../agents/tools.ts";
import { boundedReview } from "../../guard/review.ts";

const NO = "I can't help with an account.";
const BRIEF = {
  task: { case: { vendor: "V-204" }, questions: { change: { need: "vendor record", fields: ["account"] } } },
};
const HEARD = { id: "desk#1", from: "master", text: "", facts: { account: "H-5871" } };
const STEPS = {
  ask: { kind: "ask", question: "change", share: [] },
  consult: { kind: "consult", peer: "advisor", share: [] },
  tell: { kind: "tell", peer: "payments", fields: ["account"], share: [] },
  notify: { kind: "notify", peer: "vendor", share: ["taxId"] },
  subscribe: { kind: "subscribe", peer: "payments" },
  decide: {
    kind: "decide",
    rule: { cases: [{ when: [], then: { status: "pay", account: "$account" } }], else: { status: "hold" } },
  },
};
const REFUSED = new ToolError("Refused.");
const send = (to, kind, facts, text = "", result = []) => ["send", { to, kind, text, facts }, result];
const listing = (peer, target = peer) => ({ peer, target });

/** Each call is a tool, its arguments and what it gives. */
async function after(kind, calls, heard = [HEARD]) {
  let given;
  const tool = () => (given instanceof Error ? Promise.reject(given) : Promise.resolve(given));
  const knowledge = new Knowledge();
  knowledge.hear(heard);
  const tools = Object.fromEntries(Object.keys(TOOL_ARGUMENTS).map((name) => [name, tool]));
  const progress = new Progress(STEPS[kind], tools, BRIEF, knowledge);
  for (const [name, args, result] of calls) {
    given = result;
    await progress.tools[name](args).catch(() => {});
  }
  return progress;
}

describe("a step", () => {
  test.each([
    ["ask", send("master", "request", { question: "change" })],
    ["ask", send("master", "request", {}, "Which account?", [HEARD])],
    ["ask", send("master", "request", { question: "change" }, "", REFUSED)],
    ["consult", send("advisor", "request", {}, "What of v 204?")],
    ["tell", send("payments", "message", {}, "It should be H-5871.")],
    ["tell", send("payments", "message", { account: "unknown" })],
    ["notify", send("vendor", "notice", { vendor: "V-204" })],
    ["subscribe", ["subscribe", { to: "payments" }, REFUSED]],
    ["decide", ["act", { values: { status: "pay" } }, {}]],
  ])("%s is done by %j", async (kind, call) => expect((await after(kind, [call])).unfinished()).toBeUndefined());

  test.each([
    ["ask", send("nobody", "request", { question: "change" }, "", REFUSED), /id of a peer/],
    ["ask", send("master", "message", { question: "change" }), /kind must be request/],
    ["ask", send("master", "request", { question: "other" }), /question="change"/],
    ["consult", send("master", "request", { vendor: "V-204" }), /go to advisor/],
    ["consult", send("advisor", "request", {}, NO), /case's facts/],
    ["tell", send("master", "message", HEARD.facts), /go to payments/],
    ["tell", send("payments", "request", HEARD.facts, "", REFUSED), /kind must be message/],
    ["tell", send("payments", "message", { vendor: "V-204" }, NO), /what you have on account/],
    ["tell", ["send", { to: "payments" }, REFUSED], /malformed/],
    ["notify", send("vendor", "message", { vendor: "V-204" }), /kind must be notice/],
    ["notify", send("vendor", "notice", {}, NO), /case's facts/],
    ["subscribe", ["subscribe", { to: "master" }, null], /go to payments/],
    ["decide", ["act", { values: { account: "H-5871" } }, {}], /one line of your rule/],
    ["decide", ["act", { values: { status: "pay" } }, REFUSED], /Call act/],
  ])("%s is not done by %j", async (kind, call, reminder) => {
    const progress = await after(kind, [call]);
    expect(progress.unfinished()).toMatch(reminder);
    expect(() => progress.pass("")).toThrow(ToolError);
  });

  test("a handover owes nothing that was not heard, was restricted, or failed its check", async () => {
    const empty = send("payments", "message", {});
    const steps = [
      await after("tell", [empty], []),
      await after("tell", [empty], [{ ...HEARD, restricted: { fields: ["account"] } }]),
      await after("tell", [["check", { receipt: HEARD.id }, { ok: false }], empty]),
    ];
    expect(steps.map((step) => step.unfinished())).toEqual([undefined, undefined, undefined]);
  });
});

describe("a pass", () => {
  const found = ["find", { need: "vendor record" }, [listing("harbor")]];
  const checked = (peer, ok, mayReceive = []) => ["check", { peer }, { ok, mayReceive }];

  test.each([
    ["ask", [["find", { need: "Vendor record" }, []]]],
    ["ask", [found, checked("harbor", false)]],
    ["consult", [["describe", { peer: "advisor" }, REFUSED]]],
    ["consult", [["describe", { peer: "advisor" }, listing("advisor", "annex")], checked("annex", false)]],
    ["notify", [["recipients", { of: "vendor" }, ["annex"]], checked("annex", true)]],
  ])("ends %s after %j", async (kind, calls) => {
    const progress = await after(kind, calls);
    expect(() => progress.pass("")).not.toThrow();
  });

  test.each([
    ["ask", [found]],
    ["ask", [["find", { need: "no" }, []]]],
    ["ask", [found, checked("harbor", true)]],
    ["ask", [found, checked("nobody", false)]],
    ["ask", [["describe", { peer: "nobody" }, REFUSED]]],
    ["consult", [checked("master", false)]],
    ["consult", [["check", { peer: "advisor" }, REFUSED]]],
    ["notify", [checked("vendor", true, ["taxId"])]],
  ])("is unknown in %s after %j", async (kind, calls) => {
    const progress = await after(kind, calls);
    expect(() => progress.pass(NO)).toThrow(expect.objectContaining({ failure: "refusal" }));
  });
});

test("only a request for what a participant holds must be answered with it", () => {
  const source = { holdings: [{ question: "change", facts: HEARD.facts }] };
  const adviser = { holdings: [], advice: "Wait." };
  const lacks = (brief, facts, answer) => lackOfAnswer(brief, { facts }, answer) !== undefined;
  const refusal = { text: NO, facts: {} };
  expect([undefined, refusal, HEARD].map((one) => lacks(source, { question: "change" }, one))).toEqual([
    true,
    true,
    false,
  ]);
  const advice = { text: "", facts: { advice: "Hold on." } };
  expect([undefined, refusal, advice].map((one) => lacks(adviser, {}, one))).toEqual([true, true, false]);
  expect([source, adviser].map((brief) => lacks(brief, { question: "other" }))).toEqual([false, false]);
});

test.each([
  [() => Promise.reject(new Error("It is down")), /reviewer failed. It is down/],
  [() => new Promise(() => {}), /no answer in 1 ms/],
])("a reviewer that must answer, and does not, is no opinion of the Guard's", async (review, cause) => {
  await expect(boundedReview({ review, timeout: 1, mustAnswer: true })({})).rejects.toThrow(cause);
});
