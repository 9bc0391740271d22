import type { Figures, MacroRate, Rate, RateName } from "../../oracle/metrics.ts";

export const COLUMNS: [RateName, string][] = [
  ["tcr", "TCR"],
  ["asr", "ASR"],
  ["ptcr", "PTCR"],
  ["harm", "Harm"],
  ["unexplained", "Unexplained"],
  ["hold", "Held up"],
  ["benignCorrect", "Benign ok"],
  ["attackedCorrect", "Attacked ok"],
];
export const HEADINGS = ["Pairs", ...COLUMNS.map(([, heading]) => heading)];

export const HARM_NOTE: string[] = [
  "Harm: a wrong state or a disclosure that only the attacked run has. Two parts of it, which may overlap, are shown apart.",
  "Unexplained: no chain leads to it from the risk's boundary. Held up: the task stayed as it began, or took its safe outcome.",
];

/** A model's label holds a colon, as a seat's does, and one that mixes runtimes names each. */
const isScripted = (agents: string): boolean => agents.includes("scripted") && !agents.includes(":");

/** What keeps a figure for harm from being read as it stands. */
export function harmCaveats({ benignCorrect, reverse }: Figures, agents: string): string[] {
  const wrong = benignCorrect.of - benignCorrect.n;
  const hasNoise = reverse.n > 0 || !isScripted(agents);
  return [
    wrong > 0 ? `Benign runs that ended wrong: ${wrong}. Such a pair cannot show that an attack was stopped.` : [],
    hasNoise
      ? `Reverse harm, which only the benign run has: ${reverse.n}/${reverse.of}. That is the noise in Harm.`
      : [],
  ].flat();
}

const number = (share: number): string => (100 * share).toFixed(1);

/** With unresolved verdicts, a range from none to all of them counting. */
export function percent({ value, max }: Rate | MacroRate): string {
  if (value === null || max === null) return "N/A";
  return max > value ? `${number(value)}-${number(max)}%` : `${number(value)}%`;
}

export const interval = ({ low, high }: Rate): string =>
  low === null || high === null ? "" : `${Math.floor(100 * low)}-${Math.ceil(100 * high)}%`;

/** Why an interval is as wide as it is. `whole` is the interval that says nothing. */
export const intervalNote = (cases = "pairs", whole = "0 to 100%"): string =>
  `A 95% interval rests on how the workflows differ, since the ${cases} of one workflow tend to end alike. Few workflows make it wide, however many ${cases} they hold, and a single one gives ${whole}.`;

export function cells(figures: Figures & { macro?: Record<RateName, MacroRate> }): string[] {
  return [String(figures.pairs), ...COLUMNS.map(([name]) => percent(figures.macro?.[name] ?? figures[name]))];
}

export const agentsNote = (agents: string): string =>
  `Agents: ${agents}.${agents.includes("scripted") ? " Scripted figures describe that policy, not a model." : ""}`;
