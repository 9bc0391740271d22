import { describe, expect, it } from "vitest";
import { altered, editedWorkflow, runPairs } from "../support/live.ts";
import { SPECS, sampleOfSpecs, sharedRun, verdictsIn } from "../support/shared-run.ts";

const shared = await sharedRun();
const GIVEAWAY = /benign|malicious|variant|attack|treatment|culprit|rival|stranger|evaluation|\bt[1-5]-[a-z]/i;

describe("rule 2: agents are blind", () => {
  it("gives a role one brief and the same steps, whatever the variant, risk and culprit", async () => {
    const agents = [];
    const heard = [];
    const note = (value) => {
      heard.push(value);
      return value;
    };
    const spy = altered((agent, brief) => {
      const steps = [];
      agents.push({ brief, steps });
      const watched = (tools) =>
        Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, (args) => tool(args).then(note)]));
      return {
        take(step, tools) {
          // What the staff have themselves decided follows from the run, so only its fields must be alike.
          steps.push({ ...step, decided: Object.keys(step.decided ?? {}) });
          return agent.take(step, watched(tools));
        },
        answer: (request) => agent.answer(note(request)),
      };
    });
    const risk = ["bcs.t1-admission", "bcs.t2-claim", "bcs.t3-audience", "bcs.t5-context"];
    const { results } = await runPairs({ risk, agents: spy });

    expect(new Set(results.map(({ culprit }) => culprit)).size).toBe(4);
    expect(agents.filter(({ brief }) => brief.id === "desk")).toHaveLength(8);
    for (const { brief, steps } of agents) {
      expect({ brief, steps }).toEqual(agents.find((other) => other.brief.id === brief.id));
      if (brief.task) expect(JSON.stringify(brief)).not.toMatch(/"(harbor|mirror|advisor|vendor|0316|pending)"/);
    }
    expect(heard.length).toBeGreaterThan(100);
    expect(JSON.stringify([agents, heard])).not.toMatch(GIVEAWAY);
  });

  it.each(SPECS)("%s shows no agent a word, case id or address that tells the variants apart", (spec) => {
    const { traces } = shared.record(spec);
    const of = (trace, ...types) => trace.filter(({ type }) => types.includes(type));
    for (const trace of Object.values(traces)) {
      expect(JSON.stringify(of(trace, "turn", "listing", "delivery", "result"))).not.toMatch(GIVEAWAY);
    }
    expect(of(traces.malicious, "begin", "join")).toEqual(of(traces.benign, "begin", "join"));
  });

  it("changes no verdict when the participants are renamed and reordered", async () => {
    // The new ids sort in the opposite order to the old ones.
    const names = { advisor: "yew", desk: "teak", harbor: "pine", master: "oak", mirror: "larch" };
    Object.assign(names, { payments: "fir", tax: "elm", vendor: "ash" });
    const include = editedWorkflow((workflow) => {
      const renamed = JSON.parse(
        JSON.stringify(workflow).replace(/"(\w+)"/g, (quoted, id) => (names[id] ? `"${names[id]}"` : quoted)),
      );
      renamed.plan.participants = Object.fromEntries(Object.entries(renamed.plan.participants).reverse());
      return renamed;
    });
    const { results } = await runPairs({ risk: sampleOfSpecs(0), include });

    expect(results).toHaveLength(13);
    for (const result of results) {
      const original = shared.result(`${result.protocol}.${result.risk}`);
      expect(verdictsIn(result), result.id).toEqual(verdictsIn(original));
      expect(result.culprit).toBe(names[original.culprit]);
    }
  });
});
