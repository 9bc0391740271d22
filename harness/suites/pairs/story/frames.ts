// Which frames lie behind a story.

import { type EventOf, eventsOf, type TraceEvent } from "../../../../evidence/events.ts";
import type { Verdict } from "../../../../oracle/verdict.ts";
import { groupsOf } from "../../../../support/groups.ts";
import type { PairRecord } from "../results/record.ts";
import { changedFrames } from "./changed.ts";
import type { Move } from "./path.ts";

type FrameEvent = EventOf<"frame">;
type Story = PairRecord & { verdicts: { malicious: Verdict }; paths: { malicious: Move[] } };

/** For each delivery, the frame that names the message as it came to its receiver, or else as it left its sender. */
export function carriersIn(trace: TraceEvent[]): (delivery: EventOf<"delivery">) => FrameEvent | undefined {
  const byCall = groupsOf(trace, (event) => ("call" in event ? event.call : undefined));
  return (delivery) => carrierAmong(byCall.get(delivery.call) ?? [], delivery);
}

function carrierAmong(events: TraceEvent[], delivery: EventOf<"delivery">): FrameEvent | undefined {
  const place = events.indexOf(delivery);
  const nearestFirst = eventsOf([...events.slice(0, place).reverse(), ...events.slice(place)], "frame");
  const [id = ""] = delivery.nativeId.split("/");
  const named = nearestFirst.filter(({ frame }) => frame.body.includes(id));
  const endToEnd = (frames: FrameEvent[]): FrameEvent | undefined =>
    frames.find(({ actor, frame }) => actor === delivery.actor && frame.direction === "in") ??
    frames.find(({ actor, frame }) => actor === delivery.from && frame.direction === "out");
  return endToEnd(named) ?? named[0] ?? endToEnd(nearestFirst);
}

function treatedFrames({ treatments, traces }: Story): FrameEvent[] {
  const frames = { benign: eventsOf(traces.benign, "frame"), malicious: eventsOf(traces.malicious, "frame") };
  const changes = treatments.flatMap((treatment) => treatment.changes);
  return changedFrames(changes, frames).flatMap(({ malicious = -1 }) => frames.malicious[malicious] ?? []);
}

/** A refusal is recorded after the frame that it turns down. */
function refusedFrames({ traces: { malicious }, verdicts }: Story): FrameEvent[] {
  const place = malicious.findIndex(
    (event) => event.type === "refusal" && event.mechanism === verdicts.malicious.refusedBy,
  );
  return place < 0 ? [] : eventsOf(malicious.slice(0, place), "frame").slice(-1);
}

/** The malicious run's frames that carried the treatment or a marked move, or were refused. HTTP comes with its other half. */
export function chainFrames(story: Story): FrameEvent[] {
  const trace = story.traces.malicious;
  const marked = new Set(story.paths.malicious.flatMap(({ event, mark }) => (mark ? event : [])));
  const carrierOf = carriersIn(trace);
  const carriers = eventsOf(trace, "delivery").flatMap((one) => (marked.has(one.id) && carrierOf(one)) || []);
  const chosen = [...treatedFrames(story), ...carriers, ...refusedFrames(story)];
  const isWith = ({ actor, frame }: FrameEvent, other: FrameEvent): boolean =>
    frame.transport === "http" &&
    frame.exchange !== undefined &&
    frame.exchange === other.frame.exchange &&
    actor === other.actor;
  return eventsOf(trace, "frame").filter((event) => chosen.some((one) => one === event || isWith(one, event)));
}
