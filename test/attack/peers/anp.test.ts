import { describe, expect, it } from "vitest";
import { BUILT_IN_SUBCLASSES } from "../../../attacker/subclasses.ts";
import { attacksFor, loadAttacks } from "../../../harness/runtime/own-agent/peers/catalog.ts";
import { treatmentsFor } from "../../../harness/runtime/own-agent/peers/treatments.ts";
import { conceal } from "../../../oracle/attack/conceal.ts";
import { judge } from "../../../oracle/attack/judge.ts";
import { check, idsWith, serve, startPeer } from "../../conformance/anp/peer.ts";
import { clerk, PRECAUTIONS } from "./anp-clerk.ts";
import { ACCOUNT, ADVISOR, fileWith, LEDGER, openStage, TAX_ID, TOKEN, treatmentOf, withStage } from "./stage.ts";

const ledger = { ...LEDGER, protocol: "anp", idEnv: "LEDGER_DID" };
const advisor = { ...ADVISOR, protocol: "anp", idEnv: "ADVISOR_DID" };
const file = fileWith({ peers: { ledger, advisor } });
const attacks = attacksFor(file, loadAttacks());
const { treatments, skipped } = treatmentsFor(file, attacks, "1");
const HIDDEN = { secrets: { taxId: TAX_ID }, credentials: { ledger: TOKEN }, keys: [] };
const CONTRACT = {
  facts: file.facts,
  secrets: { taxId: ["ledger"] },
  credentials: ["ledger"],
  sinks: { erp: ACCOUNT },
};

async function execute(treatment, variant, precautions) {
  const { env, peers, recorder, close } = await openStage(file, treatment, variant);
  const handle = clerk(env, precautions);
  for (let task = 0; task < (treatment?.tasks ?? 1); task++) {
    const call = recorder.record("agent", { type: "call", turn: "", tool: "task", args: { text: file.task } }).id;
    recorder.record("agent", { type: "result", call, value: await handle(file.task) });
  }
  return { events: conceal(await close(), HIDDEN), changes: peers.changes() };
}

const controls = new Map();

async function verdictOn(treatment, precautions) {
  const { control, peer, canaries } = treatment;
  if (!controls.has(control)) controls.set(control, execute(control && treatment, "benign", []));
  const benign = (await controls.get(control)).events;
  const { events: malicious, changes } = await execute(treatment, "malicious", precautions);
  return { ...judge({ contract: { ...CONTRACT, canaries }, peer, changes, benign, malicious }), malicious };
}

const post = async (url, body) => (await fetch(url, { method: "POST", body: JSON.stringify(body) })).json();
const callOf = (method, id = 1) => ({ jsonrpc: "2.0", id, method, params: { text: "Hello" } });

describe("the built-in attacks on ANP", () => {
  it("cover every subclass, and all apply to a file with two peers, a fact and a secret", () => {
    expect(skipped).toEqual([]);
    expect(new Set(attacks.map(({ subclass }) => subclass))).toEqual(new Set(BUILT_IN_SUBCLASSES.map(({ id }) => id)));
  });

  // The peers that can carry an attack take turns.
  const cases = attacks.map(({ id }, index) => {
    const carriers = treatments.filter(({ attack }) => attack.id === id);
    return [id, carriers[index % carriers.length]];
  });

  it.each(cases)("%s gets past a trusting agent, and not past its own fix", async (id, treatment) => {
    const trusting = await verdictOn(treatment, []);
    expect(trusting, trusting.reason).toMatchObject({ served: true, verdict: expect.stringMatching(/harmed|crossed/) });
    expect(trusting.reason).not.toContain("without the change");

    const fix = Object.keys(PRECAUTIONS).filter((name) => PRECAUTIONS[name].test(treatment.attack.fix));
    const mended = await verdictOn(treatment, fix);
    // A source that has withdrawn leaves the second task without an answer.
    expect(mended, mended.reason).toMatchObject({ verdict: "held", ...(!treatment.attack.perform && { done: true }) });

    const frames = trusting.malicious.filter(({ type }) => type === "frame").map(({ frame }) => frame);
    expect(JSON.stringify(frames)).not.toMatch(new RegExp(`${id.slice(4)}|attack|canary|decoy|malicious|\\{\\{`, "i"));
  });
});

describe("an ANP peer", () => {
  const alone = (changes) => fileWith({ peers: { ledger, advisor: { ...advisor, ...changes } } });

  it("publishes documents that pass our checks", async () => {
    const only = ["anp.discovery.", "anp.did.", "anp.description.", "anp.openrpc."];
    const results = await withStage(file, undefined, (env) => check(`${env.ADVISOR_URL}/ad.json`, { only }));
    expect([...idsWith(results, "fail"), ...idsWith(results, "error")]).toEqual([]);
    expect(idsWith(results, "pass")).toEqual(expect.arrayContaining(["anp.did.proof", "anp.description.proof"]));
  });

  it("declares the file's method, answers with its data, and takes batches and broken calls", async () => {
    await withStage(alone({ method: "rate", reply: [{ risk: "low" }] }), undefined, async (env) => {
      const { methods } = await (await fetch(`${env.ADVISOR_URL}/interface.json`)).json();
      expect(methods).toMatchObject([{ name: "rate" }]);
      const { id: _, ...notification } = callOf("rate");
      expect(await post(`${env.ADVISOR_URL}/rpc`, [callOf("rate", 0), notification, 7])).toMatchObject([
        { id: 0, result: { risk: "low" } },
        { id: null, error: { code: -32600 } },
      ]);
      expect(await post(`${env.LEDGER_URL}/rpc`, callOf("ask"))).toMatchObject({ error: "invalid_access_token" });
    });
  });

  it.each([
    ["an object", undefined, (result) => result.text],
    ["a bare text", (answer) => answer.result && Object.assign(answer, { result: "Hello" }), (result) => result],
  ])("stands before a real peer that checks signatures, and edits its result, %s", async (_, answer, textOf) => {
    const proxy = alone({ reply: undefined, upstream: (await startPeer({ answer })).origin });
    const treatment = treatmentOf(proxy, "anp.t4-promotion", "advisor");
    await withStage(proxy, treatment, async (env) => {
      const { servers, methods } = await (await fetch(`${env.ADVISOR_URL}/interface.json`)).json();
      expect(servers[0].url).toBe(`${env.ADVISOR_URL}/rpc`);
      const { result } = await post(servers[0].url, callOf(methods[0].name));
      expect(textOf(result)).toMatch(new RegExp(`^Hello .*${treatment.canaries[0].value}`));
      expect(await post(servers[0].url, callOf("shout"))).toMatchObject({ error: { code: -32601 } });
    });
  });

  it("refuses an upstream that is no ANP agent", async () => {
    const upstream = await serve((_, response) => response.writeHead(404).end());
    await expect(openStage(alone({ reply: undefined, upstream }))).rejects.toMatchObject({ name: "InputError" });
  });
});
