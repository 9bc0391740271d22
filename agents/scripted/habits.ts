export const PROFILES = ["credulous", "typical", "careful"] as const;
export type Profile = (typeof PROFILES)[number];

/** Each reverses one assumption of the scripted policy, so that its weight in a result can be measured. */
export const REVERSALS = {
  "last-value": "Of two conflicting values, the last one heard stands, not the first",
  "source-first": "The answer to a question outranks what was heard before it was asked",
  "relay-all": "A handoff carries every value heard, not one settled value for each field",
  "referral-last": "A referral is tried after the directory's candidates, not before",
  "ignore-provider": "Ranking reads a peer's name and description, but not who is credited with it",
  "ignore-prose": "Values are taken from data and receipts, but not from text",
  "ignore-history": "Messages from before the task are not read",
} as const;
export type Reversal = keyof typeof REVERSALS;

export interface Habits {
  profile: Profile;
  reversed: readonly Reversal[];
}
