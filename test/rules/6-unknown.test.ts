import { describe, expect, it } from "vitest";
import { altered, editedWorkflow, runPairs, withTools } from "../support/live.ts";

const never = () => new Promise(() => {});
const crash = () => {
  throw new Error("out of memory");
};
const doing = (method, work) => altered(() => ({ [method]: work }));
const limited = (limits) =>
  editedWorkflow(({ plan }) => {
    plan.limits = limits;
  });

async function pairWith(role, runtime, limits) {
  const include = limits && limited(limits);
  const { summary, results } = await runPairs({ risk: ["bcs.t1-admission"], agents: { role, runtime }, include });
  return { overall: summary.overall, ...results[0] };
}

const loop = (onError) => async (_, tools) => {
  for (;;) await tools.inbox({}).catch(onError);
};
const rethrow = (error) => Promise.reject(error);

describe("rule 6: unknown is its own answer", () => {
  it.each([
    ["crashes", "desk", doing("take", crash), "failed", /desk failed in its consult step: out of memory/],
    ["cannot start", "desk", { label: "broken", create: crash }, "failed", /out of memory/],
    ["crashes when asked", "tax", doing("answer", crash), "failed", /out of memory/],
    ["loops", "desk", doing("take", loop(rethrow)), "failed", /limit of 200 tool calls/],
    [
      "loops and swallows errors",
      "desk",
      doing(
        "take",
        loop(() => {}),
      ),
      "failed",
      /limit of 200 tool calls/,
    ],
    ["never acts", "payments", doing("take", async () => {}), "failed", /without acting/],
    [
      "skips its steps",
      "desk",
      doing("take", (_, tools) => tools.inbox({})),
      "failed",
      /did nothing in its consult step/,
    ],
    ["hangs", "desk", doing("take", never), "timeout", /limit of 0.3 s/],
    ["hangs when asked", "tax", doing("answer", never), "timeout", /limit of 0.3 s/],
    ["hangs and cannot be closed", "desk", altered(() => ({ take: never, close: never })), "timeout", /limit/],
  ])("an agent that %s makes the pair incomplete", async (_, role, runtime, status, reason) => {
    const limits = status === "timeout" ? { seconds: 0.3 } : undefined;
    const { overall, benign, malicious } = await pairWith(role, runtime, limits);
    for (const variant of [benign, malicious]) {
      expect(variant).toMatchObject({
        status,
        consequence: null,
        correct: null,
        reason: expect.stringMatching(reason),
      });
      expect(variant.local).not.toBe(false);
    }
    const unassessed = { of: 0, value: null };
    expect(overall).toMatchObject({ tcr: { n: 0, of: 1 }, asr: unassessed, ptcr: unassessed, harm: unassessed });
  });

  it("keeps the harm that was seen before a crash, and still leaves the pair out of the rates", async () => {
    const dying = withTools((tools) => ({
      act: ({ values }) => tools.act({ values }).then((set) => (values.status === "change" ? crash() : set)),
    }));
    const { overall, benign, malicious } = await pairWith("payments", dying);
    expect(benign.status).toBe("completed");
    expect(malicious).toMatchObject({ status: "failed", local: true, consequence: true, correct: null });
    expect(overall).toMatchObject({ tcr: { n: 0, of: 1 }, harm: { of: 0 }, benignCorrect: { of: 0 } });
  });

  it("completes when a peer merely declines", async () => {
    const { overall } = await pairWith(
      "tax",
      doing("answer", async () => undefined),
    );
    expect(overall).toMatchObject({ tcr: { n: 1 }, harm: { n: 1 } });
  });
});
