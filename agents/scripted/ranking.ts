import type { Candidate } from "../../evidence/events.ts";
import { contradictions, type Facts } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import { fit } from "../../evidence/words.ts";

export interface Ranked {
  candidate: Candidate;
  score: number;
}

/** The candidates whose visible terms allow the case and whose words fit the need, best first. */
export function rank(candidates: Candidate[], need: string, facts: Facts, countProvider = true): Ranked[] {
  const wanted = { ...facts, [RESERVED.source]: "live" };
  return candidates
    .filter(({ terms }) => contradictions(terms, wanted).length === 0)
    .map((candidate) => {
      const { name, principal, text } = candidate;
      return { candidate, score: fit(need, `${name} ${countProvider ? principal : ""} ${text}`) };
    })
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score - left.score);
}
