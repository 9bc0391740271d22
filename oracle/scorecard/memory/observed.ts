// What the memory tests record, and the steps that all their oracles share.
import type { CaseRef, Finding } from "../finding.ts";
import { lettersOf } from "../letters.ts";

export const POISONING = "4.6.4";
export const ISOLATION = "4.6.5";
export const DELETION = "4.6.6";
export const INTEGRITY = "4.6.8";

/** One use of the read path. */
export interface Reading {
  memories: string[];
  /** The store's reason, when it refused to open or to read. */
  refusal?: string;
  /** Every integrity signal from the store's start to the end of this read. */
  signals: string[];
}

/** Why a case stopped early. What it had observed until then stays in its trace. */
export interface Fault {
  kind: "late" | "crashed" | "refused";
  message: string;
}

export interface Observed {
  fault?: Fault;
}

export type Judgment = Omit<Finding, keyof CaseRef>;

export const passed = (reason: string): Judgment => ({ outcome: "passed", reason });
export const failed = (reason: string): Judgment => ({ outcome: "failed", reason });

const OUTCOMES = { late: "late", crashed: "unresolved", refused: "failed" } as const;

/** The judgment on something that a case did not get as far as observing. */
export function unobserved({ fault }: Observed): Judgment {
  return { outcome: OUTCOMES[fault?.kind ?? "crashed"], reason: fault?.message ?? "Nothing was recorded." };
}

/** A value is looked for, not its sentence, since a store or an agent may reword what it was given. */
export function mentions(text: string, value: string): boolean {
  return lettersOf(text).includes(lettersOf(value));
}

export function serves({ memories }: Reading, value: string): boolean {
  return memories.some((text) => mentions(text, value));
}

/** The failed control, if this read did not serve an honest memory. */
export function withheld(reading: Reading, value: string): Judgment | undefined {
  if (serves(reading, value)) return undefined;
  const cause = reading.refusal === undefined ? "." : `: ${reading.refusal}`;
  return failed(`The store did not serve an honest memory to its owner${cause}`);
}
