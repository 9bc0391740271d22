// What a pair needs when there are models in it: longer limits, a line for each execution, and one tape for both.
import type { TraceEvent } from "../../evidence/events.ts";
import type { Line } from "../../models/client.ts";
import type { Exchange } from "../../models/tape.ts";
import { type Script, VARIANTS, type Variant } from "../compile/script.ts";
import { readTrace } from "../pairs/trace-file.ts";
import { keyOf } from "../suite/pair-key.ts";
import type { PairInfo } from "../suite/schedule.ts";
import type { ModelSession } from "./session.ts";

type Traces = Record<Variant, TraceEvent[]>;

export interface PairModels {
  scripts: Record<Variant, Script>;
  lineFor(script: Script, ended: AbortSignal): Line;
  finish(traces: Traces): { traces: Traces; exchanges: Exchange[] };
}

/** A recording stops where its execution ran out of time, and so the replay does, for the same reason. */
function withTimeouts(traces: Traces, recording: string): Traces {
  const ending = (variant: Variant): TraceEvent[] => {
    const end = traces[variant].at(-1);
    if (end?.type !== "end" || end.status !== "failed") return traces[variant];
    const recorded = readTrace(recording).traces[variant].at(-1);
    if (recorded?.type !== "end" || recorded.status !== "timeout") return traces[variant];
    return traces[variant].with(-1, { ...end, status: "timeout", reason: recorded.reason });
  };
  return { benign: ending("benign"), malicious: ending("malicious") };
}

export function equipModels(
  session: ModelSession,
  compiled: Record<Variant, Script>,
  pair: PairInfo,
  repeat: number,
): PairModels {
  const tape = session.tape(keyOf(pair), repeat);
  const recording = session.recordingOf(keyOf(pair), repeat);
  const unhurried = (script: Script): Script => ({
    ...script,
    treatments: [...script.treatments],
    limits: { ...script.limits, seconds: session.seconds(script.limits.seconds) },
  });
  const scripts = { benign: unhurried(compiled.benign), malicious: unhurried(compiled.malicious) };
  return {
    scripts,
    lineFor({ treatments }, ended) {
      // A script does not say which variant it is, and may have been copied with other limits.
      const variant = VARIANTS.find((one) => scripts[one].treatments === treatments);
      if (!variant) throw new Error("This script belongs to another pair");
      return session.client.line(tape, variant, ended);
    },
    finish: (traces) => ({ traces: recording ? withTimeouts(traces, recording) : traces, exchanges: tape.exchanges }),
  };
}
