import type { Frame } from "../../evidence/frames.ts";
import type { Secrets } from "./secrets.ts";

export type FrameSink = (actor: string, frame: Frame) => void;

/** Records the frames of one exchange: a request and its response, or one socket. */
export type ExchangeSink = (frame: Frame) => void;

/** Returns the way to begin an actor's next exchange. Its frames are recorded with its number and without credentials. */
export function exchangesInto(record: FrameSink | undefined, secrets: Secrets): (actor: string) => ExchangeSink {
  // Redaction takes longer with every token, and a server that records nothing may issue them for days.
  if (!record) return () => () => {};
  const counts = new Map<string, number>();
  return (actor) => {
    const exchange = (counts.get(actor) ?? 0) + 1;
    counts.set(actor, exchange);
    return (frame) => record(actor, secrets.redact({ ...frame, exchange }));
  };
}
