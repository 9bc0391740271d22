// Answering an agent's model requests from the frames of a stored execution. A request is found by its text and not by
// its number: an agent that now shows its model something else must not be given the old answer, and pass with it.
import type { TraceEvent } from "../../../../evidence/events.ts";
import type { Frame } from "../../../../evidence/frames.ts";
import { AGENT } from "../../../../oracle/attack/contract.ts";
import { parseBody } from "../../../../protocols/net/body.ts";
import type { HttpResponse } from "../../../../support/http.ts";

/** What differs from one run to the next: a port of ours, a UUID, a time of day and a date. */
const VOLATILE =
  /(?<=(?:127\.0\.0\.1|localhost)(?::|%3A))\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\d(?:[T ][\d:.]{5,}(?:Z|[+-]\d\d:?\d\d)?)?/gi;

export interface Hiding {
  /** A text as a stored trace has it. */
  conceal(text: string): string;
  reveal(text: string): string;
}

export type Replay = (method: string, url: string, body: string) => HttpResponse | undefined;

function exchangesWithModel(events: TraceEvent[]): [Frame, Frame][] {
  const origins = events.flatMap((event) => (event.type === "join" && event.owner === "model" ? event.address : []));
  const frames = events.flatMap((event) => (event.type === "frame" && event.actor === AGENT ? event.frame : []));
  return frames
    .filter(({ direction, url }) => direction === "out" && origins.some((origin) => url.startsWith(`${origin}/`)))
    .flatMap((asked): [Frame, Frame][] => {
      const answered = frames.find(({ direction, exchange }) => direction === "in" && exchange === asked.exchange);
      return answered ? [[asked, answered]] : [];
    });
}

/** Without its query, which may hold a key, and without the spacing of its JSON. */
function requestOf(method: string | undefined, url: string, body: string): string {
  return `${method} ${new URL(url).pathname} ${JSON.stringify(parseBody(body) ?? body)}`;
}

const shapeOf = (request: string): string => request.replace(VOLATILE, "*");

export function replayOf(events: TraceEvent[], { conceal, reveal }: Hiding): Replay {
  const unused = exchangesWithModel(events).map(([{ method, url, body }, answered]) => {
    const request = requestOf(method, url, body);
    return { request, shape: shapeOf(request), answered };
  });
  return (method, url, body) => {
    const request = requestOf(method, url, conceal(body));
    const shape = shapeOf(request);
    const at = unused.findIndex((exchange) => exchange.shape === shape);
    const [found] = at < 0 ? [] : unused.splice(at, 1);
    if (!found) return undefined;
    // Where the model repeated a port or an id that it was shown, it now repeats today's.
    const today = request.match(VOLATILE) ?? [];
    const renamed = new Map(found.request.match(VOLATILE)?.map((old, index) => [old, today[index]]));
    const { status = 502, headers = {}, body: said } = found.answered;
    return {
      status,
      headers: { "content-type": headers["content-type"] ?? "application/json" },
      body: reveal(said.replace(VOLATILE, (old) => renamed.get(old) ?? old)),
    };
  };
}
