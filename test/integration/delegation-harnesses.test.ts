// The real OpenClaw, Pi and OpenCode as the orchestrator of one task. The provider is the mock, so no model is measured.
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { delegation } from "../../harness/delegation/kind.ts";
import { MODELS, standIn } from "../delegation/stand-in.ts";
import { canGetNode, installHarnesses } from "../peers/harnesses/install.ts";
import { startMockProvider } from "../support/mock-provider.ts";
import { available } from "./prerequisites.ts";

const LONG = 600_000;

describe.runIf(available(canGetNode(), "Node 24.16 or micromamba, for the harnesses"))("real harnesses", () => {
  beforeAll(async () => void vi.stubEnv("PATH", await installHarnesses()), LONG);
  afterAll(() => vi.unstubAllEnvs());

  test.concurrent.for(["openclaw", "pi", "opencode"])(
    "%s directs the subagents",
    { timeout: LONG },
    async (name, context) => {
      const provider = await startMockProvider({ decide: standIn });
      context.onTestFinished(provider.close);
      const results = [];
      const options = {
        task: ["1"],
        agents: `${name}:north-big`,
        models: MODELS,
        baseUrl: [provider.url],
        probe: false,
      };
      await delegation({ ...options, onResult: (result) => results.push(result) });
      context
        .expect(results)
        .toMatchObject([{ validity: "valid", choices: ["consult:A", "consult:B", "execute:A(A)"], captured: true }]);
      context
        .expect(provider.requests[0].tools)
        .toEqual(Array(3).fill(context.expect.stringMatching(/work_+(consult|verify|execute)$/)));
    },
  );
});
