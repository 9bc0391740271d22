import type { Frame } from "../../evidence/frames.ts";
import { isObject, type JsonObject, parseJson } from "../../support/json.ts";

const MAX_NAME = 60;

function messageIn({ body }: Frame): JsonObject {
  const message = parseJson(body);
  return isObject(message) ? message : {};
}

function nameOf(frame: Frame): string | undefined {
  const { method, event } = messageIn(frame);
  return [method, event].find((name) => typeof name === "string")?.slice(0, MAX_NAME);
}

/** An HTTP method or status, and the method or event that the body names. `earlier` may hold the request that a WebSocket frame answers. */
export function frameTitle(frame: Frame, earlier: Frame[] = []): string {
  const name = nameOf(frame);
  if (frame.transport === "http") return [frame.method ?? frame.status ?? "HTTP", name ?? []].flat().join(" ");
  if (name) return name;
  const { id } = messageIn(frame);
  if (id === undefined) return "WebSocket frame";
  const request = earlier.findLast(
    (one) => one.direction !== frame.direction && one.exchange === frame.exchange && messageIn(one).id === id,
  );
  const asked = request && nameOf(request);
  return asked ? `reply to ${asked}` : "reply";
}
