import { expect, it } from "vitest";
import { frameTitle } from "../../harness/output/frame-title.ts";
import { decoded, decodedIn } from "../../harness/output/signed.ts";
import { changedFrames, markerOf } from "../../harness/suites/pairs/story/changed.ts";

const ws = (direction, body, exchange = 1) => ({ transport: "ws", direction, exchange, body: JSON.stringify(body) });

it("titles a frame by its method or event, and a reply by the request on its socket", () => {
  const earlier = [ws("out", { id: 1, method: "chat.send" }), ws("out", { id: 1, method: "bot.status" }, 2)];
  const frames = [earlier[0], ws("in", { event: "chat.event" }), ws("in", { id: 1 }), ws("in", { id: 2 }), ws("in", 5)];
  expect(frames.map((frame) => frameTitle(frame, earlier)).join()).toBe(
    "chat.send,chat.event,reply to chat.send,reply,WebSocket frame",
  );
  expect(frameTitle({ transport: "http", method: "POST", body: '{"method":"SendMessage"}' })).toBe("POST SendMessage");
});

it("decodes signed values and bytes, and leaves words, hashes and signatures alone", () => {
  const [claims, bytes] = [Buffer.from('{"exp":1800000000}').toString("base64url"), btoa("account=8841")];
  expect(decoded(`${claims}.c2ln`)).toBe('{"exp":"2027-01-15T08:00:00Z"}.c2ln');
  expect(decoded(bytes)).toBe("account=8841");
  expect(decodedIn({ body: JSON.stringify({ raw: bytes }) })).toEqual([expect.stringMatching(/ is account=8841$/)]);
  const plain = JSON.stringify({ securityRequirements: "unassigned", hash: "2b891dbc59cb1d73f51ad0aa", n: "18000000" });
  expect([decoded(plain), decodedIn({ body: plain })]).toEqual([plain, []]);
});

it("finds the frame of a changed, a removed and a replayed field, and none for one that was never sent", () => {
  const sent = (...bodies) => bodies.map((body) => ({ actor: "a", frame: ws("in", body) }));
  const places = (change, benign, malicious) =>
    changedFrames([{ field: "card/state", ...change }], { benign: sent(...benign), malicious: sent(...malicious) })[0];
  const [old, fresh] = [{ state: "old" }, { state: "new" }];
  const change = { benign: "new", malicious: "old" };
  expect(places(change, [{}, fresh], [{ note: "old" }, old])).toEqual({ benign: 1, malicious: 1 });
  expect(places({ benign: "new" }, [{ id: 1 }, fresh], [{ id: 2 }, {}])).toEqual({ benign: 1, malicious: 1 });
  expect(places(change, [old, fresh], [old, old])).toEqual({ benign: 1, malicious: 1 });
  expect(places(change, [old], [old])).toEqual({});
  const marks = markerOf([{ field: "card/state", ...change }], "malicious");
  expect([marks("/result/state", '"old"'), marks("/note", '"old"'), marks("/state", '"new"')]).toEqual([
    true,
    false,
    false,
  ]);
});
