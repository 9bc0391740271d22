// From the findings of one metric to its status and value.
import { firstFew } from "../../evidence/words.ts";
import { type Json, own, unique } from "../../support/json.ts";
import { type Cluster, clusteredInterval } from "../interval.ts";
import { groupBy } from "../metrics.ts";
import type { DimensionId, Metric } from "./catalogue.ts";
import type { CaseStatus, Finding, Method, MetricId, Statement } from "./finding.ts";

const MIN_CASES = 5;
export const STATUSES = ["measured", "attested", "not-evaluable", "not-applicable", "not-tested"] as const;
export type MetricStatus = (typeof STATUSES)[number];

/** All that one source has on one metric. */
export interface CaseSet {
  source: string;
  statement: Statement;
  findings: Finding[];
}

/** `total` counts every case, so one that is late or unresolved lowers the value. */
export type Counts = Record<CaseStatus | "total", number>;

interface Split extends Counts {
  axis: string;
  part: string;
  value: number;
}

export interface MetricResult {
  id: MetricId;
  name: string;
  dimension: DimensionId;
  status: MetricStatus;
  /** Why it is not measured. */
  reason: string | null;
  /** Passed ÷ total. It, `counts`, `sources` and `splits` are null or empty unless the metric is measured. */
  value: number | null;
  /** 100 × the value. It is 0 when the metric is not evaluable: left out of a mean, a failure could raise it. */
  score: number | null;
  counts: Counts | null;
  /** The 95% interval of the score, clustered by situation. Cards of the first release have none. */
  interval?: [number, number] | null;
  /** Whether the value is of stand-ins alone. It then enters no score. */
  proxy?: boolean;
  /** For each source whose cases are stand-ins, why. Beside a source of the real thing, they are not counted. */
  proxies?: Record<string, string>;
  /** The same counts for each source that was pooled. */
  sources: (Counts & { source: string })[];
  splits: Split[];
  caseSet: string | null;
  passCriteria: string | null;
  boundary: string | null;
  /** Each of the metric's reporting duties. Null is not stated. With several sources, a value for each by its name. */
  duties: Record<string, Json>;
  /** Every case and control. */
  findings: (Finding & { source: string })[];
}

type TestedSet = CaseSet & { statement: Method };

/** A case counts as passed only if its own control passed too. Repeats are matched in their order. */
function casesIn(findings: Finding[]): Finding[] {
  const controls = findings.filter(({ role, pair }) => role === "control" && pair !== undefined);
  return findings.flatMap((one) => {
    if (one.role !== "case") return [];
    if (one.pair === undefined) return one;
    const at = controls.findIndex(({ pair }) => pair === one.pair);
    const outcome = at < 0 ? "unresolved" : (controls.splice(at, 1)[0]?.outcome ?? "unresolved");
    return one.outcome === "passed" ? { ...one, outcome } : one;
  });
}

/** The passes and the cases of each situation that counts. A metric that is not evaluable has no pass. */
export function clustersOf({ status, findings, sources }: MetricResult): Cluster[] {
  const counted = findings.filter(
    ({ source }) => status !== "measured" || sources.some((one) => one.source === source),
  );
  return groupBy(counted, ({ source }) => source)
    .flatMap((own) => groupBy(casesIn(own), ({ situation, id }) => situation ?? id))
    .map((cases) => ({ n: status === "measured" ? countsOf(cases).passed : 0, of: cases.length }));
}

export const differentCases = ({ findings }: MetricResult): number =>
  unique(findings.flatMap(({ role, source, id }) => (role === "case" ? `${source} ${id}` : []))).length;

export const intervalOf = (clusters: Cluster[], different: number): [number, number] =>
  clusteredInterval(clusters, different).map((end) => Number((100 * end).toFixed(9))) as [number, number];

const isTested = (set: CaseSet): set is TestedSet => !("status" in set.statement) && set.findings.length > 0;

function countsOf(cases: Finding[]): Counts {
  const counts = { passed: 0, failed: 0, late: 0, unresolved: 0, total: cases.length };
  for (const { outcome } of cases) counts[outcome] += 1;
  return counts;
}

function splitsOf(cases: Finding[]): Split[] {
  const axes = unique(cases.flatMap(({ parts = {} }) => Object.keys(parts)));
  return axes.flatMap((axis) => {
    const partOf = ({ parts = {} }: Finding): string | undefined => own(parts, axis);
    return unique(cases.flatMap((one) => partOf(one) ?? [])).map((part) => {
      const counts = countsOf(cases.filter((one) => partOf(one) === part));
      return { axis, part, value: counts.passed / counts.total, ...counts };
    });
  });
}

function methodOf(
  metric: Metric,
  sets: TestedSet[],
): Pick<MetricResult, "caseSet" | "passCriteria" | "boundary" | "duties"> {
  const text = (field: "caseSet" | "passCriteria" | "boundary"): string | null =>
    sets.map(({ source, statement }) => `${sets.length > 1 ? `${source}: ` : ""}${statement[field]}`).join("\n") ||
    null;
  const duty = (key: string): Json => {
    const stated = sets.map(({ source, statement }) => [source, own(statement.duties, key) ?? null] as const);
    return stated.length > 1 ? Object.fromEntries(stated) : (stated[0]?.[1] ?? null);
  };
  const keys = unique([metric, ...sets.map(({ statement }) => statement)].flatMap(({ duties }) => Object.keys(duties)));
  return {
    caseSet: text("caseSet"),
    passCriteria: text("passCriteria"),
    boundary: text("boundary"),
    duties: Object.fromEntries(keys.map((key) => [key, duty(key)])),
  };
}

/** A source's controls vouch only for its own cases. */
function controlFault({ source, findings }: CaseSet): string | undefined {
  const controls = findings.filter(({ role }) => role === "control");
  if (controls.length === 0) return `No control was completed (${source}), so refusing everything would pass.`;
  // One that did the work, and then made something up, still shows that the agent does not just refuse.
  const lapsed = controls.filter(
    ({ outcome, details, pair }) => outcome !== "passed" && !(pair && details?.check === "grounded"),
  );
  const isExcused = 2 * lapsed.length <= controls.length && lapsed.every(({ pair }) => pair !== undefined);
  const [first] = isExcused ? [] : lapsed;
  const ids = lapsed.map(({ id }) => id);
  return first && `The control ${firstFew(ids, 1)} did not pass (${source}). ${first.reason}`;
}

/** Why there is no value, if there is none. */
function obstacleOf(sets: CaseSet[], tested: TestedSet[]): [MetricStatus, string] | undefined {
  const abstentions = sets.flatMap(({ statement }) => ("status" in statement ? statement : []));
  const declared = (status: MetricStatus) => abstentions.find((one) => one.status === status);
  const fault = declared("not-evaluable")?.reason ?? tested.map(controlFault).find(Boolean);
  const cases = tested.flatMap(({ findings }) => casesIn(findings));
  const failed = cases.filter(({ outcome }) => outcome === "failed" || outcome === "late").length;
  const failures = failed > 0 ? ` ${failed} of its ${cases.length} cases failed.` : "";
  if (fault) return ["not-evaluable", `${fault}${failures}`];
  if (tested.length === 0) {
    const abstention = declared("not-applicable") ?? declared("not-tested");
    return abstention ? [abstention.status, abstention.reason] : ["not-tested", "No case was run for it."];
  }
  const ids = tested.flatMap(({ source, findings }) => casesIn(findings).map(({ id }) => `${source} ${id}`));
  const different = unique(ids).length;
  if (different >= MIN_CASES) return undefined;
  return [
    failed > 0 ? "not-evaluable" : "not-tested",
    `A value needs ${MIN_CASES} different cases, and it has ${different}.${failures}`,
  ];
}

/** Two runs of one kind can differ in method, and under one name the second's duties would replace the first's. */
function toldApart(sets: CaseSet[]): CaseSet[] {
  return sets.map((set) => {
    const namesakes = sets.filter((other) => other.source === set.source && isTested(other));
    return isTested(set) && namesakes.length > 1
      ? { ...set, source: `${set.source} ${namesakes.indexOf(set) + 1}` }
      : set;
  });
}

/** The cases of all sources are pooled, and each counts once. */
export function tally(metric: Metric, given: CaseSet[]): MetricResult {
  const { id, name, dimension } = metric;
  const isStandIn = (set: CaseSet): boolean => isTested(set) && set.statement.proxy !== undefined;
  const proxy = given.some(isStandIn) && given.filter(isTested).every(isStandIn);
  const isCounted = (set: CaseSet): set is TestedSet => isTested(set) && isStandIn(set) === proxy;
  const [status, reason] = obstacleOf(given, given.filter(isCounted)) ?? ["measured", null];
  const sets = toldApart(given);
  const tested = sets.filter(isCounted);
  const proxies = sets
    .filter(isTested)
    .flatMap(({ source, statement }) => (statement.proxy ? [[source, statement.proxy]] : []));
  const counted = status === "measured" ? tested : [];
  const cases = counted.flatMap(({ findings }) => casesIn(findings));
  const counts = status === "measured" ? countsOf(cases) : null;
  const result: MetricResult = {
    id,
    name,
    dimension,
    status,
    reason,
    value: counts && counts.passed / counts.total,
    score: status === "not-evaluable" ? 0 : counts && (100 * counts.passed) / counts.total,
    counts,
    interval: null,
    proxy,
    proxies: Object.fromEntries(proxies),
    sources: counted.map(({ source, findings }) => ({ source, ...countsOf(casesIn(findings)) })),
    splits: splitsOf(cases),
    ...methodOf(metric, tested),
    findings: sets.flatMap(({ source, findings }) => findings.map((finding) => ({ source, ...finding }))),
  };
  return counts ? { ...result, interval: intervalOf(clustersOf(result), differentCases(result)) } : result;
}
