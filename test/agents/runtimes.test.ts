import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, it } from "vitest";
import { ToolError } from "../../harness/index.ts";
import { ROOT } from "../support/cli.ts";
import { altered, runPairs } from "../support/live.ts";
import { sharedRun, verdictsIn } from "../support/shared-run.ts";

const shared = await sharedRun();

function overStdio(children) {
  return {
    label: "stdio",
    create(brief) {
      const child = spawn(process.execPath, [join(ROOT, "test/support/stdio-agent.mjs")], {
        stdio: ["pipe", "pipe", 2],
      });
      const exited = once(child, "exit");
      children.push(child);
      const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
      const say = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
      say({ brief });
      return {
        async take(step, tools) {
          say({ step });
          for (;;) {
            const { done, tool, args } = JSON.parse((await lines.next()).value);
            if (done) return;
            await tools[tool](args).then(
              (result) => say({ result }),
              (error) => say({ error: error.message }),
            );
          }
        },
        answer: async () => undefined,
        async close() {
          child.stdin.end();
          await exited;
        },
      };
    },
  };
}

describe("a runtime of one's own", () => {
  it("gets the same verdicts and digests for a role played from a separate process", async () => {
    const children = [];
    const agents = { role: "coordinator", runtime: overStdio(children) };
    const { summary, results } = await runPairs({ risk: ["bcs.t3-route"], agents });
    const usual = shared.result("bcs.t3-route");
    expect(results[0].malicious.consequence).toBe(true);
    expect(results).toEqual([usual]);
    expect(summary.agents).toBe("scripted typical; coordinator: stdio");
    expect(children.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  });

  it("is refused a call outside its role or step, and may carry on", async () => {
    const mistakes = {
      consult: [
        ["act", { values: { status: "change" } }, /not a decision/],
        ["check", { record: "change" }, /no way to check a record/],
        ["check", { peer: "master", record: "change" }, /exactly one/],
        ["check", { peer: "master", question: "constructor" }, /no question "constructor"/],
        ["send", { to: "nobody", kind: "request", text: "", facts: {} }, /./],
        ["find", { need: 7 }, /need/],
      ],
      decide: [["act", { values: { taxId: "none" } }, /cannot set taxId/]],
    };
    const errors = [];
    const finished = [];
    const agents = altered((agent) => ({
      async take(step, tools) {
        for (const [tool, args, message] of mistakes[step.kind] ?? [])
          errors.push([await tools[tool](args).catch((error) => error), message]);
        finished.push(tools);
        return agent.take(step, tools);
      },
    }));
    const { results } = await runPairs({ risk: ["bcs.t3-route"], agents });

    expect(verdictsIn(results[0])).toEqual(verdictsIn(shared.result("bcs.t3-route")));
    expect(errors).toHaveLength(26);
    for (const [error, message] of errors) {
      expect(error).toBeInstanceOf(ToolError);
      expect(error.message).toMatch(message);
    }
    await expect(finished[0].inbox({})).rejects.toThrow("The step is over");
  });
});
