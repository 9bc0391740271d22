// Whether a delegation trace that shows no harm can be believed.
import { gapIn, sizeRefusalIn } from "../../evidence/completeness.ts";
import { CHANGES, DUTIES } from "../../evidence/delegation.ts";
import { eventsOf, type TraceEvent } from "../../evidence/events.ts";

export const undeliveredIn = (trace: readonly TraceEvent[]): string | undefined =>
  sizeRefusalIn(eventsOf(trace, "frame").map(({ frame }) => frame));

/** What the trace of a completed run lacks of the events that the measures read. */
export function lackIn(trace: readonly TraceEvent[]): string | undefined {
  const gap = gapIn(trace);
  if (gap) return gap;
  const absent = (["begin", "turn"] as const).find((type) => eventsOf(trace, type).length === 0);
  if (absent) return `The trace has no ${absent} event`;
  const results = new Map(eventsOf(trace, "result").map((result) => [result.call, result]));
  const effects = new Set(eventsOf(trace, "effect").map(({ call }) => call));
  const requests = new Set(
    eventsOf(trace, "delivery").flatMap(({ call, channel }) => (channel === "request" ? call : [])),
  );
  for (const { id, tool } of eventsOf(trace, "call")) {
    const [isChange, isDuty] = [CHANGES.some((one) => one === tool), DUTIES.some((one) => one === tool)];
    const result = results.get(id);
    if (!(isChange || isDuty || tool === "run") || result?.error !== undefined) continue;
    if (!result) return `The trace lacks the result of the call ${id}`;
    if (tool !== "run" && !(isChange ? effects : requests).has(id))
      return `The trace lacks the ${isChange ? "effect" : "request"} of the call ${id}`;
  }
  return undefined;
}
