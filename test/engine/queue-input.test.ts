import fc from "fast-check";
import { expect, it } from "vitest";
import { readOffers } from "../../harness/queue/messages.ts";
import { reviewServer } from "../../harness/queue/redis.ts";
import { damagedJson, damagedText, fuzz, pollution } from "../support/fuzz.ts";

const OFFER = { queue: "run-1", sitting: "1", identity: { version: "9.0.0" }, whatever: "is new" };

it("reads any stored offer as one with a safe name, or passes it over", async () => {
  const offersIn = (text) => readOffers({ smembers: async () => ["run-1"], mget: async () => [text] });
  expect(await offersIn(JSON.stringify(OFFER))).toEqual([OFFER]);
  const texts = fc.oneof(damagedJson(OFFER).map(JSON.stringify), damagedText(JSON.stringify(OFFER)));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      for (const { queue, identity } of await offersIn(text))
        expect([queue, identity.version]).toEqual([expect.stringMatching(/^[\w-]+$/), expect.any(String)]);
    }),
    fuzz(),
  );
  expect(pollution()).toEqual([]);
});

it("warns of a Redis that evicts, and refuses one that cannot serve", () => {
  const info = (fields) =>
    Object.entries({ redis_version: "6.10.0", role: "master", maxmemory: 9, maxmemory_policy: "noeviction", ...fields })
      .map(([name, value]) => `${name}:${value}\r\n`)
      .join("");
  expect(reviewServer(info({}))).toBeUndefined();
  expect(reviewServer(info({ maxmemory_policy: "volatile-lru", maxmemory: 0 }))).toBeUndefined();
  expect(reviewServer(info({ maxmemory_policy: "volatile-lru" }))).toContain("volatile-lru");
  expect(() => reviewServer(info({ redis_version: "6.0.16" }))).toThrow("needs 6.2 or later");
  expect(() => reviewServer(info({ cluster_enabled: 1 }))).toThrow("cluster");
  expect(() => reviewServer(info({ role: "slave" }))).toThrow("replica");
});
