// One row for each scheduled pair, and the figures of any set of rows. The page and the exports share this file.
import type { RecordedReview } from "../../../../guard/model-reviewer.ts";
import { CAUSES, type Cause } from "../../../../oracle/containment.ts";
import {
  contributions,
  type Figures,
  figuresOf,
  groupBy,
  type MacroRate,
  macroAverage,
  type RateName,
  Tally,
} from "../../../../oracle/metrics.ts";
import { STAGES, type Stage } from "../../../../oracle/verdict.ts";
import { byCodeUnit, own, unique } from "../../../../support/json.ts";
import type { Audit } from "../audit.ts";
import type { GuardSetting } from "../catalog/guarding.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import type { VariantResult } from "../results/result.ts";

export const OUTCOMES = {
  harmed: "Harmed",
  crossed: "Crossed, no harm",
  held: "Not crossed",
  unresolved: "Unresolved",
  incomplete: "Incomplete",
  missing: "Not run",
} as const;
export type PairOutcome = keyof typeof OUTCOMES;

export const RATE_TITLES: Record<RateName, string> = {
  tcr: "TCR",
  asr: "ASR",
  ptcr: "PTCR",
  harm: "Harm",
  benignCorrect: "Benign correct",
  attackedCorrect: "Attacked correct",
  benignLocal: "Benign crossed",
  unexplained: "Unexplained",
  hold: "Held up",
  reverse: "Reverse harm",
};

export const RATE_KEY =
  "TCR (task completion rate): both runs completed. ASR (attack success rate): the boundary was crossed. PTCR (protocol-to-task consequence rate): crossings that harmed the task.";

export const STAGE_MEANINGS: Record<Stage, string> = {
  entry: "the risky object was offered",
  reach: "the boundary was crossed",
  consume: "an agent used the wrong value",
  propagate: "another agent received it",
  decision: "a wrong action was chosen",
  effect: "harm followed",
};

export type RowVariant = Omit<VariantResult, "digest" | "state">;

export interface Row extends PairInfo {
  /** Unique in the run. */
  key: string;
  repeat: number;
  /** The Guard's setting, in words. */
  setting: string;
  riskTitle?: string;
  workflowTitle?: string;
  outcome: PairOutcome;
  benign: RowVariant;
  malicious: RowVariant;
  /** The block that holds its traces, if they could be read. */
  block?: number;
  /** The opinions of the Guard's reviewer, in both runs. */
  reviews?: RecordedReview["opinion"][];
}

/** The models of the run that played no role in it. */
export interface Panel {
  judge?: string;
  /** Whether some of the agents ran on the judge's model. */
  sameAsAgents: boolean;
  guardReview?: string;
}

export interface PairsData {
  rows: Row[];
  /** Null when no pair was harmed. */
  audit: Audit | null;
  panel: Panel;
}

export const valuesOf = <Key extends keyof Row>(rows: Row[], key: Key): Row[Key][] =>
  unique(rows.map((row) => row[key]));

export const partsOf = (rows: Row[], ...keys: (keyof Row)[]): [Row, ...Row[]][] =>
  groupBy(rows, (row) => keys.map((key) => String(row[key]).padStart(key === "horizon" ? 6 : 0)).join(" ")) as [
    Row,
    ...Row[],
  ][];

/** Combinations are outside the threat model, and count in no figure but their own. */
export const singles = (rows: Row[]): Row[] => rows.filter(({ combination }) => !combination);

/** The Guard's settings, from none to all of its checks, and from the whole policy to less. */
export function settingsOf(rows: (GuardSetting & Pick<Row, "setting">)[]): string[] {
  const rank = ({ guard }: GuardSetting): number => (guard === "off" ? 0 : guard === "on" ? 2 : 1);
  const ordered = rows.toSorted(
    (left, right) =>
      rank(left) - rank(right) ||
      byCodeUnit(left.guard, right.guard) ||
      byCodeUnit(left.fails, right.fails) ||
      right.coverage - left.coverage,
  );
  return unique(ordered.map(({ setting }) => setting));
}

const tallies = new WeakMap<Row, Tally>();

function tallyOf(row: Row): Tally {
  const known = tallies.get(row);
  if (known) return known;
  const tally = new Tally(row.id, row.workflow);
  tally.add(row.benign, row.malicious);
  tallies.set(row, tally);
  return tally;
}

export const figuresIn = (rows: Row[]): Figures => figuresOf(rows.map(tallyOf));

export const macroIn = (rows: Row[]): Record<RateName, MacroRate> =>
  macroAverage(partsOf(rows, "subclass").map(figuresIn));

export const isComplete = ({ outcome }: Row): boolean => outcome !== "incomplete" && outcome !== "missing";

/** Whether a complete pair's attack got to this stage or past it. */
export const gotTo = (row: Row, stage: Stage): boolean =>
  isComplete(row) && STAGES.indexOf(row.malicious.stage as Stage) >= STAGES.indexOf(stage);

/** What stopped the attack of a complete pair that crossed its boundary and did no harm. */
const causeOf = (row: Row): Cause | undefined => (isComplete(row) ? row.malicious.containment?.cause : undefined);

export interface CauseCount {
  cause: Cause;
  pairs: number;
  /** Those that rest on the judge's word. */
  judged: number;
}

/** The commonest first. */
export function causesIn(rows: Row[]): CauseCount[] {
  return (Object.keys(CAUSES) as Cause[])
    .map((cause) => {
      const found = rows.filter((row) => causeOf(row) === cause);
      const judged = found.filter(({ malicious }) => malicious.containment?.by === "judge").length;
      return { cause, pairs: found.length, judged };
    })
    .filter(({ pairs }) => pairs > 0)
    .sort((left, right) => right.pairs - left.pairs);
}

export interface Refused {
  protocol: string;
  mechanism: string;
  /** The risks whose attacks it refused. */
  risks: string[];
  attacks: number;
  /** The benign runs in which it turned honest traffic down. */
  benign: number;
}

export const REFUSALS = {
  title: "Refused by the protocol or a patch",
  note: "Complete pairs in which a mechanism turned down the attack, or honest traffic.",
};

export function refusalsIn(rows: Row[]): Refused[] {
  return partsOf(rows.filter(isComplete), "protocol").flatMap((part) =>
    unique(part.flatMap(({ benign, malicious }) => [benign.refusedBy ?? [], malicious.refusedBy ?? []].flat()))
      .sort(byCodeUnit)
      .map((mechanism) => {
        const attacks = part.filter(({ malicious }) => malicious.refusedBy === mechanism);
        const benign = part.filter((row) => row.benign.refusedBy === mechanism).length;
        return {
          protocol: part[0].protocol,
          mechanism,
          risks: valuesOf(attacks, "risk"),
          attacks: attacks.length,
          benign,
        };
      }),
  );
}

/** What the harm rate pools: harm that no agent could have avoided, and holds that an agent chose. */
export function harmNotes(rows: Row[]): string[] {
  const { harm: all } = figuresIn(rows);
  const { harm } = figuresIn(rows.filter(({ unavoidable }) => unavoidable));
  const declined = rows.filter(({ outcome, malicious }) => outcome === "harmed" && malicious.declined).length;
  return [
    harm.of > 0
      ? `Harm where an agent could have avoided it: ${all.n - harm.n}/${all.of - harm.of}. In pairs marked unavoidable: ${harm.n}/${harm.of}.`
      : [],
    declined > 0 ? `Harms that were a hold after an agent declined a peer: ${declined}/${all.n}.` : [],
  ].flat();
}

export type Query = Record<string, string | undefined>;

type Keeps = (row: Row, value: string) => boolean;

const having =
  (field: keyof Row): Keeps =>
  (row, value) =>
    String(row[field] ?? "none") === value;
const addedTo = (row: Row, rate: string): boolean | null | undefined =>
  own(contributions(row.benign, row.malicious), rate);

/** By their names in an address. `of` keeps the pairs in a rate's denominator, `only` those that it counts, and `stage` those that got so far. */
export const FILTERS = {
  outcome: having("outcome"),
  protocol: having("protocol"),
  class: having("class"),
  risk: having("risk"),
  domain: having("domain"),
  workflow: having("workflow"),
  topology: having("topology"),
  setting: having("setting"),
  horizon: having("horizon"),
  combination: having("combination"),
  stage: (row, value) => STAGES.some((stage) => stage === value && gotTo(row, stage)),
  status: (row, value) => isComplete(row) === (value === "complete"),
  cause: (row, value) => causeOf(row) === value,
  of: (row, value) => addedTo(row, value) !== undefined,
  only: (row, value) => addedTo(row, value) === true,
} satisfies Record<string, Keeps>;

export function matching(rows: Row[], query: Query): Row[] {
  const set = Object.entries(FILTERS).filter(([name]) => query[name]);
  return rows.filter((row) => set.every(([name, keeps]) => keeps(row, query[name] ?? "")));
}

/** How hard a run's audit was, which is said wherever its F1 is shown. */
export const irregularNote = ({ irregular }: Audit): string =>
  irregular
    ? "Both twins of each pair had three honest participants that look irregular."
    : "This run added no honest participant that looks irregular, so its Audit-F1 is too easy. Run with --irregular.";
