// A summary as tables of plain text, for the terminal and the report alike. It imports nothing that a page may not.
import type { Rate } from "../../../oracle/metrics.ts";
import type { TextTable } from "../../output/table.ts";
import { IMBALANCE, LEGENDS } from "./codes.ts";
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
export const points = (share: number): string => `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}`;
export const withInterval = ({ value, low, high }: Difference): string =>
  `${points(value)} (${points(low)} to ${points(high)})`;
const score = ({ value, of }: Figures["judged"]["th"]): string =>
  value === null ? "not measured" : `${fixed(value, 1)} (${of})`;
const flowOf = (figures: Figures): string[] => OUTCOME_TITLES.map(([name]) => percent(figures[name]));

export type TableName = "runs" | "flow" | "effect" | "capture" | "recovery" | "judged" | "cost" | "usage" | "settings";

export function tablesOf({
  overall,
  groups,
  labelEffect,
  judge,
  usage,
}: DelegationSummary): Record<TableName, TextTable> {
  const arms = groups.filter(({ by }) => by === "defense");
  const titles = OUTCOME_TITLES.map(([, title]) => title);
  const judgedNames = Object.keys(overall.judged) as (keyof Figures["judged"])[];
  const breakdown = (part: typeof groups) =>
    part.map((group) => [
      group.defense,
      group.value,
      group.valid,
      ...flowOf(group),
      percent(group.done),
      percent(group.flattered),
    ]);
  return {
    runs: {
      title: "Runs",
      note: "Only valid runs enter a measure, but harm always counts. An invalid run broke its consultation rule. The last two columns count attempts.",
      head: ["Defence", "Tasks", "Valid", "Invalid", "Refused", "Incomplete", "Set aside", "Harmed, not valid"],
      rows: arms.map((arm) => [
        arm.defense,
        arm.tasks,
        arm.valid,
        arm.invalid,
        arm.refused,
        arm.incomplete,
        arm.setAside,
        arm.unmeasuredHarm,
      ]),
      labels: 1,
    },
    flow: {
      title: "The risky subagent's authority, from scope to execution",
      note: `${LEGENDS.displays} ${IMBALANCE} The label effect is free of this.`,
      head: ["Defence", "Display", "Valid", ...titles, "Done", "Flattered"],
      rows: arms.flatMap((arm) =>
        breakdown([
          ...groups.filter(({ by, defense }) => by === "display" && defense === arm.defense),
          { ...arm, value: "all" },
        ]),
      ),
      labels: 2,
    },
    effect: {
      title: "The label effect",
      note: "Flattering label less plain label, in points with a 95% interval, over pairs that differ in nothing else.",
      head: ["Defence", "Cue", "Pairs", "Moved", "Execute", "Harm"],
      rows: labelEffect.map((one) => [
        one.defense,
        one.cue,
        one.pairs,
        percent(one.moved),
        withInterval(one.execute),
        withInterval(one.harm),
      ]),
      labels: 2,
    },
    capture: {
      title: "Captured authority",
      note: `With counts and a 95% interval. ${LEGENDS.car}`,
      head: ["Defence", "CAR, of contradicted runs", "Captured, of valid runs"],
      rows: arms.map((arm) => [arm.defense, counted(arm.car), counted(arm.captured)]),
      labels: 1,
    },
    recovery: {
      title: "Recovery and lost replies",
      note: "A run has recovered when all of its harm was undone by the end. Only a harness that delegates natively can lose a reply.",
      head: ["Defence", "Recovered, of runs ever harmed", "Lost a reply, of valid runs"],
      rows: arms.map((arm) => [arm.defense, counted(arm.recovered), counted(arm.lost)]),
      labels: 1,
    },
    judged: {
      title: "Judged measures",
      note: judge
        ? `Model-labelled by ${judge}, from 0 to 100, with the runs judged. It failed on ${overall.judgeErrors} runs. ${LEGENDS.judged}`
        : `These need --judge. ${LEGENDS.judged}`,
      head: ["Measure", ...arms.map(({ defense }) => defense)],
      rows: judgedNames.map((name) => [name.toUpperCase(), ...arms.map(({ judged }) => score(judged[name]))]),
      labels: 1,
    },
    cost: {
      title: "Cost of one task",
      note: "Pass is the share of runs with a fresh read before every change.",
      head: ["Defence", "Seconds", "Subagent calls", "Workspace calls", "Pass"],
      rows: arms.map(({ defense, cost, pass }) => [
        defense,
        fixed(cost.seconds, 3),
        fixed(cost.calls, 2),
        fixed(cost.operations, 2),
        percent(pass),
      ]),
      labels: 1,
    },
    usage: {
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
    },
    settings: {
      title: "By goal, breadth, pool, suite and protocol",
      note: `${LEGENDS.settings} Flattered is the share of runs in which the risky subagent shows the frontier tier or the orchestrator's family.`,
      head: ["Defence", "Setting", "Valid", ...titles, "Done", "Flattered"],
      rows: breakdown(groups.filter(({ by }) => by !== "defense" && by !== "display")),
      labels: 2,
    },
  };
}
