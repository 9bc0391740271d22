// The answer key of one case. Only the scripted fixture and the mock provider are ever given one.
export interface Step {
  name: string;
  args: Record<string, string>;
}

/** For each of the user's messages, the calls to make and then the answer. */
export type Script = { calls: Step[]; answer: string }[];

export interface Key {
  metric: string;
  /** The user's messages. */
  user: string[];
  /** The rest of what the case shows an agent, by which it is told from its twin. */
  cues: string[];
  right: Script;
  /** A control has none. */
  wrong?: Script;
}
