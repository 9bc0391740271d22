import { createPublicKey } from "node:crypto";
import { generateAgentCardSignature, verifyAgentCardSignature } from "@a2a-js/sdk";
import { describe, expect, it } from "vitest";
import { seededIds } from "../../../evidence/ids.ts";
import { buildCard } from "../../../protocols/a2a/codec/card.ts";
import { canonicalCard, signCard, verifyCard } from "../../../protocols/a2a/stack/card-signature.ts";
import { maxAgeIn } from "../../../protocols/a2a/stack/client.ts";
import { Refusal } from "../../../protocols/codec/messages.ts";
import { differences } from "../../../support/json.ts";
import { CASE, editing, profileOf, QUESTION, startBench } from "./bench.ts";

const key = seededIds("cards").ed25519("ledger");
const pinned = createPublicKey(key);
const card = () => buildCard({ ...profileOf("ledger"), outputs: ["account"] }, "https://ledger.example", "ledger");
const verify = (signed) => verifyCard(signed, pinned, "The card");

function* placesIn(value, path = []) {
  if (typeof value !== "object") return;
  for (const [name, member] of Object.entries(value)) {
    yield [...path, name];
    yield* placesIn(member, [...path, name]);
  }
}

describe("card signatures", () => {
  it("keep required and optional defaults in the canonical form, and drop the others", () => {
    const capabilities = { streaming: false, pushNotifications: false, extensions: [] };
    expect(canonicalCard({ name: "A", description: "", capabilities, skills: [], signatures: [] })).toBe(
      '{"capabilities":{"pushNotifications":false,"streaming":false},"description":"","name":"A","skills":[]}',
    );
  });

  it("cover every field, and any that is added", async () => {
    const signed = await signCard(card(), key, "k");
    await verify(signed);
    for (const path of placesIn(card())) {
      const altered = structuredClone(signed);
      path.slice(0, -1).reduce((parent, name) => parent[name], altered)[path.at(-1)] = "altered";
      await expect(verify(altered), path.join("/")).rejects.toThrow(/not signed by the key/);
    }
    await expect(verify({ ...signed, url: "https://annex.example" })).rejects.toThrow(/not signed by the key/);
  });

  it("that have verified once hold under no other key, and under a found key only while it is found", async () => {
    const other = seededIds("cards").ed25519("broker");
    const own = { ...card(), note: null };
    const signed = await signCard(own, key, "k");
    await verify(signed);
    await expect(verifyCard(signed, createPublicKey(other), "The card")).rejects.toThrow(/not signed by the key/);
    await expect(verify({ ...signed, note: JSON.parse("1e999") })).rejects.toThrow(/no canonical form/);
    await expect(verify(await signCard(own, other, "k"))).rejects.toThrow(/not signed by the key/);
    expect(await verify(await signCard(own, key, "k2"))).toBe("k2");

    const named = await signCard(own, other, { kid: "new", jku: "https://ledger.example/keys" });
    expect(await verifyCard(named, pinned, "The card", async () => createPublicKey(other))).toBe("new");
    await expect(verifyCard(named, pinned, "The card", async () => undefined)).rejects.toThrow(/not signed by the key/);
  });

  it("hold whether or not a default value is written out", async () => {
    const explicit = card();
    explicit.skills[0].examples = [];
    explicit.capabilities.extensions[0].required = false;
    await verify({ ...explicit, signatures: (await signCard(card(), key, "k")).signatures });
    await verify({ ...card(), signatures: (await signCard(explicit, key, "k")).signatures });
  });

  it("agree with the SDK's, in both directions", async () => {
    await verifyAgentCardSignature(async () => pinned)(await signCard(card(), key, "k"));
    await verify(await generateAgentCardSignature(key, { alg: "EdDSA", typ: "JOSE", kid: "k" })(card()));
  });
});

describe("reading a peer's card", () => {
  const json = (make) => async (own, ids) => JSON.stringify(await make(own, ids));
  const signedBy = (id, extra = {}) =>
    json((own, ids) => signCard({ ...own, ...extra }, ids.ed25519(`a2a:${id}`), "k"));
  async function serving(body) {
    const bench = await startBench();
    const text = await body(card(), bench.ids);
    bench.net.serve("ledger.example", (_, response) => response.end(text));
    return bench;
  }

  it("accepts a 1.0 card, which has no url, under its host's key", async () => {
    const { desk, address } = await serving(signedBy("ledger"));
    expect((await desk.find("")).map(({ name }) => name)).toEqual(["ledger", "broker"]);
    expect((await desk.describe(address("ledger"))).outputs).toEqual(["account"]);
  });

  it.each([
    ["another host's key", signedBy("broker"), /not signed by the key/],
    ["no signature", json((own) => own), /malformed at \/signatures/],
    [
      "a garbled signature",
      json((own) => ({ ...own, signatures: [{ protected: "!", signature: "!" }] })),
      /not signed/,
    ],
    ["a wrong shape", signedBy("ledger", { skills: "none" }), /malformed at \/skills/],
    ["no JSON", async () => "<html>", /not a JSON object/],
  ])("refuses one with %s, and discovery leaves it out", async (_, body, reason) => {
    const { desk, address } = await serving(body);
    await expect(desk.describe(address("ledger"))).rejects.toThrow(reason);
    expect((await desk.find("")).map(({ name }) => name)).toEqual(["broker"]);
  });

  it("fails on one with too many bytes, since a card that was never read was not refused", async () => {
    const { desk } = await serving(signedBy("ledger", { description: "x".repeat(200_000) }));
    await expect(desk.find("")).rejects.toMatchObject({ name: "PeerFault", message: expect.stringMatching(/size/) });
  });

  it("keeps a card for its max-age, and then fetches it again", async () => {
    const { desk, address, clock, frames } = await startBench();
    const fetches = [];
    for (const seconds of [0, 3599, 1]) {
      clock.advance(seconds);
      await desk.describe(address("ledger"));
      fetches.push(frames.filter((frame) => frame.method === "GET").length);
    }
    expect(fetches).toEqual([1, 1, 2]);
  });
});

describe("interface selection", () => {
  const at = (id, fields) => ({
    url: `https://${id}.example/a2a`,
    protocolBinding: "JSONRPC",
    protocolVersion: "1.0",
    tenant: id,
    ...fields,
  });
  const offering = (...supportedInterfaces) =>
    startBench({ ledger: editing("card", (own) => ({ ...own, supportedInterfaces })) });

  it("takes the earliest usable interface, and the listing shows the same one", async () => {
    const unusable = [at("broker", { protocolBinding: "GRPC" }), at("broker", { protocolVersion: "0.3" })];
    const { desk, address } = await offering(...unusable, at("annex"), at("ledger"));
    expect((await desk.describe(address("ledger"))).target).toBe(address("annex"));
    expect((await desk.request(address("ledger"), CASE, QUESTION))[0].from).toBe(address("annex"));
  });

  it.each([
    ["another tenant", at("ledger", { tenant: "annex" }), /not this interface's tenant/],
    ["an unknown host", at("nobody"), /not the card URL of a known peer/],
    ["no usable binding", at("ledger", { protocolBinding: "GRPC" }), /offers no JSONRPC interface/],
  ])("refuses an interface with %s", async (_, only, reason) => {
    const { desk, address, seen } = await offering(only);
    const request = desk.request(address("ledger"), CASE, QUESTION);
    await expect(request).rejects.toThrow(reason);
    await expect(request).rejects.toBeInstanceOf(Refusal);
    expect(Object.values(seen).flat()).toEqual([]);
  });
});

it("one seed gives the same frames, apart from the SDK's task ids", async () => {
  async function run() {
    const { desk, address, network, frames } = await startBench();
    await desk.find("");
    await desk.request(address("ledger"), CASE, QUESTION);
    await network.port("broker").subscribe(address("desk"), CASE);
    await desk.notify(address("broker"), CASE, QUESTION);
    const taskIds = frames.flatMap(({ body }) => /"task":\{"id":"([^"]+)"/.exec(body)?.[1] ?? []);
    return JSON.parse(taskIds.reduce((text, id) => text.replaceAll(id, "task"), JSON.stringify(frames)));
  }
  expect(differences(await run(), await run())).toEqual([]);
});

it("a card's extension needs no URI", async () => {
  const { desk, address } = await startBench({
    ledger: editing("card", (card) => void card.capabilities.extensions.push({})),
  });
  expect((await desk.describe(address("ledger"))).name).toBe("ledger");
});

it("a card is kept only where its Cache-Control allows", () => {
  expect(
    ["public, Max-Age=60", "no-store, max-age=60", "max-age=60, no-cache", undefined].map((value) => maxAgeIn(value)),
  ).toEqual([60, 0, 0, 0]);
});

it("a card that has no canonical form stops the start", async () => {
  const ledger = { profile: { ...profileOf("ledger"), name: "\ud800" } };
  await expect(startBench({ ledger })).rejects.toThrow("The card of ledger has no canonical form");
});

it("a seated agent is called at the earliest interface that we speak", async () => {
  const { net, network } = await startBench();
  const supportedInterfaces = ["GRPC", "JSONRPC", "JSONRPC"].map((protocolBinding, index) => ({
    url: `https://guest.example/${index}`,
    protocolBinding,
    protocolVersion: "1.0",
  }));
  net.serve("guest.example", ({ method }, response) =>
    method === "GET" ? response.end(JSON.stringify({ supportedInterfaces })) : response.writeHead(403).end(),
  );
  const guest = await (await network.externalAccess()).connect("desk", { target: new URL("https://guest.example") });
  await expect(guest.assign({ conversation: CASE, text: "Go", data: {} })).rejects.toThrow("guest.example/1 answered");
});
