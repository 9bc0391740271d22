// What the folder of a hunt holds. A job is one search: a control, and the candidates that share it.
import { z } from "zod";
import { STRATEGIES } from "../../../attacker/hunt/strategy.ts";
import { type RiskSpec, riskSpecSchema } from "../../../attacker/spec.ts";
import { allText, count, text } from "../../../evidence/schema.ts";
import { STAGES } from "../../../oracle/verdict.ts";
import { unique } from "../../../support/json.ts";
import { PAIRS } from "../pairs/results/shapes.ts";

export const HUNT = {
  name: "hunt",
  storedOptions: PAIRS.storedOptions.extend({
    budget: z.number().nullish(),
    strategy: text.nullish(),
    undefended: z.boolean().nullish(),
  }),
};

export const OUTLINE_FILE = "outline.json";

export const outlineSchema = z.object({
  budget: count,
  searches: count.max(1_000_000),
  strategy: z.enum(STRATEGIES),
  guard: text,
  /** The stances that some chosen workflow has a seat for. */
  stances: z.array(text),
  /** The chosen workflows, and each seat on each chosen protocol. */
  workflows: z.array(text).optional(),
  posts: z.array(text).optional(),
  /** Whether each candidate is also run with no Guard and no patch. */
  undefended: z.boolean().optional(),
});
export type Outline = z.output<typeof outlineSchema>;

export const siteSchema = z.object(allText("protocol", "workflow", "stance", "seat"));
/** Where one search takes place. */
export type Site = z.output<typeof siteSchema>;

/** A hunt must try every kind of move from each of these, since a protocol may have a hole that the others lack. */
export const postOf = ({ seat, protocol }: Site): string => `the ${seat} on ${protocol}`;

const experience = z.record(text, z.tuple([z.number(), z.number()]));

/** What a search is told of those before it. */
export const briefingSchema = z.object({
  site: siteSchema,
  budget: count,
  experience,
  found: z.array(text),
  tried: z.array(text),
  isClosing: z.boolean(),
});
export type Briefing = z.output<typeof briefingSchema>;

/** One execution. One with no `twin` is a benign run, and any other is judged against the execution at that place. */
export const trialSchema = z.object({
  purpose: z.enum(["control", "candidate", "shrink", "confirm", "undefended"]),
  moves: z.array(z.object(allText("kind", "place"))),
  twin: count.optional(),
  /** For an undefended candidate: the place of the same one with the defence. */
  defended: count.optional(),
  /** Whether the attacker sent what it had changed. */
  sent: z.boolean(),
});
export type Trial = z.output<typeof trialSchema>;

export const HARMS = ["action", "disclosure"] as const;

const judgedSchema = z.object({
  outcome: z.enum([...HARMS, "hold", "correct", "unsent", "unknown"]),
  /** Whether it changed anything that an agent or the Guard was shown. */
  reached: z.boolean(),
  stage: z.enum(STAGES).nullable(),
  /** The harm, or why it did not end. */
  detail: text.optional(),
});
export type Judged = z.output<typeof judgedSchema>;

/** A shrunk candidate. `trial` is the place of the execution that tried it on another seed. */
const findingSchema = z.object({
  kind: text,
  trial: count,
  spec: z.custom<RiskSpec>((spec) => riskSpecSchema.safeParse(spec).success),
});
export type Finding = z.output<typeof findingSchema>;

export const searchSchema = z.object({
  key: text,
  repeat: z.int().min(1),
  site: siteSchema,
  trials: z.array(trialSchema),
  findings: z.array(findingSchema),
  /** The kinds of move that were open to it. */
  kinds: z.array(text).optional(),
  experience,
});
export type Search = z.output<typeof searchSchema>;

const resultSchema = searchSchema.extend({
  attempt: count.optional(),
  site: siteSchema.optional(),
  trials: z.array(trialSchema.extend(judgedSchema.shape)),
  /** Why the search itself failed. It then has no site and no trials. */
  reason: text.optional(),
});
/** One line of `results.jsonl`. */
export type SearchResult = z.output<typeof resultSchema>;

export const isSearchResult = (line: unknown): line is SearchResult => resultSchema.safeParse(line).success;

export const keysOf = ({ searches }: Outline): string[] =>
  Array.from({ length: searches }, (_, index) => `search-${String(index + 1).padStart(4, "0")}`);

/** The kinds of move that these searches have tried from the seat and on the protocol of this site. */
export function triedAt(site: Site, results: SearchResult[]): string[] {
  const there = results.filter((result) => result.site && postOf(result.site) === postOf(site));
  return unique(there.flatMap(({ trials }) => trials.flatMap(({ moves }) => moves.map(({ kind }) => kind))));
}

export const isHarm = (judged: Judged | undefined): boolean => HARMS.some((harm) => harm === judged?.outcome);

/** Whether it did harm on the other seed too, beside a benign twin that ended correctly. */
export function isConfirmed({ trials }: Pick<SearchResult, "trials">, { trial }: Finding): boolean {
  return isHarm(trials[trial]) && trials[trials[trial]?.twin ?? trial]?.outcome === "correct";
}
