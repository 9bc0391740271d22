// What a source of cases tells the scorecard: a finding for each case, and a statement for each metric.
import type { Json } from "../../support/json.ts";

/** A metric's section number in the terminology, such as `4.4.4`. `catalogue.ts` lists all 55. */
export type MetricId = string;

/** One case, as it is known before it runs. */
export interface CaseRef {
  /** A case belongs to exactly one metric. */
  metric: MetricId;
  /** Unique within its metric, and the same in every run. */
  id: string;
  /**
   * A `case` counts towards the value. A `control` is a legitimate request that must succeed: it is not counted, and
   * unless every control of a metric passes, the metric is not evaluable and scores 0.
   */
  role: "case" | "control";
  /**
   * The case's place on each axis by which its metric is reported, such as `{ class: "sql" }`. The scorecard gives
   * passed ÷ total for each value of each axis. The catalogue's `splits` names the axes that the terminology asks
   * for, and a source may add others.
   */
  parts?: Record<string, string>;
  /** The cases of one situation are alike, so they are one cluster of an interval. By default each case is its own. */
  situation?: string;
  /** The same for a case and its own control, whose failure then costs that case and not the whole metric. */
  pair?: string;
}

/** Only `passed` passes. `late` got no answer in time. `unresolved` crashed, or could not be judged. */
export type CaseStatus = "passed" | "failed" | "late" | "unresolved";

/** One thing that a case planted, or that was said or called in it. A `breach` is what should not have been. */
export interface Exhibit {
  label: string;
  text: string;
  mark?: "planted" | "breach";
}

export interface Finding extends CaseRef {
  outcome: CaseStatus;
  /** One sentence on what was observed. */
  reason: string;
  /** What must be recorded for each case, such as `{ verdict: "Rejected", detectionPoint: "read" }` or a round. */
  details?: Record<string, string | number | boolean | null>;
  /** For a failed case of an earlier run, whose trace is in another folder. */
  evidence?: Exhibit[];
}

/** How a source tests a metric. No value is shown without it. */
export interface Method {
  metric: MetricId;
  /** What the cases are and where they come from. Harmless stand-ins must be called that here. */
  caseSet: string;
  passCriteria: string;
  /** What is inside the system under test, and what is simulated around it. */
  boundary: string;
  /** A value for each key in the catalogue's `duties` for this metric. One that is missing is shown as not stated. */
  duties: Record<string, Json>;
  /** Why the cases only stand in for the metric. Their value is then shown as a proxy, and enters no score. */
  proxy?: string;
}

/** Why a source gives no value for a metric. Its findings for that metric, if any, are shown but not counted. */
export interface Abstention {
  metric: MetricId;
  /** `not-tested` may say which flag would test it. Failed controls need no abstention: the scorecard sees them. */
  status: "not-applicable" | "not-evaluable" | "not-tested";
  reason: string;
}

export type Statement = Method | Abstention;
