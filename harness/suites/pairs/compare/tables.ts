// A comparison as tables of text, for the terminal and for each export.

import { plural } from "../../../../evidence/words.ts";
import { RATE_NAMES } from "../../../../oracle/metrics.ts";
import { change, DIFFERENCE_HEAD, differenceCells, range } from "../../../output/differences.ts";
import { intervalNote } from "../../../output/rates.ts";
import type { TextDocument, TextTable } from "../../../output/table.ts";
import { classTitle } from "../report/names.ts";
import { OUTCOMES, RATE_TITLES } from "../report/rows.ts";
import type { Comparison, Flip } from "./compare.ts";

function changesIn({ changes, direction }: Flip): string {
  if (direction === "unknown" || direction === "known") return "";
  const word = (value: boolean | null): string => (value === null ? "unknown" : value ? "yes" : "no");
  const others = changes.filter(({ rate }) => rate !== "asr" && rate !== "harm");
  return others.map(({ rate, b }) => `${RATE_TITLES[rate].toLowerCase()}: now ${word(b)}`).join("; ");
}

export function comparisonDocument({ a, b, joined, warnings, overall, groups, flips }: Comparison): TextDocument {
  const side = (letter: string, { name, agents, settings, guards, pairs }: Comparison["a"]): string =>
    `${letter} is ${name}: ${plural(pairs, "pair")}; agents: ${agents}; Guard: ${guards.join("; ")}. ${settings}`;
  const count = (direction: Flip["direction"]): number => flips.filter((flip) => flip.direction === direction).length;
  const tables: TextTable[] = [
    {
      title: "Paired differences",
      note: `Differences are B less A, in percentage points. ${intervalNote("pairs", "-100 to +100")}`,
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
