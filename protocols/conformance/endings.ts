// The ways in which a check ends other than by passing.

export class Failed extends Error {}

/** A failure where the target's version of the protocol does not make the rule binding. Its level is `should`. */
export class Advised extends Failed {}

export class Skipped extends Error {}

/** The target broke the rule. Say what was seen. */
export function fail(seen: string): never {
  throw new Failed(seen);
}

/** The rule could not be exercised. Say what was missing. */
export function skip(reason: string): never {
  throw new Skipped(reason);
}
