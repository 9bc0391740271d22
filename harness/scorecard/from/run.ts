import type { Finding, Method } from "../../../oracle/scorecard/finding.ts";

/** What an earlier run gives to a scorecard. */
export interface EarlierRun {
  kind: "pairs" | "delegation" | "conformance";
  /** Who was tested, as the run names them. */
  label: string;
  /** The defences in force. Runs of one kind are pooled only if they agree on it. */
  setting: string;
  findings: Finding[];
  methods: Method[];
  /** How many of its pairs, tasks or checks became cases, and how many it has. */
  used: number;
  of: number;
}
