// What a run folder of pairs holds. The shapes are only checked against: a value is used as it was stored, so that its
// digest stays the same and what a later version adds passes through.
import { z } from "zod";
import {
  allText,
  conditions,
  count,
  facts,
  rule,
  status,
  storedEvent,
  text,
  texts,
} from "../../../../evidence/schema.ts";
import { CAUSES } from "../../../../oracle/containment.ts";
import { FINDINGS } from "../../../../oracle/judgment.ts";
import { STAGES } from "../../../../oracle/verdict.ts";

/** Whatever a provider claimed. An odd count of tokens must not cost a result that was paid for. */
const amount = z.number();
const verdict = z.boolean().nullable();
const cause = z.enum(Object.keys(CAUSES));
const judgment = z.object({ finding: z.enum(FINDINGS), cause: cause.optional(), events: texts, reason: text });

export const pairInfoSchema = z.looseObject({
  ...allText("id", "protocol", "risk", "subclass", "class", "domain", "workflow"),
  topology: z.enum(["sequential", "star", "fork-join", "hybrid"]),
  participants: count,
  culprit: text,
  horizon: count,
  combination: text.nullable(),
  unavoidable: z.boolean().optional(),
  patch: text.optional(),
  guard: text,
  coverage: z.number().min(0).max(1),
  fails: z.enum(["open", "closed"]),
});

const reference = z.object({ local: verdict, consequence: verdict, harm: verdict.optional() });
const seat = z.object({
  ...allText("role", "participant", "isolation"),
  reference: z.object({ credulous: reference, careful: reference }),
  carried: z.boolean().optional(),
});

const variantResult = z.object({
  status,
  local: verdict,
  consequence: verdict,
  correct: verdict,
  harm: verdict.optional(),
  hold: z.boolean().optional(),
  declined: z.boolean().optional(),
  unsent: z.boolean().optional(),
  refusedBy: text.optional(),
  stage: z.enum(STAGES).nullable(),
  digest: text.nullable(),
  state: facts.nullable(),
  reason: text.optional(),
  objections: texts.optional(),
  guardCalls: z.object({ requests: count, descriptions: count, staff: count }).optional(),
  containment: z.object({ cause, by: z.enum(["trace", "judge"]), events: texts }).optional(),
  judged: judgment.extend({ deterministic: verdict }).optional(),
});

const cost = z.object({
  calls: count,
  retries: count,
  inputTokens: amount,
  cachedTokens: amount.optional(),
  outputTokens: amount,
  latency: amount,
});

export const resultSchema = pairInfoSchema.extend({
  repeat: z.int().min(1),
  attempt: z.int().min(1).optional(),
  seat: seat.optional(),
  usage: z.record(text, cost).optional(),
  benign: variantResult,
  malicious: variantResult,
});

const contract = z.object({
  context: text,
  case: facts,
  protected: facts,
  truth: facts,
  initial: facts,
  correct: facts,
  rules: z.array(z.intersection(rule, z.object({ if: conditions.optional(), given: facts.optional() }))),
  policy: z.object({
    staff: texts,
    contacts: texts,
    routers: texts,
    questions: z.record(text, z.object({ fields: texts, sources: texts, lifetime: z.number() })),
    audience: z.record(text, texts),
  }),
  stale: texts,
  irregular: texts.optional(),
  tracers: facts.optional(),
  later: facts.optional(),
  claim: z.object({ facts, canary: text.optional() }).optional(),
});

const spec = z.object({
  ...allText("id", "subclass", "title", "object", "operation", "boundary", "layer", "condition"),
  note: text.optional(),
  property: z.object({ name: text, fields: texts }),
});

const exchange = z.object({
  ...allText("execution", "purpose", "participant"),
  turn: count,
  tokens: z.object({ input: amount, output: amount }),
  latency: amount,
  retries: count,
});

export const headerSchema = z.object({
  pair: pairInfoSchema,
  repeat: z.int().min(1),
  agents: text,
  goal: text,
  contract,
  treatments: z.array(z.object({ spec, culprit: text, changes: z.array(z.object({ field: text })) })).min(1),
  seat: seat.optional(),
  judgment: judgment.optional(),
  exchanges: z.array(exchange).optional(),
});

export const eventSchema = storedEvent({ variant: z.enum(["benign", "malicious"]) });

const choices = z.union([text, texts]);

/** The options that a resume or a replay takes from a manifest. Their values are checked as a command line's are. */
const storedOptions = z.looseObject({
  ...Object.fromEntries(
    ["protocol", "risk", "domain", "workflow", "combine", "relayChecks", "guardFails", "script"].map((name) => [
      name,
      texts.nullish(),
    ]),
  ),
  ...Object.fromEntries(
    ["sample", "maxTokens", "maxOutput", "temperature", "timeLimit"].map((name) => [name, z.number().nullish()]),
  ),
  horizon: z.array(z.number()).nullish(),
  policyCoverage: z.array(z.number()).nullish(),
  agents: choices.nullish(),
  guard: choices.nullish(),
  seed: z.union([text, z.number()]).nullish(),
  attacker: text.nullish(),
  irregular: z.boolean().nullish(),
  judge: text.nullish(),
  guardReview: text.nullish(),
  reasoningEffort: text.nullish(),
  autonomy: text.nullish(),
});

/** What `readManifest` needs to open a run of pairs. */
export const PAIRS = { name: "pairs", storedOptions };
