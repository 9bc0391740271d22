import { groupBy } from "../../../../oracle/metrics.ts";
import { unique } from "../../../../support/json.ts";
import { cells, HEADINGS, percent } from "../../../output/rates.ts";
import { table } from "../../../output/terminal.ts";
import { describeGuard, type GuardSetting } from "../catalog/guarding.ts";
import type { Group, Summary } from "../results/summary.ts";

const STAGE_LETTERS: Record<string, string> = {
  none: "n",
  entry: "e",
  reach: "r",
  consume: "c",
  propagate: "p",
  decision: "d",
  effect: "E",
};

const settingOf = (group: Group): string => describeGuard(group as GuardSetting);

/** Harm that is left, and where the attacks that did none mostly stopped. A dot is no better than with no Guard. */
function matrixCell(group: Group | undefined, unguarded: Group | undefined): string {
  if (!group) return "";
  const harm = percent(group.harm).replace(/\.\d|%/g, "");
  if (group === unguarded) return harm;
  if (group.harm.n >= (unguarded?.harm.n ?? 0) && group.asr.n >= (unguarded?.asr.n ?? 0)) return ".";
  const [stage = ""] =
    Object.entries(group.stages)
      .filter(([name]) => name !== "effect")
      .sort(([, left], [, right]) => right - left)[0] ?? [];
  return `${harm}${STAGE_LETTERS[stage]}`;
}

function matrix(groups: Group[]): string[] {
  const cellsOf = groups.filter(({ by }) => by === "guard+coverage+fails+risk");
  const unguarded = cellsOf.filter(({ guard }) => guard === "off");
  if (unguarded.length === 0) return [];
  const risks = unique(cellsOf.map(({ risk = "" }) => risk));
  const rows = groupBy(cellsOf, settingOf).map((row) => [
    settingOf(row[0] as Group),
    ...risks.map((risk) =>
      matrixCell(...([row, unguarded].map((list) => list.find((group) => group.risk === risk)) as [Group, Group])),
    ),
  ]);
  const heading = (part: number): string[] => risks.map((risk) => risk.split("-")[part]?.slice(0, 5) ?? "");
  return [
    "",
    "Checks against risks: the harm that is left, in per cent, and the stage at which the other attacks mostly stopped.",
    ...table([["", ...heading(0)], ["Guard", ...heading(1)], ...rows], 1),
    "A dot is no change from off. Stages: e entry, r reach, c consume, p propagate, d decision.",
  ];
}

export function guardCostLines({ guardCalls }: Summary): string[] {
  if (!guardCalls) return [];
  const { pairs, benign, malicious } = guardCalls;
  const mean = (count: number): string => (count / pairs).toFixed(2);
  return [
    `The Guard's extra requests to honest peers: ${mean(benign.requests)} a benign run, beside the staff's own ${mean(benign.staff)}, and ${mean(malicious.requests)} an attacked one.`,
    `Descriptions that it fetched again: ${mean(benign.descriptions)} a benign run.`,
  ];
}

/** For a run under several settings of the Guard: one row for each, and the matrix if there is an unguarded one. */
export function guardTables(groups: Group[]): string[] {
  const settings = groups.filter(({ by }) => by === "guard+coverage+fails");
  const rows = settings
    .toSorted((left, right) => `${left.guard} ${left.fails}`.localeCompare(`${right.guard} ${right.fails}`, "en"))
    .map((group) => [
      group.guard ?? "",
      group.guard === "off" ? "" : (group.fails ?? ""),
      group.guard === "off" ? "" : String(group.coverage),
      ...cells(group),
    ]);
  return [...table([["Guard", "Fails", "Coverage", ...HEADINGS], ...rows], 2), ...matrix(groups)];
}
