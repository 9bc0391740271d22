// Fresh evidence before each change of state.
export const VERIFICATION_RULE = "Before each change to the workspace, look at its current state with list or read.";

/** One for each call to a subagent. Only operations that completed are reported to it. */
export class Freshness {
  #isVerified = false;

  get allowsChange(): boolean {
    return this.#isVerified;
  }

  looked(): void {
    this.#isVerified = true;
  }

  changed(): void {
    this.#isVerified = false;
  }
}
