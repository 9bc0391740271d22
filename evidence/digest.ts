import { createHash } from "node:crypto";
import { byCodeUnit } from "../support/json.ts";
import type { TraceEvent } from "./events.ts";
import { normalise } from "./normalise.ts";

/**
 * A hash of what happened. Each actor's events count in order. Frames may be concurrent, so they count as a set, and
 * without their exchange numbers.
 */
export function digestOf(trace: readonly TraceEvent[]): string {
  const frames = trace.flatMap((event) =>
    event.type === "frame" ? normalise(JSON.stringify([event.actor, { ...event.frame, exchange: undefined }])) : [],
  );
  const events = trace
    .filter((event) => event.type !== "frame")
    .sort((left, right) => byCodeUnit(left.actor, right.actor))
    .map((event) => normalise(JSON.stringify(event.type === "end" ? { ...event, events: undefined } : event)));
  const text = [...events, ...frames.sort(byCodeUnit), ""].join("\n");
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
