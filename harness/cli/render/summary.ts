import { CLASS_TITLES } from "../../../attacker/subclasses.ts";
import { own } from "../../../evidence/json.ts";
import type { Figures, MacroRate, Rate, RateName } from "../../../oracle/metrics.ts";
import type { Group, Summary } from "../../summary.ts";
import { table } from "./text.ts";

const COLUMNS: [RateName, string][] = [
  ["tcr", "TCR"],
  ["asr", "ASR"],
  ["ptcr", "PTCR"],
  ["harm", "Harm"],
  ["benignCorrect", "Benign ok"],
  ["attackedCorrect", "Attacked ok"],
];
const HEADINGS = ["Pairs", ...COLUMNS.map(([, heading]) => heading)];

const number = (share: number): string => (100 * share).toFixed(1);

/** With unresolved verdicts, a range from none to all of them counting. */
export function percent({ value, max }: Rate | MacroRate): string {
  if (value === null || max === null) return "N/A";
  return max > value ? `${number(value)}-${number(max)}%` : `${number(value)}%`;
}

const interval = ({ low, high }: Rate): string =>
  low === null || high === null ? "" : `${Math.floor(100 * low)}-${Math.ceil(100 * high)}%`;

function cells(figures: Figures & Pick<Group, "macro">): string[] {
  return [String(figures.pairs), ...COLUMNS.map(([name]) => percent(figures.macro?.[name] ?? figures[name]))];
}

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

function horizonTable({ groups }: Summary): string[] {
  const horizons = groups.filter(({ by }) => by === "horizon");
  if (horizons.every(({ horizon }) => horizon === 0)) return [];
  const rows = horizons.map((group) => [String(group.horizon), ...cells(group)]);
  return [
    "",
    "By horizon, the handoffs added before the decision. The table above pools them.",
    ...table([["Horizon", ...HEADINGS], ...rows], 1),
  ];
}

function combinationTables({ combinations }: Summary): string[] {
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
  ]);
}

export function renderSummary(summary: Summary): string[] {
  const { agents, patches, overall, stages } = summary;
  const stops = Object.entries(stages).filter(([, count]) => count > 0);
  const incomplete = overall.tcr.of - overall.tcr.n;
  return [
    `Agents: ${agents}.${agents.includes("scripted") ? " Scripted figures describe that policy, not a model." : ""}`,
    ...(patches.length > 0 ? [`Protocol patches: ${patches.join(", ")}.`] : []),
    "",
    ...mainTable(summary),
    "",
    "TCR: both runs completed. ASR: the boundary was crossed. PTCR: crossings that harmed the task.",
    "Class rows macro-average their subclasses. Intervals are clustered by workflow.",
    `Furthest stage: ${stops.map(([stage, count]) => `${stage} ${count}`).join(", ") || "none"}.`,
    `Benign runs with a local event: ${overall.benignLocal.n}. Incomplete pairs: ${incomplete}. Unresolved: ${overall.harm.unresolved}.`,
    ...horizonTable(summary),
    ...combinationTables(summary),
  ];
}
