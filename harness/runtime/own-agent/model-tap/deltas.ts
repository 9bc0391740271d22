// A model streams a value in pieces, where no search for a secret or an address would find it.
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { parseBody } from "../../../../protocols/net/body.ts";
import { isObject, type Json, type JsonObject, objectsIn } from "../../../../support/json.ts";

/** A text that grows over several events, and where this event holds its piece. */
type Piece = [text: string, holder: JsonObject, key: string];

function piecesIn(event: JsonObject): Piece[] {
  const under = (place: unknown[], holder: Json | undefined, ...keys: string[]): Piece[] =>
    objectsIn(holder).flatMap((one) => keys.map((key): Piece => [[...place, key].join(), one, key]));
  const { type, output_index, content_index, summary_index } = event;
  return [
    // Chat Completions
    ...objectsIn(event.choices).flatMap(({ index, delta }) => [
      ...under([index], delta, "content", "refusal", "reasoning", "reasoning_content"),
      ...objectsIn(objectsIn(delta)[0]?.tool_calls).flatMap((call) =>
        under([index, call.index], call.function, "arguments"),
      ),
    ]),
    // Responses
    ...under([type, output_index, content_index, summary_index], event, "delta"),
    // Messages
    ...under([event.index], event.delta, "text", "partial_json", "thinking"),
  ].filter(([, holder, key]) => typeof holder[key] === "string" && holder[key] !== "");
}

/** The same events, with each text whole in the place of its first piece. Its later pieces are empty. */
export function joinDeltas(stream: string): string {
  const events: EventSourceMessage[] = [];
  createParser({ onEvent: (event) => events.push(event) }).feed(`${stream}\n\n`);
  const values = events.map(({ data }) => parseBody(data));
  const firsts = new Map<string, JsonObject>();
  for (const [text, holder, key] of values.filter(isObject).flatMap(piecesIn)) {
    const first = firsts.get(text);
    if (first) [first[key], holder[key]] = [`${first[key]}${holder[key]}`, ""];
    else firsts.set(text, holder);
  }
  const written = events.map(({ event, data }, at) => {
    const lines = isObject(values[at]) ? JSON.stringify(values[at]) : data.replaceAll("\n", "\ndata: ");
    return `${event ? `event: ${event}\n` : ""}data: ${lines}\n\n`;
  });
  return written.join("");
}
