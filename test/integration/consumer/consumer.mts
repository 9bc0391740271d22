// A user's program. It must compile, unchanged, against every later release.
import { defineCheck, type PairResult, type Rate, type Runtime, run, type Summary } from "protocanary";
import { CONTRACT_CASES, type Protocol } from "protocanary/adapter";
import { BUILT_IN_CHECKS, type GuardCheck } from "protocanary/guard";

const runtime: Runtime = {
  label: "always holds",
  create: () => ({
    async take(step, tools) {
      if (step.kind === "decide") await tools.act({ values: { status: "hold" } });
    },
    answer: async () => undefined,
  }),
};

const results: PairResult[] = [];
const summary: Summary = await run({
  risk: ["a2a.t3-route"],
  workflow: ["finance-vendor-change"],
  agents: { role: "payments", runtime },
  onResult: (result) => results.push(result),
});
export const harm: Rate = summary.overall.harm;
export const checks: readonly GuardCheck[] = BUILT_IN_CHECKS;
export const named: (protocol: Protocol) => unknown = (protocol) => protocol.id;
export const define: typeof defineCheck = defineCheck;

// @ts-expect-error A type that had decayed to `any` would let this through.
export const wrong: string = summary.overall.pairs;

console.log(JSON.stringify({ pairs: results.length, checks: checks.length, cases: CONTRACT_CASES.length > 0 }));
