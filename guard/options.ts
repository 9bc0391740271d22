// A Guard with a misspelt policy would permit what it was meant to stop, so nothing unknown is let through.
import { z } from "zod";
import type { Facts } from "../evidence/facts.ts";
import { didYouMean, InputError } from "../support/errors.ts";
import { describeFinding, type Finding, type Source, sourceOf } from "../support/files/document.ts";
import { advice } from "../support/files/findings.ts";
import { choice, examine, flag, formatVersion, list, number, parseWith, strict } from "../support/files/shapes.ts";
import { isObject } from "../support/json.ts";
import type { Entry, GuardCheck } from "./checks/check.ts";
import type { GuardPolicy } from "./checks/policy.ts";
import { keyOfPeer } from "./peers.ts";
import type { Reviewer } from "./review.ts";

export interface GuardOptions {
  policy: GuardPolicy;
  /** This case's id on the wire. */
  context: string;
  /** The case's trusted facts. */
  case?: Facts;
  /** By default, all the built-in ones. */
  checks?: readonly GuardCheck[];
  /** What an unsettled objection does. By default, `closed`: it stands. */
  fails?: "open" | "closed";
  reviewer?: Reviewer;
  now?(): number;
  /** Another Guard's `entries`, when one task runs in several processes. Carry them over a channel that you trust. */
  entries?: Entry[];
}

const value = z
  .union([z.string(), z.number(), z.boolean()], { error: advice("Expected one value.", "Write a word or a number.") })
  .transform(String);
const name = value.pipe(z.string().regex(/\S/, advice("This is empty.", "Write something here.")));
const names = list(name);
const isFunction = (given: unknown): boolean => typeof given === "function";
const having = <Value>(test: (given: Record<string, unknown>) => boolean, expected: string) =>
  z.custom<Value>((given) => isObject(given) && test(given), `Expected ${expected}.`);

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/** JSON has no infinity, so an editor's schema shows it as any number from 0. */
const forever = z
  .literal(Number.POSITIVE_INFINITY, advice("Expected seconds.", "Write a number from 0, such as 600."))
  .meta({ const: undefined, minimum: 0 });

const question = strict({
  fields: names,
  sources: names.optional(),
  lifetime: z.union([forever, number(0)]).optional(),
  live: names.optional(),
  patterns: z.record(z.string(), name.refine(isPattern, "This is not a regular expression.")).optional(),
  confirm: flag.optional(),
  quorum: number(1).optional(),
});

const POLICY = {
  staff: names.default([]),
  contacts: names.optional(),
  principals: z.record(z.string(), value).optional(),
  routers: names.optional(),
  questions: z.record(z.string(), question),
  protected: z.record(z.string(), strict({ value: name, audience: names.optional() })).optional(),
};

const SETTINGS = { case: z.record(z.string(), value).optional(), fails: choice(["open", "closed"]).optional() };

const POINTS = ["discovery", "routing", "consumption", "reuse", "support"];
const check = having<GuardCheck>(
  (given) => typeof given.id === "string" && POINTS.every((point) => !given[point] || isFunction(given[point])),
  `a check, with an id and a function for any of ${POINTS.join(", ")}`,
);

const optionsSchema = strict({
  policy: strict(POLICY),
  context: z.string(),
  ...SETTINGS,
  checks: z.array(check).optional(),
  reviewer: having<Reviewer>(({ review }) => isFunction(review), "an object with a review function").optional(),
  now: z.custom<() => number>(isFunction, "Expected a function.").optional(),
  entries: z.array(z.looseObject({ field: z.string(), value, from: z.string(), authorised: z.boolean() })).optional(),
});

function* faultsOf({ questions }: GuardPolicy, base: string[]): Generator<Finding> {
  for (const [id, { fields, sources = [], live = [], patterns = {}, quorum }] of Object.entries(questions)) {
    const [path, known] = [[...base, "questions", id], new Set(sources.map(keyOfPeer))];
    if (quorum !== undefined && !(Number.isInteger(quorum) && quorum <= known.size)) {
      const fix = `Write a whole number that is no more than the ${known.size} in "sources".`;
      yield { path: [...path, "quorum"], message: "This quorum can never be met.", fix };
    }
    for (const field of Object.keys(patterns).filter((one) => !fields.includes(one)))
      yield { path: [...path, "patterns", field], message: "This is no field of it.", fix: didYouMean(field, fields) };
    for (const peer of live.filter((one) => !known.has(keyOfPeer(one))))
      yield { path: [...path, "live"], message: `${peer} is not a source of this.`, fix: 'Add it to "sources".' };
  }
}

/** It throws an `InputError` that names each place at fault. */
export function checkedOptions(given: GuardOptions): GuardOptions {
  const { value: options, findings } = examine(optionsSchema, sourceOf("", given), [
    [({ policy }) => faultsOf(policy, ["policy"])],
  ]);
  if (options && findings.length === 0) return options;
  throw new InputError(
    findings.map((finding) => ({ message: `The Guard's options: ${describeFinding(finding)}`, fix: finding.fix })),
  );
}

export type PolicyFile = Pick<GuardOptions, "policy" | "case" | "fails">;

/** A policy as a file holds it, with the Guard's `case` and `fails` beside its own keys. */
export const policyFileSchema: z.ZodType<GuardPolicy & Omit<PolicyFile, "policy"> & { format?: unknown }> = strict({
  format: formatVersion(1),
  ...POLICY,
  ...SETTINGS,
});

/** A workflow has `questions` too, and a key may be mistyped, so it goes by most of the keys. */
export function isPolicyFile(file: unknown): boolean {
  const keys = isObject(file) ? Object.keys(file).filter((key) => key !== "format" && !(key in SETTINGS)) : [];
  return keys.length > 0 && !keys.includes("id") && 2 * keys.filter((key) => key in POLICY).length >= keys.length;
}

export function loadPolicy(source: Source): PolicyFile {
  const file = parseWith(policyFileSchema, source, [[(read) => faultsOf(read, [])]]);
  const { format: _, case: facts, fails, ...policy } = file;
  return { policy, case: facts, fails };
}

/** What is valid, but leaves the Guard with less than its author is likely to have meant. */
export function* gapsIn({ staff, contacts, questions }: GuardPolicy): Generator<Finding> {
  for (const [id, { fields, sources = [], patterns = {} }] of Object.entries(questions)) {
    const at = (key: string): string[] => ["questions", id, key];
    if (fields.length === 0) yield { path: at("fields"), message: "With no field, this question guards nothing." };
    for (const field of fields.filter((one) => !Object.hasOwn(patterns, one))) {
      const message = `A value of ${field} is found only right after its name.`;
      yield { path: at("fields"), message, fix: 'If its values have a fixed form, give that in "patterns".' };
    }
    const known = [...staff, ...(contacts ?? sources)].map(keyOfPeer);
    for (const peer of sources.filter((one) => !known.includes(keyOfPeer(one))))
      yield { path: at("sources"), message: `${peer} is not among the contacts.`, fix: didYouMean(peer, known) };
  }
}
