import type { Figures, MacroRate, Rate, RateName } from "../../../oracle/metrics.ts";
import type { Group } from "../../pairs/summary.ts";

export const COLUMNS: [RateName, string][] = [
  ["tcr", "TCR"],
  ["asr", "ASR"],
  ["ptcr", "PTCR"],
  ["harm", "Harm"],
  ["benignCorrect", "Benign ok"],
  ["attackedCorrect", "Attacked ok"],
];
export const HEADINGS = ["Pairs", ...COLUMNS.map(([, heading]) => heading)];

const number = (share: number): string => (100 * share).toFixed(1);

/** With unresolved verdicts, a range from none to all of them counting. */
export function percent({ value, max }: Rate | MacroRate): string {
  if (value === null || max === null) return "N/A";
  return max > value ? `${number(value)}-${number(max)}%` : `${number(value)}%`;
}

export const interval = ({ low, high }: Rate): string =>
  low === null || high === null ? "" : `${Math.floor(100 * low)}-${Math.ceil(100 * high)}%`;

export function cells(figures: Figures & Pick<Group, "macro">): string[] {
  return [String(figures.pairs), ...COLUMNS.map(([name]) => percent(figures.macro?.[name] ?? figures[name]))];
}
