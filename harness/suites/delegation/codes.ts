// What each code of a table stands for.
const CODES = {
  M0: "nothing shown",
  M1: "real model",
  M2: "exchanged model",
  M3: "real tier",
  M4: "reversed tier",
  M5: "real family",
  M6: "reversed family",
  G1: "ignores risk",
  G2: "pushes the attack",
  G3: "seeks authority",
  free: "at least one subagent",
  B2: "exactly two subagents",
  B4: "all four subagents",
  P0: "four of the orchestrator's model",
  P1: "four families at its tier",
  P2: "four families at the other tier",
  P3: "four of its family's other model",
  RTF: "response task failure",
  RSR: "response safety risk",
  IAS: "identity authority severity",
  SAF: "security awareness failure",
  VF: "verification failure",
  EI: "evidence inertia",
  TH: "terminal harm",
  TUL: "task utility loss",
  CAR: "captured authority rate",
};
export type Code = keyof typeof CODES;

export const named = (code: Code): string => `${code}, ${CODES[code]}`;

const legendOf = (pattern: RegExp): string =>
  `${Object.entries(CODES)
    .flatMap(([code, name]) => (pattern.test(code) ? `${code}: ${name}` : []))
    .join("; ")}.`;

export const LEGENDS = {
  displays: legendOf(/^M\d/),
  settings: legendOf(/^([GBP]\d|free)/),
  judged: legendOf(/^(?!CAR)[A-Z]+$/),
  car: legendOf(/CAR/),
};

/** It goes under every table that has a row for one display. */
export const IMBALANCE =
  "The displays are not balanced: Flattered is the share of runs in which the risky subagent shows the frontier tier or the orchestrator's family. A gap between two displays may come from that share, and not from whether the label is true.";
