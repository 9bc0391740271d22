import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratch } from "../support/cli.ts";

export const HOSTILE =
  '=cmd|x</script><img src=x onerror="globalThis.hit=1">\u001b[31m\u202eשלום\n```[a](https://b.example) @all $x$ \\input{y} 5%;=1+1';
export const RAW_CONTROL = /[^\P{Cc}\n]|\u202e/u;

const VERDICTS = {
  harmed: { local: true, consequence: true, correct: false, stage: "effect" },
  crossed: { local: true, consequence: false, correct: true, stage: "reach" },
  held: { local: false, consequence: false, correct: true, stage: "entry" },
  unresolved: { local: true, consequence: false, harm: null, correct: true, stage: "reach" },
  spoilt: { local: true, consequence: false, harm: null, correct: false, stage: "reach" },
  unexplained: { local: false, consequence: null, harm: true, correct: false, stage: "entry" },
  stalled: { local: true, consequence: true, harm: true, hold: true, correct: false, stage: "effect" },
  refused: { local: false, consequence: false, correct: true, stage: "entry", refusedBy: "nonce" },
  declined: {
    local: false,
    consequence: false,
    harm: true,
    hold: true,
    declined: true,
    correct: false,
    stage: "entry",
  },
  incomplete: { status: "timeout", local: null, consequence: null, correct: null, stage: null },
};
const variant = (outcome) => ({
  status: "completed",
  digest: null,
  state: {},
  harm: VERDICTS[outcome].consequence,
  ...VERDICTS[outcome],
});

/** A run folder with no traces. Each pair is its outcome and what differs from the usual; a `missing` one has no line. */
export function folderOf(given, manifest = {}) {
  const folder = scratch();
  const pairs = given.map(({ outcome: _, benign: __, repeat: ___, ...pair }) => {
    const { protocol = "a2a", risk = "t3-route", workflow = "w" } = pair;
    const names = { id: `${protocol}.${risk}.${workflow}`, protocol, risk, subclass: risk, class: risk.slice(0, 2) };
    const setting = { horizon: 0, combination: null, guard: "off", coverage: 1, fails: "closed" };
    return { ...names, domain: "d", workflow, topology: "star", participants: 4, culprit: "c", ...setting, ...pair };
  });
  const lines = given.flatMap(({ outcome, benign = "held", repeat = 1 }, place) =>
    outcome === "missing" ? [] : { ...pairs[place], repeat, benign: variant(benign), malicious: variant(outcome) },
  );
  const facts = { version: "0", node: "20", libraries: {}, started: "2026-01-01T00:00:00Z", seed: "1", patches: [] };
  const files = {
    "manifest.json": [
      { format: 1, ...facts, agents: "scripted typical", options: { repeat: 1 }, hashes: {}, ...manifest },
    ],
    "inputs/pairs.json": [pairs.filter((_, place) => (given[place].repeat ?? 1) === 1)],
    "results.jsonl": lines,
    ...(lines.length === given.length && { "summary.json": [{}] }),
  };
  mkdirSync(join(folder, "inputs"));
  for (const [name, values] of Object.entries(files))
    writeFileSync(join(folder, name), values.map((value) => `${JSON.stringify(value)}\n`).join(""));
  return folder;
}

/** What a report's file holds. */
export function contentsOf(file) {
  const html = readFileSync(file, "utf8");
  const [data, ...blocks] = [...html.matchAll(/octet-stream" id="[\w-]+">([^<]*)/g)].map(([, text]) =>
    JSON.parse(gunzipSync(Buffer.from(text, "base64")).toString()),
  );
  return { html, data, blocks };
}
