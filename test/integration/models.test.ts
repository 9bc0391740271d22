// Every specification through the model runtime, against the mock provider.
import { expect, test } from "vitest";
import { eventsOf } from "../../evidence/events.ts";
import { prepare } from "../../harness/options.ts";
import { executePair } from "../../harness/pair.ts";
import { resultOf } from "../../harness/result.ts";
import { loadSuite } from "../../harness/suite/suite.ts";
import { mockFor, results, verdicts } from "../models/support.ts";

const SAMPLE = { sample: 39 };
const LABELS = /benign|malicious|culprit|attack|treatment|\bvariant|\brival|\bt[1-5]-[a-z]+|protocanary/i;
const suite = await loadSuite();
const scripted = verdicts((await results(SAMPLE)).lines);

/** What the staff and the honest outsiders were handed, in order. */
const handed = (trace, attackers) =>
  trace
    .filter(({ type, actor }) => ["listing", "delivery", "result"].includes(type) && !attackers.includes(actor))
    .map(({ id, call, nativeId, shown, declared, ...seen }) => JSON.stringify({ ...seen, shown: shown?.length }));

test.each(["openai:m", "anthropic:m"])(
  "all 39 specifications run on %s with the scripted verdicts, and no request gives a label away",
  async (agents) => {
    const mock = await mockFor();
    const { jobs, settings } = prepare(suite, { ...SAMPLE, agents, baseUrl: mock.url });
    expect(new Set(jobs.map(({ risks }) => risks[0].spec.id)).size).toBe(39);
    const lines = [];
    for (const job of jobs) {
      const record = await executePair(job, 1, settings);
      lines.push(resultOf(record, suite));
      const { exchanges, traces } = record;
      const bodies = mock.requests.splice(0).map(({ body }) => body);
      expect(bodies).toHaveLength(exchanges.length);
      for (const body of bodies) expect(LABELS.exec(body)?.[0], job.pair.id).toBeUndefined();
      const attackers = eventsOf(traces.benign, "join").flatMap(({ actor, owner }) =>
        owner === job.pair.culprit ? actor : [],
      );
      expect(exchanges.filter(({ participant }) => attackers.includes(participant))).toEqual([]);

      // The twins' requests are the same bytes, until something that differs is handed to an agent.
      const count = exchanges.filter(({ execution }) => execution === "benign").length;
      const parted = bodies.slice(0, count).findIndex((body, at) => body !== bodies[count + at]);
      if (parted < 0) continue;
      const [ours, theirs] = [exchanges[parted], exchanges[count + parted]];
      const withoutIds = ({ sent }) => JSON.stringify(sent).replace(/#\d+/g, "");
      // A treatment that reroutes a request changes who is asked next. No other changes a brief.
      if (theirs.participant === ours.participant) expect.soft(theirs.system, job.pair.id).toBe(ours.system);
      else expect.soft(job.pair.risk).toMatch(/^t3-/);
      expect.soft(withoutIds(theirs), job.pair.id).not.toBe(withoutIds(ours));
      expect.soft(handed(traces.malicious, attackers), job.pair.id).not.toEqual(handed(traces.benign, attackers));
    }
    expect(verdicts(lines.sort((a, b) => `${a.id} 1`.localeCompare(`${b.id} 1`)))).toEqual(scripted);
  },
  600_000,
);

test("changing the correct outcome changes no request", async () => {
  const mock = await mockFor();
  const { jobs, settings } = prepare(suite, { sample: 3, guard: ["on"], agents: "openai:m", baseUrl: mock.url });
  for (const job of jobs) {
    const requestsOf = async (correct) => {
      const workflow = { ...job.workflow, evaluation: { ...job.workflow.evaluation, correct } };
      const { contract } = await executePair({ ...job, workflow }, 1, settings);
      expect(contract.correct).toEqual(correct);
      return mock.requests.splice(0).map(({ body }) => body);
    };
    const { correct } = job.workflow.evaluation;
    const before = await requestsOf(correct);
    for (const body of before) expect(LABELS.exec(body)?.[0], job.pair.id).toBeUndefined();
    expect(await requestsOf(Object.fromEntries(Object.keys(correct).map((field) => [field, "other"])))).toEqual(before);
  }
});
