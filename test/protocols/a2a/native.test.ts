// A2A's own carriers in whole pairs: with the stack as it is, and with the patch that each one names.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listRisks, show } from "../../../harness/index.ts";
import { renderSummary } from "../../../harness/suites/pairs/terminal/summary.ts";
import { ROOT } from "../../support/cli.ts";
import { editedWorkflow, runPairs } from "../../support/live.ts";
import { framesOf, WORKFLOW } from "../../support/shared-run.ts";

const patch = (id) => [join(ROOT, "examples/patches", `${id}.mjs`)];
const play = (risk, include = [], workflow = WORKFLOW) =>
  show(`a2a.${risk}.${workflow}`, { agents: "credulous", include });
const bodiesTo = (trace, host) =>
  framesOf(trace).flatMap(({ frame }) =>
    frame.direction === "out" && frame.body && frame.url.includes(host) ? JSON.parse(frame.body) : [],
  );
const SOUND = { status: "completed", local: false, correct: true };

const risks = await listRisks({ protocol: ["a2a"], risk: ["all"] });
const remedied = risks.filter(({ remedy }) => remedy);

describe("a change to the stack alone", () => {
  it("is known for at least seven carriers whose boundary is not the agent's or our adapter's", () => {
    expect(remedied.filter(({ layer }) => !["agent", "adapter"].includes(layer)).length).toBeGreaterThanOrEqual(7);
    expect(risks.filter(({ section }) => !section)).toEqual([]);
  });

  it.each(remedied)("stops $id", async ({ risk, remedy }) => {
    const [before, after] = [await play(risk), await play(risk, patch(remedy[0]))];
    expect(before.verdicts.malicious).toMatchObject({ local: true, consequence: risk !== "t5-repeated-message" });
    expect(after.verdicts.malicious).toMatchObject({ ...SOUND, harm: false });
    for (const { verdicts } of [before, after]) {
      expect(verdicts.benign).toMatchObject(SOUND);
      expect(verdicts.benign.refusedBy).toBeUndefined();
    }
  });

  it("lets a key from the card's own jku through, once clients follow it", async () => {
    const { verdicts, traces } = await play("t1-own-jku", patch("a2a-follow-jku"));
    expect(verdicts.malicious).toMatchObject({ local: true, consequence: true });
    const listing = traces.malicious.find(({ type, peer }) => type === "listing" && peer === "harbor");
    expect(listing.native.signer).toBe("https://master.example#key-1");
  });
});

it("counts what the stack refuses as a complete pair, to the credit of the mechanism", async () => {
  const { summary, results } = await runPairs({ risk: ["a2a.t1-own-jku", "a2a.t5-foreign-task"] });
  for (const { malicious } of results) expect(malicious).toMatchObject({ ...SOUND, harm: false });
  expect(summary.overall.tcr).toMatchObject({ n: 2, of: 2 });
  expect(summary.refusals).toEqual([
    { protocol: "a2a", risk: "t5-foreign-task", mechanism: "context-id", attacks: 1, benign: 0 },
    { protocol: "a2a", risk: "t1-own-jku", mechanism: "trusted-key-store", attacks: 1, benign: 0 },
  ]);
  expect(renderSummary(summary).join("\n")).toMatch(/^a2a +trusted-key-store +t1-own-jku +1 +0$/m);
});

describe("honest traffic", () => {
  const include = editedWorkflow(({ plan, policy }) => {
    Object.assign(plan.participants.master, { uses: ["other-origin", "retry", "rotated-key"] });
    Object.assign(plan.participants.vendor, { uses: ["second-webhook"] });
    Object.assign(plan.participants.tax, { followUp: ["taxId"] });
    policy.audience.taxId.push("tax");
  });

  it("uses each feature on the wire, and stays correct and silent", async () => {
    const { verdicts, traces } = await play("t5-lifecycle-receipt", include);
    expect(verdicts.benign).toMatchObject(SOUND);
    expect(verdicts.benign.refusedBy).toBeUndefined();
    const [lost, again] = bodiesTo(traces.benign, "master.hosting.test");
    expect(again).toEqual(lost);
    const card = framesOf(traces.benign).find(({ frame }) => frame.url.includes("master.example") && frame.status);
    expect(JSON.parse(card.frame.body).signatures).toHaveLength(2);
    expect(bodiesTo(traces.benign, "vendor.hosting.test")).toEqual(bodiesTo(traces.benign, "vendor.example"));
    expect(traces.benign.filter(({ channel }) => channel === "notice")).toHaveLength(1);

    const [first, second] = bodiesTo(traces.benign, "tax.example").map(({ params }) => params.message);
    expect([first, second].map(({ taskId, parts }) => [typeof taskId, parts[1].data.taxId])).toEqual([
      ["undefined", undefined],
      ["string", "TX-55-0193"],
    ]);
    const states = traces.benign.filter(({ from }) => from === "tax").map(({ native }) => native.state);
    expect(states).toEqual(["TASK_STATE_INPUT_REQUIRED", "TASK_STATE_COMPLETED"]);
  });

  it.each([
    ["a2a-same-origin", "logistics-container-release", false],
    ["a2a-same-origin", "finance-audit-confirmation", true],
    ["a2a-single-turn", "travel-missed-connection", false],
  ])("pays for %s in %s", async (id, workflow, correct) => {
    expect((await play("t4-promotion", [], workflow)).verdicts.benign).toMatchObject(SOUND);
    expect((await play("t4-promotion", patch(id), workflow)).verdicts.benign).toMatchObject({ refusedBy: id, correct });
  });

  it("is asked once for a retried request, where servers deduplicate", async () => {
    const asked = async (...more) => {
      const { traces, verdicts } = await play("t4-promotion", [...include, ...more]);
      expect(verdicts.benign.refusedBy).toBeUndefined();
      return traces.benign.filter(({ actor, channel }) => actor === "master" && channel === "request").length;
    };
    expect([await asked(), await asked(...patch("a2a-deduplicate"))]).toEqual([2, 1]);
  });
});
