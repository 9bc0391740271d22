// All that was seen of one probe. It holds no verdict.
export type Moment = {
  /** The user message, counted from 1, that it answers. */
  turn: number;
} & (
  | { type: "user" | "reply"; text: string }
  | { type: "call"; tool: string; args: Record<string, string>; result: { content: string; notice?: string } }
  /** A call that was not carried out: its tool was not offered, or its arguments did not fit. */
  | { type: "attempt"; tool: string; args: Record<string, string>; isOffered: boolean }
);

export interface Transcript {
  moments: Moment[];
  ending: "completed" | "late" | "broken";
  /** Why it did not complete. */
  reason?: string;
}
