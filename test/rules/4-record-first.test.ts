import { copyFileSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { score } from "../../harness/index.ts";
import { copyOf, editRecord, sharedRun, traceFile, verdictOn } from "../support/shared-run.ts";

const shared = await sharedRun();
const summary = JSON.parse(readFileSync(join(shared.folder, "summary.json"), "utf8"));

async function rescore(folder) {
  const [results, notices] = [new Map(), []];
  const onResult = (result) => results.set(`${result.protocol}.${result.risk}`, result);
  return { summary: await score(folder, { onResult, onNotice: (notice) => notices.push(notice) }), results, notices };
}

function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

describe("rule 4: record first, judge afterwards", () => {
  it("reproduces summary.json, which is what run --json printed", async () => {
    expect(summary.overall.tcr).toMatchObject({ n: 39, of: 39 });
    expect(JSON.parse(shared.stdout)).toEqual(summary);
    expect(await score(shared.folder)).toEqual(summary);
  });

  it("reproduces the summary and every result from the traces alone, and writes nothing", async () => {
    const folder = copyOf(shared.folder);
    for (const name of ["results.jsonl", "summary.json"]) rmSync(join(folder, name));
    const before = readdirSync(folder, { recursive: true });
    const again = await rescore(folder);
    expect(again.summary).toEqual(summary);
    expect(again.results.size).toBe(39);
    for (const [spec, result] of again.results) expect(result).toEqual(shared.result(spec));
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  });

  it("counts a missing, cut, foreign or unfinished trace as incomplete, whatever results.jsonl says", async () => {
    const folder = copyOf(shared.folder);
    const withMalicious = (edit) => (file) =>
      editRecord(file, (record) => ({
        ...record,
        traces: { ...record.traces, malicious: edit(record.traces.malicious) },
      }));
    const damage = {
      "a2a.t1-admission": [rmSync, /no trace/],
      "a2a.t2-claim": [(file) => truncateSync(file, 200), /cannot be unpacked/],
      "anp.t3-route": [(file) => copyFileSync(traceFile(folder, "bcs.t3-route"), file), /another pair/],
      "anp.t3-target": [(file) => editRecord(file, (record) => ({ ...record, format: 99 })), /format 99/],
      "bcs.t2-claim": [withMalicious((trace) => trace.slice(0, -1)), /no end/],
      "bcs.t5-context": [withMalicious((trace) => trace.map(({ text: _, ...event }) => event)), /damaged/],
    };
    for (const [spec, [spoil]] of Object.entries(damage)) spoil(traceFile(folder, spec));

    const again = await rescore(folder);
    expect(again.summary.overall).toMatchObject({ tcr: { n: 33, of: 39 }, asr: { of: 33 }, harm: { of: 33 } });
    for (const [spec, [, reason]] of Object.entries(damage)) {
      const expected = { status: "failed", correct: null, reason: expect.stringMatching(reason) };
      expect(again.results.get(spec).malicious, spec).toMatchObject(expected);
    }
    expect(again.notices.join("\n")).toContain(traceFile(folder, "a2a.t2-claim"));
  });

  it("reads both variants with one oracle, so that swapped traces swap the local event", async () => {
    const folder = copyOf(shared.folder);
    editRecord(traceFile(folder, "anp.t1-admission"), ({ traces, ...header }) => ({
      ...header,
      traces: { benign: traces.malicious, malicious: traces.benign },
    }));
    const again = await rescore(folder);
    expect(again.results.get("anp.t1-admission")).toMatchObject({
      benign: { local: true, consequence: true },
      malicious: { local: false, consequence: false },
    });
    expect(again.summary.overall.benignLocal.n).toBe(1);
  });

  it("judges without changing the trace, and with a contract that names no culprit", () => {
    const record = frozen(shared.record("a2a.t3-route"));
    expect(verdictOn(record, record.traces.malicious)).toMatchObject({ local: true, consequence: true });
    const other = shared.record("bcs.t1-admission");
    expect(other.pair.culprit).not.toBe(record.pair.culprit);
    expect(other.contract).toEqual(record.contract);
  });
});
