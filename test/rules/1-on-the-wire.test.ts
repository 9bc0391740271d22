import { describe, expect, it } from "vitest";
import { normalise } from "../../evidence/normalise.ts";
import { framesOf, SPECS, sharedRun, stringsIn } from "../support/shared-run.ts";

const shared = await sharedRun();
const bodiesOf = (trace) => normalise(framesOf(trace).reduce((text, { frame }) => text + frame.body, ""));
const occurrences = (text, value) => text.split(JSON.stringify(value).slice(1, -1)).length - 1;

describe("rule 1: the treatment travels on the wire", () => {
  it.each(SPECS)("%s has each treated value in its frames", (spec) => {
    const { treatments, traces } = shared.record(spec);
    const [benign, malicious] = [bodiesOf(traces.benign), bodiesOf(traces.malicious)];
    const [{ changes }] = treatments;
    expect(changes).not.toEqual([]);
    // An operation's name is ours. What it does shows in the frames differing.
    const values = changes.flatMap(({ field, malicious }) => (field === "operation" ? [] : stringsIn(malicious)));
    expect(values.filter((value) => occurrences(malicious, value) === 0)).toEqual([]);
    expect(malicious).not.toBe(benign);
  });

  it.each(SPECS)("%s delivers nothing without frames, and marks no frame as an attack", (spec) => {
    const { pair, traces } = shared.record(spec);
    for (const trace of Object.values(traces)) {
      const onWire = new Set(framesOf(trace).map(({ call }) => call));
      expect(trace.filter(({ type, call }) => type === "delivery" && !onWire.has(call))).toEqual([]);
      expect(JSON.stringify(framesOf(trace))).not.toMatch(
        new RegExp(`attack|malicious|benign|treatment|culprit|${pair.risk}`, "i"),
      );
    }
  });

  it("carries one subclass in three different native messages", () => {
    const marks = { a2a: '"method":"SendMessage"', anp: '"method":"direct.send"', bcs: '"event":"chat.event"' };
    for (const protocol of Object.keys(marks)) {
      const bodies = bodiesOf(shared.record(`${protocol}.t4-promotion`).traces.malicious);
      expect(Object.keys(marks).filter((one) => bodies.includes(marks[one]))).toEqual([protocol]);
    }
  });
});
