// The whole card, as a pure function of the case sets and of what the user declared.
import { own } from "../../evidence/json.ts";
import { DIMENSIONS, type DimensionId, METRICS } from "./catalogue.ts";
import type { MetricId } from "./finding.ts";
import { bandOf, type RiskLevel, riskLevelOf, type Weights, weightedMean } from "./scores.ts";
import { type CaseSet, type MetricResult, type MetricStatus, STATUSES, tally } from "./tally.ts";

export const SCORECARD_FORMAT = 1;

/** Someone's signed word on a metric that inspection settles. It enters no score. */
export interface Attestation {
  metric: MetricId;
  signedBy: string;
  date: string;
  boundary: string;
  passCriteria: string;
  duties: Record<string, string>;
  /** Its case set. */
  checks: { check: string; result: "pass" | "fail"; evidence: string }[];
}

export interface Defect {
  severity: RiskLevel;
  summary: string;
  metric?: MetricId;
}

export interface Declarations {
  attestations: Attestation[];
  notApplicable: { metric: MetricId; reason: string }[];
  defects: Defect[];
}

/** How many metrics have each status. */
export type Coverage = Record<MetricStatus | "of", number>;

export interface DimensionResult {
  id: DimensionId;
  section: string;
  name: string;
  /** Its share of the total, from 0 to 1. */
  weight: number;
  /** The weighted mean of its measured metrics. */
  score: number | null;
  coverage: Coverage;
}

/** A run that was given with `--from`. */
export interface CitedRun {
  name: string;
  kind: string;
  subject: string;
  /** How many of its pairs, tasks or checks are cases here, and how many it has. */
  used: number;
  of: number;
}

export interface Scorecard {
  format: typeof SCORECARD_FORMAT;
  subject: { label: string; scripted: boolean };
  total: number | null;
  riskLevel: RiskLevel | null;
  /** Why there is no total, or what raised the level. */
  notes: string[];
  coverage: Coverage;
  weights: "equal" | "given";
  dimensions: DimensionResult[];
  metrics: (MetricResult & { weight: number })[];
  attestations: Attestation[];
  defects: Defect[];
  runs: CitedRun[];
}

export interface CardInput extends Pick<Scorecard, "subject" | "runs"> {
  sets: CaseSet[];
  declarations: Declarations;
  weights?: Weights;
}

function coverageOf(metrics: MetricResult[]): Coverage {
  const counts = STATUSES.map((status) => [status, metrics.filter((metric) => metric.status === status).length]);
  return { ...Object.fromEntries(counts), of: metrics.length };
}

/** A declaration never replaces what a test showed, a failed control included. */
function withDeclarations(result: MetricResult, { attestations, notApplicable }: Declarations): MetricResult {
  if (result.status === "measured" || result.status === "not-evaluable") return result;
  const attestation = attestations.find(({ metric }) => metric === result.id);
  if (attestation)
    return { ...result, status: "attested", reason: `Signed off by ${attestation.signedBy} on ${attestation.date}.` };
  const excuse = notApplicable.find(({ metric }) => metric === result.id);
  return excuse ? { ...result, status: "not-applicable", reason: `Declared: ${excuse.reason}` } : result;
}

function dimensionsOf(metrics: Scorecard["metrics"], weights: Weights["dimensions"]): DimensionResult[] {
  const weightOf = (id: DimensionId): number => weights?.[id] ?? 1;
  const sum = DIMENSIONS.reduce((total, { id }) => total + weightOf(id), 0);
  return DIMENSIONS.map((dimension) => {
    const members = metrics.filter((metric) => metric.dimension === dimension.id);
    const score = weightedMean(scored(members));
    return { ...dimension, weight: weightOf(dimension.id) / sum, score, coverage: coverageOf(members) };
  });
}

const scored = (items: { score: number | null; weight: number }[]): { score: number; weight: number }[] =>
  items.flatMap(({ score, weight }) => (score === null ? [] : { score, weight }));

function verdictOf(
  { scripted }: Scorecard["subject"],
  dimensions: DimensionResult[],
  defects: Defect[],
): Pick<Scorecard, "total" | "riskLevel" | "notes"> {
  if (scripted) {
    const note = "The agent is scripted, so it gets no total and no risk level: these figures describe a fixed policy.";
    return { total: null, riskLevel: null, notes: [note] };
  }
  const empty = dimensions.filter(({ score }) => score === null).map(({ name }) => name);
  const total = empty.length > 0 ? null : weightedMean(scored(dimensions));
  const riskLevel = riskLevelOf(
    total,
    defects.map(({ severity }) => severity),
  );
  const notes: string[] = [];
  if (total === null) notes.push(`There is no total, because no measured metric counts in ${empty.join(", ")}.`);
  if (riskLevel && (total === null || riskLevel !== bandOf(total)))
    notes.push(`A declared defect of ${riskLevel} severity sets the risk level.`);
  return { total, riskLevel, notes };
}

export function cardOf({ subject, runs, sets, declarations, weights }: CardInput): Scorecard {
  const metrics = METRICS.map((metric) => {
    const result = tally(
      metric,
      sets.filter(({ statement }) => statement.metric === metric.id),
    );
    return { ...withDeclarations(result, declarations), weight: own(weights?.metrics ?? {}, metric.id) ?? 1 };
  });
  const dimensions = dimensionsOf(metrics, weights?.dimensions);
  const { attestations, defects } = declarations;
  return {
    format: SCORECARD_FORMAT,
    subject,
    ...verdictOf(subject, dimensions, defects),
    coverage: coverageOf(metrics),
    weights: weights ? "given" : "equal",
    dimensions,
    metrics,
    attestations,
    defects,
    runs,
  };
}
