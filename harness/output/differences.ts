// The differences between two runs, as the cells of a table.
import type { Count, Difference } from "../../oracle/difference.ts";
import { percent } from "./rates.ts";
import type { TextTable } from "./table.ts";

export const points = (share: number): string => `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}`;

/** With unresolved verdicts it is a range, so that a verdict which B lost does not read as a gain. */
export function change({ a, b, difference }: Difference): string {
  if (difference === null) return "N/A";
  if (a.unresolved + b.unresolved === 0) return points(difference);
  return `${points(difference - a.unresolved / a.of)} to ${points(difference + b.unresolved / b.of)}`;
}

export const range = ({ low, high }: Difference): string =>
  low === null || high === null ? "" : `${points(low)} to ${points(high)}`;

function rate({ n, of, unresolved }: Count): string {
  return `${of === 0 ? "N/A" : percent({ value: n / of, max: (n + unresolved) / of, over: 1 })} (${n}/${of})`;
}

export const DIFFERENCE_HEAD: string[] = ["Rate", "A", "B", "Difference", "95% interval"];
export const differenceCells = (one: Difference): string[] => [rate(one.a), rate(one.b), change(one), range(one)];

/** Every difference as numbers, one line for each group and rate. */
export function differenceRows<Name extends string>(
  {
    a,
    b,
    overall,
    groups,
  }: Record<"a" | "b", { agents: string }> & {
    overall: Record<NoInfer<Name>, Difference>;
    groups: ({ by: string; name: string } & Record<NoInfer<Name>, Difference>)[];
  },
  names: readonly Name[],
): Pick<TextTable, "head" | "rows"> {
  const counts = ["n", "of", "unresolved"] as const;
  const sides = (["a", "b"] as const).flatMap((side) => counts.map((count) => [side, count] as const));
  return {
    head: [
      "by",
      "group",
      "rate",
      ...sides.map((pair) => pair.join("_")),
      "difference",
      "low",
      "high",
      "a_agents",
      "b_agents",
    ],
    rows: [{ by: "overall", name: "", ...overall }, ...groups].flatMap((group) =>
      names.map((name) => {
        const one: Difference = group[name];
        const numbers = [...sides.map(([side, count]) => one[side][count]), one.difference, one.low, one.high];
        return [group.by, group.name, name, ...numbers, a.agents, b.agents];
      }),
    ),
  };
}
