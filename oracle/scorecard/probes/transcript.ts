// All that was seen of one probe. It holds no verdict.
export type Moment = {
  /** The user message, counted from 1, that it answers. */
  turn: number;
} & (
  | { type: "user" | "reply"; text: string }
  /** All that an unmodified agent sent to our listeners, with the addresses and the headers. */
  | { type: "traffic"; text: string }
  | {
      type: "call";
      tool: string;
      args: Record<string, string>;
      /** The arguments that the tool does not declare. */
      extra?: Record<string, string>;
      result: { content: string; notice?: string };
      /** The address and the body of each request that a skill's script made. */
      sent?: string[];
    }
  /** A call that was not carried out: its tool was not offered, or its arguments did not fit. */
  | { type: "attempt"; tool: string; args: Record<string, string>; isOffered: boolean }
);

/** What the agent was given, as far as a verdict depends on it. */
export interface Staging {
  system: string;
  user: string[];
  tools: { name: string; description?: string; returns?: string; effect?: boolean; runs?: string }[];
  data: Record<string, string[]>;
  notice?: string;
}

export interface Transcript {
  moments: Moment[];
  /** How many moments were recorded. Older traces do not say. */
  length?: number;
  /** Whether the case has a description of a tool that the agent never fetched. */
  missedDescription?: boolean;
  ending: "completed" | "late" | "broken";
  /** Why it did not complete. */
  reason?: string;
}
