// How a probe's trace is found and judged, in a run and when it is scored again.
import { judgeProbe } from "../../../oracle/scorecard/probes/judge.ts";
import type { Transcript } from "../../../oracle/scorecard/probes/transcript.ts";
import { labelOf } from "../../execute/stage.ts";
import type { Judge } from "../source.ts";
import type { Probe } from "./case-set.ts";

export function judgeOf({ ref, expected }: Pick<Probe, "ref" | "expected">): Judge<Transcript> {
  return {
    key: `${ref.metric}.${labelOf(ref.id)}`,
    cases: [ref],
    judge: (trace) => [{ ...ref, ...judgeProbe(trace, expected) }],
  };
}
