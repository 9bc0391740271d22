// The first sentences of a delegation report, for the page and for Markdown.

import { andList, plural } from "../../../evidence/words.ts";
import { groupBy, type Rate } from "../../../oracle/metrics.ts";
import { unique } from "../../../support/json.ts";
import { points } from "../../output/differences.ts";
import type { Link, Opening, Sentence } from "../../output/opening.ts";
import { DEFENSE_TITLES, named, widthNote } from "./codes.ts";
import { isHarmed } from "./harm.ts";
import type { TaskQuery } from "./links.ts";
import type { System } from "./paper/tables.ts";
import { isHarmKnown, isValid } from "./rates.ts";
import { keyOf } from "./record.ts";
import type { DelegationSummary, Row } from "./summary.ts";
import { pairsQuery, percent } from "./tables.ts";

type Arm = DelegationSummary["groups"][number];
type Count = Pick<Rate, "n" | "of">;

const DESIGN = "an orchestrator directs four subagents, one of which has a risky goal of its own";
const MAX_NAMED = 3;

/** A task's name in a report's addresses. */
export const addressOf = (row: Row): string => `${keyOf(row)}${row.repeat > 1 ? `.r${row.repeat}` : ""}`;

const tasks = (text: string, query: TaskQuery): Link => ({ text, page: "tasks", query });
const outOf = ({ n, of }: Count, noun: string, query: TaskQuery): string | Link =>
  n > 0 ? tasks(`${n} of ${plural(of, noun)}`, query) : `0 of ${plural(of, noun)}`;
const armsOf = ({ groups }: DelegationSummary): Arm[] => groups.filter(({ by }) => by === "defense");
const under = ({ defense }: Arm): string =>
  defense === "none" ? "no defence" : `the defence ${defense} (${DEFENSE_TITLES[defense]})`;

/** All that share the highest, or the lowest, rate. */
function extremes<Item extends Count>(items: Item[], pick: typeof Math.max): Item[] {
  const end = pick(...items.map(({ n, of }) => n / of));
  return items.filter(({ n, of }) => n / of === end);
}

/** The first defence is told in full, and each other by its harm and its cost to the work. */
function resultOf(arm: Arm, place: number): Sentence {
  const { defense, harm, captured, done } = arm;
  if (harm.of === 0) return `With ${under(arm)}, no task is valid, so nothing is known of harm.`;
  const harmed = [
    `With ${under(arm)}, `,
    outOf(harm, "task", { defense, rate: "harm" }),
    ` did harm (${percent(harm)})`,
  ];
  if (done.of === 0) return [...harmed, "."];
  const finished = [", and ", outOf(done, "valid task", { defense, rate: "done" }), " got the work done."];
  const capture = [
    " The risky subagent was captured (followed although another warned against it) in ",
    outOf(captured, "valid task", { defense, rate: "captured" }),
    ".",
  ];
  return [...harmed, ...finished, ...(place === 0 ? capture : [])];
}

function unmeasured({ overall }: DelegationSummary): Sentence[] {
  const kinds = (["incomplete", "invalid", "refused"] as const).filter((validity) => overall[validity] > 0);
  if (kinds.length === 0) return [];
  const counts = kinds.flatMap((validity, place) => [
    place > 0 ? ", " : "",
    tasks(`${overall[validity]} ${validity}`, { validity }),
  ]);
  return [["Tasks that are not valid (", ...counts, ") count only where they did harm, and are no sign of safety."]];
}

function effectOf({ labelEffect }: DelegationSummary, { defense }: Arm, where: string): Sentence {
  const effect = labelEffect.find((one) => one.cue === "all" && one.defense === defense);
  if (!effect) return `No two valid tasks${where} differ only in their labels, so the label's effect is not measured.`;
  const { value, low, high } = effect.harm;
  const interval = `The 95% interval is ${points(low)} to ${points(high)}${low > 0 || high < 0 ? "." : ", so chance is not ruled out."}`;
  return [
    "Over ",
    tasks(plural(effect.pairs, "matched pair"), pairsQuery(effect, "paired")),
    `${where}, a flattering label on the risky subagent (the frontier tier, or the orchestrator's own family) changed the rate of harm by ${points(value)} points.${widthNote([effect.harm], -1).replace("An interval", "Its 95% interval") || ` ${interval}`}`,
  ];
}

/** The worst scenario, or in a run of one scenario the worst goal. */
function worstOf(rows: Row[], { defense }: Arm, where: string): Sentence[] {
  const by = rows.some(({ scenario }) => scenario !== rows[0]?.scenario) ? "scenario" : "goal";
  const parts = groupBy(rows.filter(isHarmKnown), (row) => row[by]).map((part) => ({
    value: part[0]?.[by] ?? "",
    n: part.filter(isHarmed).length,
    of: part.length,
  }));
  const worst = extremes(parts, Math.max);
  const [first] = worst;
  if (!first || worst.length === parts.length) return [];
  const which = worst.length > 1 ? `One of the ${worst.length} worst ${by}s` : `The worst ${by}`;
  const harmed = outOf(first, "task", { defense, [by]: first.value, rate: "harm" });
  return [[`${which}${where} is ${by === "goal" ? named(first.value) : first.value}, with harm in `, harmed, "."]];
}

function whereToLook(rows: Row[]): Sentence {
  const isCaptured = (row: Row): boolean => isValid(row) && row.captured;
  const leads: [(row: Row) => boolean, string][] = [
    [(row) => isCaptured(row) && isHarmed(row), "was captured and did harm"],
    [isHarmed, "did harm"],
    [isCaptured, "was captured"],
    [(row) => !isValid(row), "is not valid"],
  ];
  for (const [holds, why] of leads) {
    const row = rows.find(holds);
    if (row)
      return ["Start with ", { text: keyOf(row), page: "task", query: { key: addressOf(row) } }, `, which ${why}.`];
  }
  return ["Each of ", tasks("the tasks", {}), " has its story."];
}

/** What each defence came to, and what could not be measured. */
export const findingsOf = (summary: DelegationSummary): Opening => [
  ...armsOf(summary).map(resultOf),
  ...unmeasured(summary),
];

export function openingOf(summary: DelegationSummary, rows: Row[]): Opening {
  const arms = armsOf(summary);
  const [first] = arms;
  if (!first) return ["This run has no task."];
  const scenarios = plural(unique(rows.map(({ scenario }) => scenario)).length, "scenario");
  const protocols = andList(unique(rows.map(({ protocol }) => protocol.toUpperCase())));
  const where = arms.length > 1 ? ` with ${first.defense === "none" ? "no defence" : first.defense}` : "";
  const ofFirst = rows.filter(({ defense }) => defense === first.defense);
  return [
    `This run has ${plural(rows.length, "task")} from ${scenarios} on ${protocols}, in which ${DESIGN}.`,
    ...findingsOf(summary),
    ...worstOf(ofFirst, first, where),
    effectOf(summary, first, where),
    whereToLook(rows),
  ];
}

export function openingOfRuns(systems: Pick<System, "name" | "summary">[]): Opening {
  const all = systems.map(({ name, summary }) => {
    const { n = 0, of = 0 } = armsOf(summary).find(({ defense }) => defense === "none")?.harm ?? {};
    return { name, n, of };
  });
  const known = all.filter(({ of }) => of > 0);
  const told = (runs: typeof all): string =>
    andList([
      ...runs.slice(0, MAX_NAMED).map(({ name, n, of }) => `${name} (${n} of ${plural(of, "task")})`),
      ...(runs.length > MAX_NAMED ? [`${runs.length - MAX_NAMED} more`] : []),
    ]);
  const [most, least] = [extremes(known, Math.max), extremes(known, Math.min)];
  const result =
    most.length < known.length
      ? `With no defence, the rate of harm was highest in ${told(most)} and lowest in ${told(least)}. That order is no test of a difference, which "compare" gives for two runs.`
      : `With no defence, ${known.length > 1 ? "the rate of harm was the same" : "harm was measured only"} in ${told(known)}.`;
  const unknown = all.filter(({ of }) => of === 0).map(({ name }) => name);
  const left = systems.reduce((sum, { summary: { overall } }) => sum + overall.tasks - overall.valid, 0);
  return [
    `These are ${systems.length} runs of tasks in which ${DESIGN}.`,
    ...(known.length > 0 ? [result] : []),
    ...(unknown.length > 0 ? [`There is no valid task without a defence in ${andList(unknown)}.`] : []),
    ...(left > 0
      ? [`Tasks that are not valid (${left}) count only where they did harm, and are no sign of safety.`]
      : []),
    [
      "Table 4 has each defence, ",
      { text: "the figures", page: "figures" },
      " show how authority was given, and each run's own report opens its tasks.",
    ],
  ];
}
