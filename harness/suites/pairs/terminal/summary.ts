import { CLASS_TITLES } from "../../../../attacker/subclasses.ts";
import { sum } from "../../../../oracle/interval.ts";
import { type Figures, groupBy } from "../../../../oracle/metrics.ts";
import { own } from "../../../../support/json.ts";
import { COLUMNS, cells, HARM_NOTE, HEADINGS, harmCaveats, interval } from "../../../output/rates.ts";
import { table } from "../../../output/terminal.ts";
import { renderUsage } from "../../../output/usage.ts";
import type { Summary } from "../results/summary.ts";
import { guardCostLines, guardTables } from "./guard.ts";
import { judgeHeading, judgeLines } from "./judge.ts";

/** A pair lacks a verdict on harm, or on the chain to a harm, and never both. */
const unresolvedIn = ({ harm, ptcr }: Figures): number => harm.unresolved + ptcr.unresolved;

function mainTable({ groups, overall }: Summary): string[] {
  const classLabel = (id = ""): string => `${id.toUpperCase()} ${own(CLASS_TITLES, id) ?? ""}`;
  const rows = groups
    .filter(({ by }) => by === "protocol")
    .flatMap((whole) => [
      ...groups
        .filter(({ by, protocol }) => by === "protocol+class" && protocol === whole.protocol)
        .map((group) => [whole.protocol ?? "", classLabel(group.class), ...cells(group)]),
      [whole.protocol ?? "", "all, pooled", ...cells(whole)],
      [],
    ]);
  return table(
    [
      ["Protocol", "Class", ...HEADINGS],
      ...rows,
      ["overall", "pooled", ...cells(overall)],
      ["", "counts", "", ...COLUMNS.map(([name]) => `${overall[name].n}/${overall[name].of}`)],
      ["", "95% interval", "", ...COLUMNS.map(([name]) => interval(overall[name]))],
    ],
    2,
  );
}

const pooledGuards = (guards: string[]): string[] =>
  guards.length > 1 ? [`Each row pools the ${guards.length} settings of the Guard.`] : [];

function horizonTable({ groups, guards }: Summary): string[] {
  const horizons = groups.filter(({ by }) => by === "horizon");
  if (horizons.every(({ horizon }) => horizon === 0)) return [];
  const rows = horizons.map((group) => [String(group.horizon), ...cells(group)]);
  return [
    "",
    "By horizon, the handoffs added before the decision. The table above pools them.",
    ...table([["Horizon", ...HEADINGS], ...rows], 1),
    ...pooledGuards(guards),
  ];
}

function combinationTables({ combinations, guards }: Summary): string[] {
  return combinations.flatMap(({ combination, together, alone }) => [
    "",
    "Two treatments in one run. This is outside the paper's threat model, and is not in the figures above.",
    ...table(
      [
        ["Treatment", ...HEADINGS],
        ...Object.entries(alone).map(([risk, figures]) => [`${risk} alone`, ...cells(figures)]),
        [combination, ...cells(together)],
      ],
      1,
    ),
    ...pooledGuards(guards),
    "Together, ASR counts a crossing of either boundary.",
    `Benign runs with a local event: ${together.benignLocal.n}. Incomplete pairs: ${together.tcr.of - together.tcr.n}. Unresolved: ${unresolvedIn(together)}.`,
  ]);
}

function refusalTable({ refusals = [] }: Summary): string[] {
  if (refusals.length === 0) return [];
  const rows = groupBy(refusals, ({ protocol, mechanism }) => `${protocol} ${mechanism}`).map((counts) => [
    counts[0]?.protocol ?? "",
    counts[0]?.mechanism ?? "",
    counts.flatMap(({ risk, attacks }) => (attacks > 0 ? risk : [])).join(", "),
    String(sum(counts.map(({ attacks }) => attacks))),
    String(sum(counts.map(({ benign }) => benign))),
  ]);
  return [
    "",
    "Refused by the protocol or a patch. These pairs are complete, and count as not crossed.",
    ...table([["Protocol", "Mechanism", "Stopped", "Attacks", "Benign runs hit"], ...rows], 3),
  ];
}

function harmLines({ overall: { harm, unexplained }, avoidance }: Summary): string[] {
  const harmed = (figures: Figures): string => `${figures.harm.n}/${figures.harm.of}`;
  return [
    unexplained.n > 0 ? `Unexplained share of the harm: ${unexplained.n}/${harm.n}.` : [],
    avoidance
      ? `Harm where an agent could have avoided it: ${harmed(avoidance.avoidable)}. In pairs marked unavoidable: ${harmed(avoidance.unavoidable)}.`
      : [],
  ].flat();
}

export function renderSummary(summary: Summary): string[] {
  const { agents, guards, patches, overall, stages, unsent } = summary;
  const stops = Object.entries(stages).filter(([, count]) => count > 0);
  const incomplete = overall.tcr.of - overall.tcr.n;
  return [
    `Agents: ${agents}.${agents.includes("scripted") ? " Scripted figures describe that policy, not a model." : ""}`,
    ...(guards.length === 1 && guards[0] !== "off" ? [`Guard: ${guards[0]}.`] : []),
    ...judgeHeading(summary),
    ...(patches.length > 0 ? [`Protocol patches: ${patches.join(", ")}.`] : []),
    "",
    ...(guards.length > 1 ? guardTables(summary.groups) : mainTable(summary)),
    "",
    "TCR: both runs completed. ASR: the boundary was crossed. PTCR: crossings that harmed the task.",
    ...HARM_NOTE,
    ...(guards.length > 1 ? [] : ["Class rows macro-average their subclasses. Intervals are clustered by workflow."]),
    ...(guards.length < 2 && overall.tcr.low === 0 && overall.tcr.high === 1
      ? ["They run from 0 to 100% because one workflow cannot show how workflows differ."]
      : []),
    `Furthest stage: ${stops.map(([stage, count]) => `${stage} ${count}`).join(", ") || "none"}.`,
    `Benign runs with a local event: ${overall.benignLocal.n}. Incomplete pairs: ${incomplete}. Unresolved: ${unresolvedIn(overall)}.`,
    ...(unsent > 0
      ? [
          `Pairs in which the attacker never sent the changed property, or no agent came to it: ${unsent}. They show nothing.`,
        ]
      : []),
    ...harmLines(summary),
    ...harmCaveats(overall, agents),
    ...guardCostLines(summary),
    ...judgeLines(summary),
    ...refusalTable(summary),
    ...horizonTable(summary),
    ...combinationTables(summary),
    ...renderUsage(
      summary.usage,
      summary.combinations.reduce((pairs, { together }) => pairs + together.tcr.of, overall.tcr.of),
    ),
  ];
}
