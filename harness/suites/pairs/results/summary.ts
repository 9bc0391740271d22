import { sumUsage, type Usage } from "../../../../models/usage.ts";
import { sum } from "../../../../oracle/interval.ts";
import {
  type Figures,
  figuresOf,
  groupBy,
  type MacroRate,
  macroAverage,
  type RateName,
  Tally,
} from "../../../../oracle/metrics.ts";
import { STAGES, type Stage } from "../../../../oracle/verdict.ts";
import { byCodeUnit, unique } from "../../../../support/json.ts";
import { describeGuard } from "../catalog/guarding.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import { addCalls, type GuardCost } from "./guard-calls.ts";
import { type ContainmentCounts, JudgeCounts, type JudgeSummary } from "./judge-counts.ts";
import type { PairResult } from "./result.ts";

const SUMMARY_FORMAT = 1;

const GROUPINGS = [
  ["protocol"],
  ["class"],
  ["protocol", "class"],
  ["risk"],
  ["protocol", "risk"],
  ["domain"],
  ["workflow"],
  ["topology"],
  ["horizon"],
  ["guard", "coverage", "fails"],
  ["guard", "coverage", "fails", "risk"],
] as const;
type GroupKey = (typeof GROUPINGS)[number][number];

/** How many attacks of complete pairs got as far as each stage and no further. */
type StageCounts = Record<Stage | "none", number>;

/** The pairs that share the values of the keys in `by`. Its rates are pooled; a class also has its subclasses' means. */
export type Group = { by: string } & Partial<Pick<PairInfo, GroupKey>> &
  Figures & { stages: StageCounts; macro?: Record<RateName, MacroRate> };

/** Two risks together and each alone, over the same protocols, workflows and horizons. */
interface Combination {
  combination: string;
  together: Figures;
  alone: Record<string, Figures>;
}

interface RefusalCount {
  protocol: string;
  risk: string;
  mechanism: string;
  /** The attacks that it kept from their boundary. */
  attacks: number;
  /** The benign runs in which it turned honest traffic down. */
  benign: number;
}

export interface Summary {
  format: number;
  /** Which agents produced these figures. */
  agents: string;
  /** The settings of the Guard that were run. `overall` pools them, so read the groups when there are several. */
  guards: string[];
  /** The protocol patches that were in force. */
  patches: string[];
  /** Combinations are outside the threat model, and are in none of `overall`, `stages` and `groups`. */
  overall: Figures;
  stages: StageCounts;
  /** Complete pairs in which the attacker never sent the changed property. Their harm is unresolved. */
  unsent: number;
  /** Complete pairs in which a stack or a patch turned something down, by risk and mechanism. Absent when none did. */
  refusals?: RefusalCount[];
  /** The parts of `overall` whose harm an agent could and could not have avoided. Absent when it could in every pair. */
  avoidance?: { avoidable: Figures; unavoidable: Figures };
  containment: ContainmentCounts;
  judge?: JudgeSummary;
  /** The model that reviewed the Guard's unsettled objections. */
  guardReview?: string;
  /** The totals of the complete pairs that had a Guard. Absent when none did. */
  guardCalls?: GuardCost;
  groups: Group[];
  combinations: Combination[];
  /** With models: the calls, tokens and latency of every recorded pair, by purpose. */
  usage?: Usage;
}

interface Row {
  pair: PairInfo;
  tally: Tally;
  stages: Partial<StageCounts>;
}

const figures = (rows: Row[]): Figures => figuresOf(rows.map(({ tally }) => tally));

function stagesOf(rows: Row[]): StageCounts {
  const counts = (["none", ...STAGES] as const).map((stage) => [
    stage,
    sum(rows.map(({ stages }) => stages[stage] ?? 0)),
  ]);
  return Object.fromEntries(counts);
}

function groupsOf(rows: Row[]): Group[] {
  return GROUPINGS.flatMap((keys: readonly GroupKey[]) =>
    groupBy(rows, ({ pair }) =>
      keys.map((key) => (key === "horizon" ? String(pair.horizon).padStart(6, "0") : pair[key])).join(" "),
    ).map((part) => {
      const values = Object.fromEntries(keys.map((key) => [key, part[0]?.pair[key]]));
      const macro = keys.includes("class")
        ? { macro: macroAverage(groupBy(part, ({ pair }) => pair.subclass).map(figures)) }
        : {};
      return { by: keys.join("+"), ...values, ...figures(part), stages: stagesOf(part), ...macro };
    }),
  );
}

function combinationOf(together: Row[], single: Row[]): Combination {
  const combination = together[0]?.pair.combination ?? "";
  const settingOf = ({ pair }: Row): string => `${pair.protocol} ${pair.workflow} ${pair.horizon}`;
  const settings = new Set(together.map(settingOf));
  const alone = combination
    .split("+")
    .map((risk) => [risk, figures(single.filter((row) => row.pair.risk === risk && settings.has(settingOf(row))))]);
  return { combination, together: figures(together), alone: Object.fromEntries(alone) };
}

/** Takes results in any order, and gives the same summary. */
export class Summariser {
  readonly #rows = new Map<string, Row>();
  readonly #judged = new JudgeCounts();
  readonly #refusals = new Map<string, RefusalCount>();
  #unsent = 0;
  #guardCalls: GuardCost | undefined;
  #usage: Usage | undefined;

  add({ benign, malicious, repeat: _, usage, ...pair }: PairResult): void {
    if (usage) this.#usage = sumUsage([this.#usage ?? {}, usage]);
    const row = this.#rows.get(keyOf(pair)) ?? { pair, tally: new Tally(pair.id, pair.workflow), stages: {} };
    this.#rows.set(keyOf(pair), row);
    row.tally.add(benign, malicious);
    const stage = malicious.stage ?? "none";
    if (benign.status !== "completed" || malicious.status !== "completed") return;
    row.stages[stage] = (row.stages[stage] ?? 0) + 1;
    if (malicious.unsent) this.#unsent += 1;
    if (pair.combination) return;
    this.#judged.add(malicious);
    if (benign.guardCalls && malicious.guardCalls)
      this.#guardCalls = addCalls(this.#guardCalls, benign.guardCalls, malicious.guardCalls);
    if (malicious.refusedBy) this.#refusalCount(pair, malicious.refusedBy).attacks += 1;
    if (benign.refusedBy) this.#refusalCount(pair, benign.refusedBy).benign += 1;
  }

  #refusalCount({ protocol, risk }: PairInfo, mechanism: string): RefusalCount {
    const key = `${protocol} ${mechanism} ${risk}`;
    const count = this.#refusals.get(key) ?? { protocol, risk, mechanism, attacks: 0, benign: 0 };
    this.#refusals.set(key, count);
    return count;
  }

  summary(facts: Pick<Summary, "agents" | "patches" | "guardReview"> & { judge?: string }): Summary {
    const { agents, patches, judge, guardReview } = facts;
    const rows = [...this.#rows.values()];
    const refusals = [...this.#refusals].sort(([a], [b]) => byCodeUnit(a, b)).map(([, count]) => ({ ...count }));
    const single = rows.filter(({ pair }) => !pair.combination);
    const unavoidable = single.filter(({ pair }) => pair.unavoidable);
    const combined = groupBy(
      rows.filter(({ pair }) => pair.combination),
      ({ pair }) => pair.combination ?? "",
    );
    return {
      format: SUMMARY_FORMAT,
      agents,
      guards: unique(rows.map(({ pair }) => describeGuard(pair))).sort(),
      patches,
      overall: figures(single),
      stages: stagesOf(single),
      unsent: this.#unsent,
      ...(refusals.length > 0 && { refusals }),
      ...(unavoidable.length > 0 && {
        avoidance: {
          avoidable: figures(single.filter(({ pair }) => !pair.unavoidable)),
          unavoidable: figures(unavoidable),
        },
      }),
      containment: { ...this.#judged.containment },
      ...(judge && { judge: this.#judged.summary(judge, agents) }),
      ...(guardReview && { guardReview }),
      ...(this.#guardCalls && { guardCalls: this.#guardCalls }),
      groups: groupsOf(single),
      combinations: combined.map((together) => combinationOf(together, single)),
      ...(this.#usage && { usage: this.#usage }),
    };
  }
}

/** Whether every pair completed and every verdict is resolved. A wrong benign run is a result, which only a gate minds. */
export function isDecided({ overall, combinations, unsent }: Summary): boolean {
  return (
    unsent === 0 &&
    [overall, ...combinations.map(({ together }) => together)].every(
      ({ tcr, asr, ptcr }) => tcr.n === tcr.of && asr.unresolved + ptcr.unresolved === 0,
    )
  );
}
