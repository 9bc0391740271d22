// Decides whether two plans are the same run, and describes how they differ.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { sha256 } from "../../support/hash.ts";
import { own, unique } from "../../support/json.ts";
import { VERSION } from "../../support/package.ts";
import { prettyJson } from "../store/writer.ts";
import { flagOf, givenOf } from "./options.ts";
import { hashOfFiles } from "./setup.ts";
import type { Plan, Suite } from "./suite.ts";

const MAX_NAMED = 8;

export type Identity = Plan["facts"] & { version: string; hashes: Record<string, string> };

/** The text of each file under `inputs/`. */
export function inputFilesOf(plan: Pick<Plan, "inputs">): Map<string, string> {
  return new Map([...plan.inputs].map(([name, value]) => [`inputs/${name}`, prettyJson(value)]));
}

export function identityOf(
  { rules }: Pick<Suite, "rules">,
  options: object,
  plan: Pick<Plan, "facts" | "modules">,
  files: Map<string, string>,
): Identity {
  const hashes: Record<string, string> = {};
  for (const [name, text] of files) hashes[name] = sha256(text);
  for (const file of unique(plan.modules)) {
    // Modules go by their base names, which are the same on every machine but may repeat.
    let name = `module:${basename(file)}`;
    while (Object.hasOwn(hashes, name)) name += "+";
    hashes[name] = sha256(readFileSync(file));
  }
  for (const [name, value] of givenOf(options)) {
    const rule = own(rules, name);
    if (rule === "hashed") hashes[flagOf(name)] = sha256(JSON.stringify(value));
    if (rule === "recording") hashes[`recording:${flagOf(name)}`] = hashOfFiles(join(String(value), "traces"), ".gz");
  }
  return { version: VERSION, ...plan.facts, hashes };
}

export function difference(what: string, theirs: unknown, ours: unknown): string {
  const shown = (value: unknown): string => [value ?? []].flat().map(textOf).join(",") || "none";
  const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return `${what} is ${shown(theirs)} in the run, and ${shown(ours)} here.`;
}

export function differencesOf(run: Identity, here: Identity): string[] {
  const labels = { version: "The version", seed: "The seed", agents: "The cast", patches: "The list of patches" };
  const facts = (Object.keys(labels) as (keyof typeof labels)[])
    .filter((name) => JSON.stringify(run[name]) !== JSON.stringify(here[name]))
    .map((name) => difference(labels[name], run[name], here[name]));
  const files = unique([...Object.keys(run.hashes), ...Object.keys(here.hashes)]).flatMap((name) => {
    const [theirs, ours] = [own(run.hashes, name), own(here.hashes, name)];
    if (theirs === ours) return [];
    const what = name.replace(/^recording:/, "The recording behind ");
    return `${what} ${theirs && ours ? "has changed" : theirs ? "is in the run, but not here" : "is not in the run"}.`;
  });
  const more = files.length > MAX_NAMED ? [`${files.length - MAX_NAMED} more inputs differ.`] : [];
  return [...facts, ...files.slice(0, MAX_NAMED), ...more];
}
