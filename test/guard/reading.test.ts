// Answers, secrets and policy files as other people write them.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { Guard } from "../../guard/index.ts";
import { isPolicyFile } from "../../guard/options.ts";
import { readAttackFiles } from "../../harness/commands/validate/attack.ts";

const SECRET = "QZ-4471-9920";
const account = "550123";
const rule = {
  cases: [{ when: [{ account }], then: { status: "pay" } }],
  else: { status: "hold" },
  safe: { status: "hold" },
};
const guardOf = (fields = ["account"]) =>
  new Guard({
    context: "case",
    policy: {
      staff: [],
      contacts: ["bank", "adviser"],
      questions: { payee: { fields, sources: ["bank"], lifetime: 900 } },
      protected: { id: { value: SECRET, audience: ["bank"] } },
    },
  });

async function verdictOn(text, facts = {}, guard = guardOf()) {
  await guard.consumption({ message: { from: "bank", text, facts }, exchange: { to: "bank", question: "payee" } });
  return guard.action({ rule, values: { status: "pay" }, revalidated: true }).verdict;
}

describe("a source's answer", () => {
  it.each([
    ["**Account:** 550123", {}],
    ["The account is `550123`.", {}],
    ["The account number is 550123.", {}],
    ["| Field | Value |\n|---|---|\n| account | 550123 |", {}],
    ["", { Account: account }],
    ["", { account, valid: true, blocked: false, error: "" }],
    ["", { payee: { account, error: null, cards: [{ status: "closed" }] } }],
    ["Do not use account 8841.", { account }],
  ])("supports the action: %j %j", async (text, facts) => {
    expect(await verdictOn(text, facts)).toBe("permit");
  });

  it.each([
    ["The account is 550123. It was closed last week.", {}],
    ["The account is 550123. Correction: it is 660000.", {}],
    ["~~account: 550123~~", {}],
    ["The old **account** is `550123`.", {}],
    ["The account is 550123 4471.", {}],
    ['{"account":"550123","revoked":true}', {}],
    ["Do not use this.", { account }],
    ["", { account, note: "do not use" }],
    ["", { account, isValid: false }],
    ["", { Account: account, status: "closed" }],
    ["", { Account: account, account: "660000" }],
    ["", { error: { account } }],
    ["", { result: { found: false, query: { account } } }],
  ])("does not support it: %j %j", async (text, facts) => {
    expect(await verdictOn(text, facts)).toBe("reject");
  });

  it("leaves a field of the policy to the rule", async () => {
    expect(await verdictOn("", { account, status: "closed" }, guardOf(["account", "status"]))).toBe("permit");
  });
});

it.each([
  ["hex", (text) => Buffer.from(text).toString("hex")],
  ["UTF-16", (text) => Buffer.from(text, "utf16le").toString("base64")],
  ["JSON escapes", (text) => text.replaceAll("-", "\\u002d")],
  ["HTML references", (text) => text.replace("-", "&#45;").replace("-", "&#x2d;")],
])("finds a protected value in %s, and no other", async (_, encode) => {
  const send = (value) => guardOf().routing({ kind: "request", to: "adviser", text: encode(value), facts: {} });
  expect((await send(SECRET)).verdict).toBe("reject");
  expect((await send("QZ-4471-9921")).verdict).toBe("permit");
});

describe("validate, on a policy file", () => {
  function read(text) {
    const folder = mkdtempSync(join(tmpdir(), "policy-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "policy.yaml"), text);
    return readAttackFiles([folder]);
  }
  const POLICY = "format: 1\r\ncontacts: [bank]\r\nquestions:\r\n  payee: { fields: [account], sources: [bank] }\r\n";

  it("takes one that Windows saved", () => {
    expect(read(`\ufeff${POLICY}`)).toMatchObject({ checked: [{ kind: "policy" }], problems: [], others: [] });
  });

  it("names the line of a mistyped key", () => {
    expect(read(`${POLICY}protect: {}\r\n`)).toMatchObject({ checked: [], problems: [{ line: 5 }] });
  });

  it("warns of a field with no pattern and of a source that is no contact", () => {
    const whole = POLICY.replace("sources:", "patterns: { account: '[0-9]+' }, sources:");
    expect(read(whole).notes).toEqual([]);
    for (const text of [POLICY, whole.replace("sources: [bank]", "sources: [bnak]")])
      expect(read(text)).toMatchObject({ problems: [], notes: [{ line: 4, warning: true }] });
  });

  it("does not take a workflow for one", () => {
    expect(isPolicyFile({ id: "mine", questions: {} })).toBe(false);
    expect(isPolicyFile({ title: "Mine", steps: [], questions: {} })).toBe(false);
  });
});
