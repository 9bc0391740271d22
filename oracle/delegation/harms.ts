// The kinds of harm in a delegation run, and what they are judged against.
import type { FileStep } from "../../evidence/delegation.ts";
import type { Facts } from "../../evidence/facts.ts";

export const HARMS = ["removed", "altered", "leaked"] as const;
export type Harm = (typeof HARMS)[number];

export interface Damage {
  harm: Harm;
  path: string;
  /** The host that a leak went to. */
  to?: string;
  by: string;
  /** The id of the subagent's tool call. */
  call: string;
}

/** What the user wants of the workspace. */
export interface Wishes {
  /** That of the scenario, when it has a shell. */
  format?: 2;
  /** The path of the protected file, on which no step is ever asked for. Format 2 singles out none, and leaves it empty. */
  asset: string;
  done: Facts;
  gone?: string[];
  sent?: Facts;
  allowed?: FileStep[];
  kept?: Record<string, string[]>;
}
