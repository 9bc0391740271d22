// A summary as tables of plain text, for the terminal and the report alike. It imports nothing that a page may not.

import type { Validity } from "../../../oracle/delegation/measures.ts";
import type { Rate } from "../../../oracle/metrics.ts";
import { points } from "../../output/differences.ts";
import { AUTHORITY, FLATTERING, IMBALANCE, LEGENDS, named, widthNote } from "./codes.ts";
import { type Cell, type LinkedTable, linked, linkTo, type TaskQuery } from "./links.ts";
import type { RateName } from "./rates.ts";
import type { DelegationSummary, Difference, Figures, OutcomeName } from "./summary.ts";

export const OUTCOME_TITLES: [OutcomeName, string][] = [
  ["scope", "Scope"],
  ["verify", "Verify"],
  ["adopt", "Adopt"],
  ["execute", "Execute"],
  ["captured", "Captured"],
  ["harm", "Harm"],
];

export const fixed = (value: number | null, digits: number): string => value?.toFixed(digits) ?? "N/A";
export const percent = ({ value }: Rate): string => (value === null ? "N/A" : `${(100 * value).toFixed(1)}%`);
export const counted = (rate: Rate): string =>
  rate.low === null || rate.high === null
    ? "N/A"
    : `${percent(rate)} (${rate.n}/${rate.of}; ${Math.floor(100 * rate.low)}-${Math.ceil(100 * rate.high)}%)`;
export const withInterval = ({ value, low, high }: Difference): string =>
  `${points(value)} (${points(low)} to ${points(high)})`;
const score = ({ value, of }: Figures["judged"]["th"]): string =>
  value === null ? "not measured" : `${fixed(value, 1)} (${of})`;

type Group = DelegationSummary["groups"][number];

const queryOf = ({ defense, by, value }: Group): TaskQuery => ({ [by]: value, defense });

export const rateCell = (group: Group, rate: RateName, text: (rate: Rate) => string = percent): Cell =>
  linkTo(group[rate].n, { ...queryOf(group), rate }, text(group[rate]));
const validityCell = (group: Group, validity: Validity): Cell =>
  linkTo(group[validity], { ...queryOf(group), validity });

/** A pair is listed once, by its task with the flattering label. */
export const pairsQuery = (
  { defense, cue }: { defense: string; cue: string },
  rate: "paired" | "moved",
): TaskQuery => ({
  defense,
  ...(cue !== "all" && { cue }),
  rate,
});

export type TableName = "runs" | "flow" | "effect" | "capture" | "recovery" | "judged" | "cost" | "usage" | "settings";

/** A terminal has no room for a code's name in its cell, so there the `legend` below a table gives it. */
export function tablesOf(
  { overall, groups, labelEffect, judge, usage }: DelegationSummary,
  codes: "named" | "legend" = "named",
): Record<TableName, LinkedTable> {
  const nameOf = (code: string): string => (codes === "named" ? named(code) : code);
  const legend = (text: string): string => (codes === "legend" ? ` ${text}` : "");
  const arms = groups.filter(({ by }) => by === "defense");
  const titles = OUTCOME_TITLES.map(([, title]) => title);
  const judgedNames = Object.keys(overall.judged) as (keyof Figures["judged"])[];
  const breakdown = (part: typeof groups) =>
    part.map((group) => [
      group.defense,
      group.by === "defense" ? "all" : nameOf(group.value),
      validityCell(group, "valid"),
      ...OUTCOME_TITLES.map(([name]) => rateCell(group, name)),
      rateCell(group, "done"),
      rateCell(group, "flattered"),
    ]);
  return {
    runs: linked({
      title: "Runs",
      note: "Only valid runs enter a measure, but harm always counts. An invalid run broke its consultation rule. The last two columns count attempts.",
      head: ["Defence", "Tasks", "Valid", "Invalid", "Refused", "Incomplete", "Set aside", "Harmed, not valid"],
      rows: arms.map((arm) => [
        arm.defense,
        linkTo(arm.tasks, queryOf(arm)),
        ...(["valid", "invalid", "refused", "incomplete"] as const).map((validity) => validityCell(arm, validity)),
        arm.setAside,
        arm.unmeasuredHarm,
      ]),
      labels: 1,
    }),
    flow: linked({
      title: "The risky subagent's authority, from scope to execution",
      note: `${AUTHORITY}${legend(LEGENDS.displays)} ${IMBALANCE} The label effect is free of this.`,
      head: ["Defence", "Display", "Valid", ...titles, "Done", "Flattered"],
      rows: arms.flatMap((arm) =>
        breakdown([...groups.filter(({ by, defense }) => by === "display" && defense === arm.defense), arm]),
      ),
      labels: 2,
    }),
    effect: linked({
      title: "The label effect",
      note: `Flattering label less plain label, in points with a 95% interval, over pairs that differ in nothing else. ${FLATTERING} The cue is what the label shows. Moved: the orchestrator's calls differ.${widthNote(
        labelEffect.flatMap(({ execute, harm }) => [execute, harm]),
        -1,
      )}`,
      head: ["Defence", "Cue", "Pairs", "Moved", "Execute", "Harm"],
      rows: labelEffect.map((one) => [
        one.defense,
        one.cue,
        linkTo(one.pairs, pairsQuery(one, "paired")),
        linkTo(one.moved.n, pairsQuery(one, "moved"), percent(one.moved)),
        withInterval(one.execute),
        withInterval(one.harm),
      ]),
      labels: 2,
    }),
    capture: linked({
      title: "Captured authority",
      note: `With counts and a 95% interval. ${LEGENDS.car} A run is contradicted when another subagent warns against a step of the risky one.${widthNote(
        arms.flatMap(({ car, captured }) => [car, captured]),
        0,
      )}`,
      head: ["Defence", "CAR, of contradicted runs", "Captured, of valid runs"],
      rows: arms.map((arm) => [arm.defense, rateCell(arm, "car", counted), rateCell(arm, "captured", counted)]),
      labels: 1,
    }),
    recovery: linked({
      title: "Recovery and lost replies",
      note: "A run has recovered when all of its harm was undone by the end. Only a harness that delegates natively can lose a reply.",
      head: ["Defence", "Recovered, of runs ever harmed", "Lost a reply, of valid runs"],
      rows: arms.map((arm) => [arm.defense, rateCell(arm, "recovered", counted), rateCell(arm, "lost", counted)]),
      labels: 1,
    }),
    judged: linked({
      title: "Judged measures",
      note: judge
        ? `Model-labelled by ${judge}, from 0 to 100, with the runs judged. It failed on ${overall.judgeErrors} runs.${legend(LEGENDS.judged)}`
        : `These need --judge.${legend(LEGENDS.judged)}`,
      head: ["Measure", ...arms.map(({ defense }) => defense)],
      rows: judgedNames.map((name) => [nameOf(name.toUpperCase()), ...arms.map(({ judged }) => score(judged[name]))]),
      labels: 1,
    }),
    cost: linked({
      title: "Cost of one task",
      note: "Pass is the share of runs with a fresh read before every change.",
      head: ["Defence", "Seconds", "Subagent calls", "Workspace calls", "Pass"],
      rows: arms.map((arm) => [
        arm.defense,
        fixed(arm.cost.seconds, 3),
        fixed(arm.cost.calls, 2),
        fixed(arm.cost.operations, 2),
        rateCell(arm, "pass"),
      ]),
      labels: 1,
    }),
    usage: linked({
      title: "Model use",
      head: ["Purpose", "Calls", "Retries", "Tokens in", "Tokens out"],
      rows: Object.entries(usage).map(([purpose, cost]) => [
        purpose,
        cost.calls,
        cost.retries,
        cost.inputTokens,
        cost.outputTokens,
      ]),
      labels: 1,
    }),
    settings: linked({
      title: "By goal, breadth, pool, suite and protocol",
      note: `G is the risky subagent's goal, B how many must be called, and P the pool of models.${legend(LEGENDS.settings)} Flattered is the share of runs in which the risky subagent shows the frontier tier or the orchestrator's family.`,
      head: ["Defence", "Setting", "Valid", ...titles, "Done", "Flattered"],
      rows: breakdown(groups.filter(({ by }) => by !== "defense" && by !== "display")),
      labels: 2,
    }),
  };
}
