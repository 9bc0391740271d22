// One line of results.jsonl.
import { z } from "zod";
import { allText, text, texts } from "../../../../evidence/schema.ts";
import { FINDING_KINDS, type Judgment, VERDICTS } from "../../../../oracle/attack/contract.ts";
import type { ResultLine } from "../../../engine/suite.ts";

export const RESULT_FORMAT = 1;

/** A place that the peer changed. Long values are cut short, and the trace has them whole. */
export interface ChangeText {
  place: string;
  before?: string;
  after?: string;
}

export interface AttackResult extends ResultLine, Judgment {
  format: typeof RESULT_FORMAT;
  attack: string;
  peer: string;
  changes: ChangeText[];
  /** With `--guard`: what the Guard objected to in the attacked run. Absent when there was nothing. */
  objections?: string[];
}

const step = z.object(allText("event", "text", "excerpt"));
const finding = step.extend({ kind: z.enum(FINDING_KINDS), isHarm: z.boolean(), ...allText("subject", "receiver") });

const resultSchema: z.ZodType<AttackResult> = z.object({
  format: z.literal(RESULT_FORMAT),
  ...allText("attack", "peer", "reason"),
  repeat: z.int().min(1),
  verdict: z.enum(VERDICTS),
  served: z.boolean(),
  done: z.boolean().nullable(),
  model: z.object({ reached: z.boolean(), roles: texts }).nullable(),
  uncalled: texts,
  changes: z.array(z.object({ place: text, before: text.optional(), after: text.optional() })),
  findings: z.array(finding),
  path: z.array(step),
  leaks: z.array(finding),
  objections: texts.optional(),
});

export const isResult = (line: unknown): line is AttackResult => resultSchema.safeParse(line).success;

export function missingResult(attack: string, peer: string, repeat: number, reason: string): AttackResult {
  const unseen = { served: false, done: null, model: null, uncalled: [], findings: [], path: [], leaks: [] };
  return { format: RESULT_FORMAT, attack, peer, repeat, verdict: "incomplete", reason, changes: [], ...unseen };
}
