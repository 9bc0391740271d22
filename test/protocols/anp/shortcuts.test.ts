// Each case first has the honest object signed and verified, so that there is a result to be wrongly remembered.
import { jwtVerify, SignJWT } from "jose";
import { describe, expect, it } from "vitest";
import { seededIds } from "../../../evidence/ids.ts";
import { draftInterface } from "../../../protocols/anp/codec/ask.ts";
import { parseDid } from "../../../protocols/anp/codec/did.ts";
import { publicJwk, signBytes, verifyBytes } from "../../../protocols/anp/wire/crypto.ts";
import { readSignature, signatureHeaders } from "../../../protocols/anp/wire/http-signature.ts";
import {
  draftDidDocument,
  signDidDocument,
  signerAt,
  verifyDidDocument,
} from "../../../protocols/anp/wire/identity.ts";
import { metaSchemaProblem } from "../../../protocols/anp/wire/meta-schema.ts";
import {
  verifyDescriptionProof,
  verifyProof,
  withDescriptionProof,
  withProof,
} from "../../../protocols/anp/wire/proofs.ts";
import { issueToken, subjectOf } from "../../../protocols/anp/wire/token.ts";

const ids = seededIds("shortcuts");
// A bare DID binds no key, so these two differ in nothing else.
const [signer, other] = ["a", "b"].map((label) => signerAt("a.test", [], ids.ed25519(label)));
const [issuer, otherIssuer] = [signer, other].map((one) => draftDidDocument(one, []));
const BINDING = { domain: "a.test", challenge: "c" };

describe("what is remembered gives no false pass", () => {
  it("of keys, which depend on both the seed and the label", () => {
    const keys = [ids.ed25519("a"), ids.ed25519("b"), seededIds("another").ed25519("a")];
    expect(new Set(keys.map((key) => publicJwk(key).x)).size).toBe(3);
  });

  it("of bytes, under another key or with one byte changed", () => {
    const [key, data] = [publicJwk(signer.privateKey), Buffer.from("message")];
    const signature = signBytes(signer.privateKey, data);
    expect(verifyBytes(key, data, signature)).toBe(true);
    expect(verifyBytes(publicJwk(other.privateKey), data, signature)).toBe(false);
    expect(verifyBytes(key, Buffer.from("massage"), signature)).toBe(false);
    expect(verifyBytes(key, data, Buffer.from(signature.map((byte, at) => (at ? byte : byte ^ 1))))).toBe(false);
  });

  it.each([
    ["an object", (...given) => withProof(...given), (object, by) => verifyProof(object, by, "it")],
    [
      "a description",
      (...given) => withDescriptionProof(...given, BINDING),
      (object, by) => verifyDescriptionProof(object, by, "a.test"),
    ],
  ])("of the proof on %s", (_, sign, verify) => {
    const object = { account: "0316", limit: null };
    const signed = sign(object, signer, 0);
    verify(signed, issuer);
    expect(() => verify(signed, otherIssuer)).toThrow(/does not verify/);
    expect(() => verify(signed, { ...issuer, assertionMethod: [], authentication: [] })).toThrow(/not a key/);
    expect(() => verify({ ...signed, account: "0317" }, issuer)).toThrow(/does not verify/);
    expect(() => verify({ ...signed, limit: JSON.parse("1e999") }, issuer)).toThrow(/no canonical/);
    verify(sign(object, other, 0), otherIssuer);
    verify(sign(object, signer, 1000), issuer);
    verify(sign({ ...object, account: "0317" }, signer, 0), issuer);
  });

  it("of one recipe's proof, when it is read by the other", () => {
    const signed = withProof({ name: "A" }, signer, 0);
    verifyProof(signed, issuer, "it");
    expect(() => verifyDescriptionProof(signed, issuer, "a.test")).toThrow(/does not verify/);
  });

  it("of a DID Document, under another DID or with a change", () => {
    const document = signDidDocument(issuer, signer, 0);
    expect(verifyDidDocument(signer.did, document).id).toBe(signer.did);
    expect(() => verifyDidDocument("did:wba:b.test", document)).toThrow(/The id in/);
    expect(() => verifyDidDocument(signer.did, { ...document, deactivated: true })).toThrow(/does not verify/);
  });

  it("of a request's signature, whichever part differs", async () => {
    const request = { method: "POST", url: "https://b.test/rpc", headers: { accept: "a" }, body: "1" };
    const usual = {
      request,
      by: signer,
      stamp: { now: 1000, nonce: "n" },
      fields: ["@method", "@target-uri", "accept"],
    };
    const requests = [{ method: "PUT" }, { url: "https://c.test/rpc" }, { headers: { accept: "b" } }, { body: "2" }];
    const changes = [
      {},
      ...requests.map((change) => ({ request: { ...request, ...change } })),
      { by: other },
      { by: { ...signer, keyId: `${signer.did}#key-2` } },
      { stamp: { now: 2000, nonce: "n" } },
      { stamp: { now: 1000, nonce: "m" } },
      { fields: ["@method", "@target-uri"] },
    ];
    const all = await Promise.all(
      changes
        .map((change) => ({ ...usual, ...change }))
        .map((o) => signatureHeaders(o.request, o.by, o.stamp, o.fields)),
    );
    expect(new Set(all.map(({ signature }) => signature)).size).toBe(changes.length);

    const verify = (sent, by) => readSignature({ ...sent, headers: { ...sent.headers, ...all[0] } }).verify(by);
    verify(request, issuer);
    expect(() => verify(request, otherIssuer)).toThrow(/does not verify/);
    for (const change of requests) expect(() => verify({ ...request, ...change }, issuer)).toThrow(/does not/);
  });

  it("of a parsed DID or a public key, which no caller can change", () => {
    expect(() => parseDid("did:wba:a.test:user").segments.push("x")).toThrow(TypeError);
    expect(() => Object.assign(publicJwk(signer.privateKey), { x: "" })).toThrow(TypeError);
  });
});

describe("an access token", () => {
  const claims = { sub: signer.did, aud: "https://b.test", iat: 0, exp: 60 };
  const key = ids.bytes("tokens");
  const token = issueToken(claims, key);

  it("is the JWT that jose writes and reads", async () => {
    expect(token).toBe(await new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(key));
    expect((await jwtVerify(token, key, { currentDate: new Date(0) })).payload).toEqual(claims);
  });

  it("holds only unchanged, under its key, for its audience and until it expires", () => {
    expect(subjectOf(token, key, claims.aud, 59)).toBe(signer.did);
    expect(subjectOf(token, key, claims.aud, 60)).toBeUndefined();
    expect(subjectOf(token, key, "https://c.test", 0)).toBeUndefined();
    expect(subjectOf(token, ids.bytes("other"), claims.aud, 0)).toBeUndefined();
    const changed = [...token].map((sign, at) => token.slice(0, at) + (sign === "A" ? "é" : "A") + token.slice(at + 1));
    const accepted = [...changed, "", ".", `${token}.`].filter((one) => subjectOf(one, key, claims.aud, 0));
    expect(accepted).toEqual([]);
  });
});

describe.each(["1.3.2", "1.4.0"])("the meta-schema of OpenRPC %s", (openrpc) => {
  const profile = { name: "Shop", provider: "Shop Ltd", description: "Sells", terms: {}, outputs: [] };
  const valid = { ...draftInterface(profile, "https://a.test/rpc"), openrpc };
  const taking = (schema) => ({ ...valid, methods: [{ ...valid.methods[0], params: [{ name: "p", schema }] }] });

  it("passes a valid document, also after an invalid one", () => {
    expect(metaSchemaProblem({ ...valid, info: {} })).toMatch(/not valid OpenRPC: \/info must have required/);
    expect(metaSchemaProblem(taking({ type: "string" }))).toBeUndefined();
  });

  it.each([{ type: "text" }, { pattern: "(" }, { $ref: "a b" }, { enum: [{ valueOf: 1 }, { valueOf: 2 }] }])(
    "refuses the schema %j",
    (schema) => expect(metaSchemaProblem(taking(schema))).toMatch(/not valid OpenRPC/),
  );
});
