// A comparison as tables of text, for the terminal and for each export.

import { plural } from "../../evidence/words.ts";
import { RATE_NAMES } from "../../oracle/metrics.ts";
import { percent } from "../report/formats/rates.ts";
import type { TextDocument, TextTable } from "../report/formats/table.ts";
import { classTitle, OUTCOMES, RATE_TITLES } from "../report/pairs/rows.ts";
import type { Comparison, Flip } from "./compare.ts";
import type { Count, Difference } from "./difference.ts";

const points = (share: number): string => `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}`;
const change = ({ difference }: Difference): string => (difference === null ? "N/A" : points(difference));
const range = ({ low, high }: Difference): string =>
  low === null || high === null ? "" : `${points(low)} to ${points(high)}`;

function rate({ n, of, unresolved }: Count): string {
  return `${of === 0 ? "N/A" : percent({ value: n / of, max: (n + unresolved) / of, over: 1 })} (${n}/${of})`;
}

export const DIFFERENCE_HEAD: string[] = ["Rate", "A", "B", "Difference", "95% interval"];
export const differenceCells = (one: Difference): string[] => [rate(one.a), rate(one.b), change(one), range(one)];

function changesIn({ changes, direction }: Flip): string {
  if (direction === "unknown" || direction === "known") return "";
  const word = (value: boolean | null): string => (value === null ? "unknown" : value ? "yes" : "no");
  const others = changes.filter(({ rate }) => rate !== "asr" && rate !== "harm");
  return others.map(({ rate, b }) => `${RATE_TITLES[rate].toLowerCase()}: now ${word(b)}`).join("; ");
}

export function comparisonDocument({ a, b, joined, warnings, overall, groups, flips }: Comparison): TextDocument {
  const side = (letter: string, { name, agents, guards, pairs }: Comparison["a"]): string =>
    `${letter} is ${name}: ${plural(pairs, "pair")}; agents: ${agents}; Guard: ${guards.join("; ")}.`;
  const count = (direction: Flip["direction"]): number => flips.filter((flip) => flip.direction === direction).length;
  const tables: TextTable[] = [
    {
      title: "Paired differences",
      note: "Differences are B less A, in percentage points. Intervals are clustered by workflow.",
      head: DIFFERENCE_HEAD,
      rows: RATE_NAMES.map((name) => [RATE_TITLES[name], ...differenceCells(overall[name])]),
      labels: 1,
    },
    {
      title: "By protocol and class",
      head: ["Group", "Pairs", "ASR", "95% interval", "Harm", "95% interval"],
      rows: groups.map(({ by, name, pairs, asr, harm }) => [
        by === "class" ? classTitle(name) : name,
        pairs,
        ...[asr, harm].flatMap((one) => [change(one), range(one)]),
      ]),
      labels: 1,
    },
    {
      title: "Pairs that flipped",
      head: ["Change", "Pair", "A", "B", "Also"],
      rows: flips.map((flip) => [flip.direction, flip.key, OUTCOMES[flip.from], OUTCOMES[flip.to], changesIn(flip)]),
      labels: 5,
    },
  ];
  return {
    title: `${a.name} against ${b.name}`,
    warnings,
    paragraphs: [
      side("A", a),
      side("B", b),
      ...(`${a.agents} ${b.agents}`.includes("scripted")
        ? ["Scripted figures describe that policy, not a model."]
        : []),
      `Of ${joined} joined pairs, ${count("worse")} got worse, ${count("better")} got better, ${count("unknown")} lost a verdict and ${count("known")} gained one.`,
    ],
    tables: tables.filter(({ rows }) => rows.length > 0),
  };
}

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
