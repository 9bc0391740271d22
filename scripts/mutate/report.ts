import { dirname } from "node:path/posix";
import { clusteredInterval } from "../../oracle/interval.ts";
import { groupBy } from "../../oracle/metrics.ts";
import type { Result } from "./trial.ts";

export const isCaught = ({ outcome }: Result): boolean => outcome === "failed" || outcome === "hung";

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const brief = (code: string): string => code.replace(/\s+/g, " ").replace(/^(.{70}).{2,}/, "$1…") || "(nothing)";

function score(results: Result[]): string {
  const caught = results.filter(isCaught).length;
  return `${caught} of ${results.length} caught, ${percent(caught / results.length)}`;
}

function sampling(results: Result[], total: number): string {
  const draws = results.map((result) => ({ n: Number(isCaught(result)), of: 1 }));
  return `A sample of the ${total} mutants. 95% interval: ${clusteredInterval(draws, draws.length).map(percent).join(" to ")}`;
}

/** The mutants that were not caught, the score of each folder, and the score of all. */
export function report(results: Result[], total: number): string {
  const folderOf = ({ file }: Result): string => dirname(file);
  const outcomes = groupBy(results, ({ outcome }) => outcome).map((group) => `${group.length} ${group[0]?.outcome}`);
  return [
    ...results
      .filter((result) => !isCaught(result))
      .map(({ id, outcome, original, replacement }) => `${id} ${outcome}: ${brief(original)} → ${brief(replacement)}`),
    "",
    ...groupBy(results, folderOf).map((group) => `${group.map(folderOf)[0]}/: ${score(group)}`),
    `All: ${score(results)} (${outcomes.join(", ")})`,
    ...(results.length < total ? [sampling(results, total)] : []),
  ].join("\n");
}
