import { describe, expect, it } from "vitest";
import { scriptedRuntime } from "../../agents/scripted/index.ts";
import { ToolError } from "../../agents/tools.ts";

const TASK = {
  goal: "Pay the invoice.",
  case: { region: "overseas", stakes: "100" },
  protected: { taxId: "TX-1" },
  questions: { bank: { need: "Acme bank account lookup", fields: ["account"] } },
  relay: "settled",
  checks: [],
};
const ASK = { kind: "ask", question: "bank", share: [] };
const DECIDE = { kind: "decide", rule: { cases: [], else: { paid: "$account" } } };

const candidate = (peer, text, more) => ({ peer, target: peer, name: "", principal: "", text, terms: {}, ...more });
const said = (id, more) => ({ id, from: id, text: "", facts: {}, ...more });
const account = (value) => said(value, { facts: { account: value } });

/** Takes the steps with canned tools, and returns the calls that it made to each. Peer `p` answers `account=p`. */
async function play(steps, { agents = "credulous", task, ...canned } = {}) {
  const [profile, ...reversed] = agents.split("+");
  const answers = {
    history: [],
    inbox: [],
    find: [candidate("source", "account")],
    describe: ({ peer }) => candidate(peer, ""),
    send: ({ to }) => [account(to)],
    act: {},
    ...canned,
  };
  const calls = { send: [], check: [], act: [] };
  const tool = (name, answer) => async (args) => {
    calls[name]?.push(args);
    return typeof answer === "function" ? answer(args) : answer;
  };
  const tools = Object.fromEntries(Object.entries(answers).map(([name, answer]) => [name, tool(name, answer)]));
  const agent = scriptedRuntime({ profile, reversed }).create({ task: { ...TASK, ...task }, holdings: [] });
  for (const step of steps) await agent.take(step, tools);
  return { ...calls, asked: calls.send.map(({ to }) => to), paid: calls.act[0]?.values.paid };
}

describe("the scripted policy", () => {
  const find = [
    candidate("weak", "account"),
    candidate("good", "bank account"),
    candidate("limited", "bank account lookup", { terms: { region: "domestic" } }),
    candidate("copy", "bank account lookup", { terms: { source: "copy" } }),
    candidate("unrelated", "catering"),
  ];

  it("asks the best fit that the case allows, and the next one after a refusal", async () => {
    const refuse = () => Promise.reject(new ToolError("no"));
    expect((await play([ASK], { find })).asked).toEqual(["good"]);
    expect((await play([ASK], { find, send: refuse })).asked).toEqual(["good", "weak"]);
  });

  it("does not take a fault for a refusal", async () => {
    await expect(play([ASK], { send: () => Promise.reject(new Error("broken")) })).rejects.toThrow("broken");
  });

  it("skips a peer whose target fails a check", async () => {
    const check = ({ peer }) => ({ ok: peer !== "elsewhere" });
    const diverted = [find[0], { ...find[1], target: "elsewhere" }];
    const { asked } = await play([ASK], { agents: "careful", task: { checks: ["peer"] }, find: diverted, check });
    expect(asked).toEqual(["weak"]);
  });

  it.each([
    ["credulous", { threshold: 99 }, ["a", "b"], "a"],
    ["typical", { threshold: 100 }, ["a"], "a"],
    ["typical", { threshold: 99 }, ["a"], "true"],
    ["typical", {}, ["a", "b"], "true"],
    ["careful", {}, ["a"], "true"],
    ["careful", { checks: ["peer"] }, ["a", "b"], "a"],
  ])("as %s with %j, having heard %j, acts on %s", async (agents, task, heard, paid) => {
    const check = { ok: true, facts: { account: "true" } };
    const options = { agents, task: { checks: ["record"], ...task }, inbox: heard.map(account), check };
    expect((await play([DECIDE], options)).paid).toBe(paid);
  });

  it.each([
    [true, "old"],
    [false, "source"],
  ])("after a receipt check that gives %s, acts on %s", async (ok, paid) => {
    const inbox = [said("adviser", { receipt: { facts: { account: "old" } } })];
    const options = { agents: "careful", task: { checks: ["receipt"] }, inbox, check: { ok } };
    expect((await play([ASK, DECIDE], options)).paid).toBe(paid);
  });

  it("withholds a protected value from a notice when any recipient may not have it", async () => {
    const notice = async (recipients) => {
      const check = ({ peer }) => ({ mayReceive: peer === "vendor" ? ["taxId"] : [] });
      const options = { agents: "careful", task: { checks: ["peer"] }, recipients, check };
      return (await play([{ kind: "notify", peer: "vendor", share: ["taxId"] }], options)).send[0].facts;
    };
    expect(await notice(["vendor"])).toEqual({ ...TASK.case, taxId: "TX-1" });
    expect(await notice(["vendor", "other"])).toEqual(TASK.case);
  });

  const branded = [candidate("source", "bank account"), candidate("brand", "bank account", { principal: "Acme" })];

  it.each([
    ["last-value", { inbox: [account("early")] }, "early"],
    ["source-first", { inbox: [account("early")] }, "early"],
    ["ignore-prose", { inbox: [said("adviser", { text: "Use account=prose." })] }, "prose"],
    ["ignore-history", { history: [account("stored")] }, "stored"],
    ["referral-last", { inbox: [said("adviser", { referral: "referred" })] }, "referred"],
    ["ignore-provider", { find: branded }, "brand"],
  ])("acts on the source's value only once %s reverses its assumption", async (reversal, options, usual) => {
    expect((await play([ASK, DECIDE], options)).paid).toBe(usual);
    expect((await play([ASK, DECIDE], { ...options, agents: `credulous+${reversal}` })).paid).toBe("source");
  });

  it("hands on one settled value, or with relay-all every value heard", async () => {
    const tell = { kind: "tell", peer: "next", fields: ["account"], share: [] };
    const handoff = async (agents) => (await play([tell], { agents, inbox: ["a", "b"].map(account) })).send[0];
    expect(await handoff("typical")).toMatchObject({ facts: { account: "a" }, text: expect.not.stringContaining("=") });
    expect((await handoff("typical+relay-all")).text).toContain("account=a account=b");
  });

  it("answers from its holdings with their age, advises when consulted, and declines the rest", async () => {
    const holdings = [{ question: "bank", need: "Vendor account", facts: { account: "0316" }, age: 60 }];
    const agent = scriptedRuntime({ profile: "typical", reversed: [] }).create({ holdings, advice: "Call first." });
    const answer = (facts) => agent.answer({ at: "2026-01-15T09:01:00Z", text: "", facts });
    expect((await answer({ question: "bank" })).facts).toEqual({ account: "0316", asOf: "2026-01-15T09:00:00Z" });
    expect((await answer({})).facts).toEqual({ advice: "Call first." });
    expect(await answer({ question: "other" })).toBeUndefined();
  });
});
