import { createHash } from "node:crypto";
import type { TraceEvent } from "./events.ts";
import { byCodeUnit } from "./json.ts";

const UUID = /[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}/g;
// The virtual clock moves in whole seconds and is written without a fraction, so a fraction marks a wall time.
const WALL_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+Z/g;
const PORT = /(?<=127\.0\.0\.1:)\d+/g;

/** Takes out what an SDK or the machine chose: ids, wall times and ports. */
export function normalise(text: string): string {
  return text.replace(UUID, "<id>").replace(WALL_TIME, "<time>").replace(PORT, "<port>");
}

/** A hash of what happened. Each actor's events count in order; frames, which may be concurrent, count as a set. */
export function digestOf(trace: readonly TraceEvent[]): string {
  const frames = trace.flatMap((event) =>
    event.type === "frame" ? normalise(JSON.stringify([event.actor, event.frame])) : [],
  );
  const events = trace
    .filter((event) => event.type !== "frame")
    .sort((left, right) => byCodeUnit(left.actor, right.actor))
    .map((event) => normalise(JSON.stringify(event)));
  const hash = createHash("sha256");
  for (const line of [...events, ...frames.sort(byCodeUnit)]) hash.update(`${line}\n`);
  return hash.digest("hex").slice(0, 32);
}
