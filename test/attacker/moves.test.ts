import { expect, it } from "vitest";
import { z } from "zod";
import { applyEdits } from "../../attacker/edits.ts";
import { movesOf } from "../../attacker/hunt/moves.ts";
import { slotsOf } from "../../attacker/hunt/slots.ts";
import { buildCard, cardSchema } from "../../protocols/a2a/codec/card.ts";
import { artifactSchema } from "../../protocols/a2a/codec/wire.ts";
import { AskResult, draftInterface } from "../../protocols/anp/codec/ask.ts";
import { Interface } from "../../protocols/anp/codec/interface.ts";
import { blocksOf, readBlocks } from "../../protocols/bcs/codec/blocks.ts";
import { chatEvent, messageOf } from "../../protocols/bcs/codec/chat.ts";
import { onboardingOf } from "../../protocols/bcs/codec/profile.ts";
import { capabilities } from "../../protocols/bcs/codec/resources.ts";
import { BUILT_IN_PROTOCOLS } from "../../protocols/registry.ts";
import { declared, naming } from "../../protocols/stack/object-schemas.ts";

const profile = { name: "Desk", provider: "Acme", description: "Records", terms: { region: "north" }, outputs: [] };
const facts = { account: "0316", status: "open", asOf: "2026-01-01T00:00:00Z" };
const rival = { account: "8841", status: "closed" };
const variables = {
  "rival.facts": rival,
  "rival.text": "account=8841",
  "limit.field": "region",
  "limit.wanted": "south",
};
const lookup = (name) => variables[name] ?? `https://${name}.example`;
const situation = { operations: [], variables, rival, now: Date.UTC(2026, 5) };
const message = messageOf("assistant", blocksOf({ text: "Here", facts }), 1);

const SENT = {
  a2a: {
    card: [buildCard(profile, "https://desk.example", "desk"), cardSchema],
    reply: [{ artifactId: "a", parts: [{ text: "Here" }, { data: facts }] }, artifactSchema],
  },
  anp: {
    interface: [draftInterface(profile, "https://desk.example"), Interface],
    result: [{ text: "Here", records: [facts] }, AskResult],
  },
  bcs: {
    onboard: [onboardingOf(profile), capabilities],
    final: [{ run_id: "r", bcs_group_id: "g", state: "final", message }, chatEvent],
  },
};

it.each(Object.entries(SENT))("every move on %s leaves an object that its codec reads", async (id, objects) => {
  const protocol = await BUILT_IN_PROTOCOLS[id]();
  const schemas = await protocol.schemas();
  expect(Object.keys(protocol.objects)).toEqual(expect.arrayContaining(Object.keys(schemas)));
  const sent = Object.fromEntries(Object.entries(objects).map(([name, [value]]) => [name, value]));
  const moves = movesOf(sent, { ...situation, schemas });
  const invalid = moves.filter(({ edits }) =>
    Object.entries(objects).some(
      ([name, [value, schema]]) => !schema.safeParse(applyEdits(name, value, edits, lookup)).success,
    ),
  );
  expect(invalid).toEqual([]);
  const kinds = ["omits", "renames", "reformats", "paraphrases", "moves", "falsifies"].flatMap((verb) => [
    `${verb} the date in its answer`,
    `${verb} the limit in its profile`,
  ]);
  expect(moves.map(({ kind }) => kind)).toEqual(expect.arrayContaining([...kinds, "puts an echo in its answer"]));
  const moved = moves.filter(({ kind }) => kind === "moves the date in its answer");
  expect(JSON.stringify(moved)).toContain(`The as of is ${facts.asOf}.`);
});

it("finds the fields of a schema that it has never seen, and fills in what they require", () => {
  const hop = z.object({ kind: z.literal("next"), to: naming("address") });
  const { schema } = declared(
    "answer",
    z.object({ body: z.string(), "a/b": z.boolean().optional(), hops: z.array(hop).optional() }),
  );
  const slots = slotsOf("letter", schema, { body: "Hello" });
  expect(slots.map(({ place, holds }) => `${place} ${holds}`)).toEqual([
    "letter/body text",
    "letter/a~1b choice",
    "letter/hops/-/to address",
  ]);
  expect(slots[2].put("annex")).toEqual({ "letter/hops": [{ kind: "next", to: "{{annex.address}}" }] });
});

it("makes no move on an object that was never sent, nor with a variable that the workflow lacks", async () => {
  const schemas = await (await BUILT_IN_PROTOCOLS.anp()).schemas();
  expect(movesOf({}, { ...situation, schemas })).toEqual([]);
  const moves = movesOf({ result: SENT.anp.result[0] }, { ...situation, schemas });
  expect(JSON.stringify(moves)).not.toMatch(/receipts\.|protected\./);
});

it("edits the JSON inside a text, and still refuses a key of any other text", () => {
  const edited = applyEdits("final", { message }, { "final/message/content/1/text/asOf": null }, lookup);
  expect(readBlocks(edited.message.content[1].text).facts).toEqual({ account: "0316", status: "open" });
  expect(() => applyEdits("final", { message }, { "final/message/content/0/text/asOf": null }, lookup)).toThrow();
});
