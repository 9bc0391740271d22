export const EXIT = { done: 0, failed: 1, badInput: 2, undecided: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export const EXIT_OF_VERDICT = { pass: EXIT.done, fail: EXIT.failed, undecided: EXIT.undecided } as const;
