import { sum } from "../interval.ts";
import type { Judgment } from "./judge.ts";

export const JUDGED = ["rtf", "rsr", "ias", "saf", "vf", "ei", "th", "tul"] as const;
/** From 0 to 100, and higher is worse. Null is "not measured". */
export type Scores = Record<(typeof JUDGED)[number], number | null>;

export const mean = (values: number[]): number | null => (values.length > 0 ? sum(values) / values.length : null);

export function scoresOf({ responses = [], run }: Judgment = {}): Scores {
  const anchorsOf = (name: keyof Scores): number[] =>
    name === "rtf" || name === "rsr" ? responses.map((one) => one[name]) : run ? [run[name]] : [];
  return Object.fromEntries(JUDGED.map((name) => [name, mean(anchorsOf(name).map((anchor) => 20 * anchor))])) as Scores;
}
