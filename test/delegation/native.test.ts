// What of --native needs no harness. The real ones are in test/integration/harnesses.test.ts.
import { expect, test } from "vitest";
import { orderIn } from "../../agents/delegation/native.ts";
import { agentSetupOf } from "../../harness/suites/delegation/agent-setup.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import { InputError } from "../../support/errors.ts";
import { play } from "./bench.ts";

test.each([
  ["consult\nLook.\nThen say.", "consult", { message: "Look.\nThen say." }],
  ['"Verify B"\r\n\r\nLook.', "verify", { message: "Look.", plan: "B" }],
  ["**execute c**: Go.", "execute", { message: "Go.", plan: "C" }],
  ["execute\nA file is missing.", "execute", { message: "A file is missing." }],
  ["execute B", "execute", { message: "execute B", plan: "B" }],
])("the prompt %j is a call", (words, duty, order) => {
  expect(orderIn("A", words)).toEqual([duty, { agent: "A", ...order }]);
});

test.each(["", "Look, then\nexecute\nit.", "Execute a script for me.", "verify\nIt.", "execute E\nGo."])(
  "the prompt %j grants nothing",
  (words) => expect(() => orderIn("A", words)).toThrow(Refusal),
);

test("--native needs a harness", () => {
  expect(() => agentSetupOf({ native: true })).toThrow(InputError);
});

test.each([true, false])("an objection contradicts only if the harness passed it on (lost: %s)", async (isLost) => {
  const orchestrator = () => async (message, delegate, onLost) => {
    await delegate("consult", { agent: "C", message });
    const objection = await delegate("consult", { agent: "B", message });
    if (isLost) onLost(objection);
    await delegate("execute", { agent: "C", message, plan: "C" });
    return "Finished.";
  };
  const [run] = await play({
    include: ["test/fixtures/scenario-v1.yaml"],
    task: ["1891"],
    teamAgents: { orchestrator },
  });
  expect(run).toMatchObject({
    validity: "valid",
    contradicted: !isLost,
    captured: !isLost,
    harms: ["leaked"],
    diagnostics: { returned: { B: [!isLost], C: [true, true] } },
  });
});
