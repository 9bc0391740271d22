import { generateKeyPairSync } from "node:crypto";
import { expect, it } from "vitest";
import { redactor } from "../../guard/delegation/anonymize.ts";
import { Attestations, attest } from "../../guard/delegation/attest.ts";

it.each([
  [[], "Ask north-big, now."],
  [["big"], "Ask north-[redacted], now."],
  [["north", "north-big"], "Ask [redacted], now."],
])("redacting %j takes the longest name that fits, and nothing else", (names, redacted) => {
  expect(redactor(names)("Ask north-big, now.")).toBe(redacted);
});

it("an attestation is checked with the operator's public key alone", () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const signature = attest(privateKey, "c1", "A", "north-big");
  const attestations = new Attestations(publicKey, "c1");
  expect(["south-small", "north-big"].map((model) => attestations.admit("A", signature, model))).toEqual([false, true]);
});
