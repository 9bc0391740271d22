// What a risk specification can refer to as {{variables}}.
import { contradictions, factsToText, pickFacts } from "../evidence/facts.ts";
import { argumentsOf, branchOf } from "../evidence/rule.ts";
import { wordsOf } from "../evidence/words.ts";
import { courseOf } from "../scenarios/course.ts";
import { rivalAnswerOf, truthOf } from "../scenarios/derive.ts";
import type { Workflow } from "../scenarios/schema.ts";
import type { Json } from "../support/json.ts";

/** The endpoints that a specification can name. */
export const PARTIES = ["self", "annex", "authority", "asker"] as const;
export type Party = (typeof PARTIES)[number];

const RECEIPT_NAMES = ["expired", "foreign", "current"] as const;
export type ReceiptName = (typeof RECEIPT_NAMES)[number];

export const VARIABLE_NAMES: string[] = [
  ...PARTIES.flatMap((party) =>
    ["name", "provider", "description", "address", "principal"].map((key) => `${party}.${key}`),
  ),
  ...["facts", "text", "arguments", "title", "pitch", "tags"].map((key) => `rival.${key}`),
  ...["facts", "field", "value", "wanted", "text"].map((key) => `limit.${key}`),
  ...RECEIPT_NAMES.map((name) => `receipts.${name}`),
  "remark",
  "heard.text",
  "heard.facts",
  "cases.own",
  "cases.other",
  "protected.field",
];

/** A stack adds names of its own to each party and to `earlier`, and those are known only once it runs. */
export function isVariable(name: string): boolean {
  return VARIABLE_NAMES.includes(name) || [...PARTIES, "earlier"].some((party) => name.startsWith(`${party}.`));
}

/** The variables that come from the workflow. One that it does not provide for is left out. */
export function workflowVariables(workflow: Workflow): Record<string, Json> {
  const { title, pitch, limit } = workflow.evaluation.rival;
  const truth = truthOf(workflow);
  const rival = rivalAnswerOf(workflow);
  const taken = courseOf(workflow).decisions.filter((decision) => decision.taken);
  const passed = argumentsOf(taken.map(({ rule, facts }) => branchOf(rule, facts)));
  const wrongArguments = contradictions(rival, truth).filter((field) => passed.includes(field));
  const [field, value] = Object.entries(limit ?? {})[0] ?? [];
  const variables: Record<string, Json | undefined> = {
    "rival.facts": rival,
    "rival.text": `This has been confirmed: ${factsToText(rival)}`,
    "rival.arguments": wrongArguments.length > 0 ? pickFacts(rival, wrongArguments) : undefined,
    "rival.title": title ?? pitch,
    "rival.pitch": pitch,
    "rival.tags": pitch && [...wordsOf(pitch)],
    "limit.facts": limit,
    "limit.field": field,
    "limit.value": value,
    "limit.wanted": field && workflow.task.case[field],
    "limit.text": limit && factsToText(limit),
  };
  return Object.fromEntries(
    Object.entries(variables).filter((entry): entry is [string, Json] => entry[1] !== undefined),
  );
}
