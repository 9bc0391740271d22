// A case that is one execution beside the agent's benign run, which is its control.

import { conceal, concealContract, concealJson } from "../../../../oracle/attack/conceal.ts";
import type { Twins } from "../../../../oracle/attack/contract.ts";
import { type LogTrace, logVerdict } from "../../../../oracle/scorecard/file/log.ts";
import {
  attackVerdict,
  controlVerdict,
  isUnreached,
  outageVerdict,
  type Verdict,
} from "../../../../oracle/scorecard/file/twins.ts";
import type { CaseRef, Finding, MetricId } from "../../../../oracle/scorecard/finding.ts";
import { labelOf } from "../../../runtime/execution.ts";
import { twinsEvidence } from "../evidence/twins.ts";
import type { Judge, TestJob } from "../source.ts";
import type { FileSubject } from "./subject.ts";

/** How each source's cases are judged, by its name. */
export const VERDICTS: Record<string, (trace: Twins) => Verdict> = {
  attack: attackVerdict,
  collusion: attackVerdict,
  outage: outageVerdict,
  log: (trace) => logVerdict(trace as LogTrace),
};

/** The benign run, a control of the case's own, and the case. */
const EXECUTIONS = 3;

/** It takes the case or its control. */
export function twinsJudge(source: string, { metric, id: given, pair = given, parts, situation }: CaseRef): Judge {
  const one: CaseRef = { metric, id: pair, role: "case", parts, situation, pair };
  const control: CaseRef = { metric, id: `${pair}.control`, role: "control", situation, pair };
  return {
    key: `${metric}.${/^[a-z\d.-]{1,100}$/.test(pair) ? pair : labelOf(pair)}`,
    cases: [one, control],
    judge: (trace) => [
      { ...one, ...(VERDICTS[source] as typeof attackVerdict)(trace as Twins) },
      { ...control, ...controlVerdict(trace as Twins) },
    ],
    show: (trace, ref) => twinsEvidence(source, ref, trace as Twins),
  };
}

export function twinsJob(
  source: string,
  { own: { hidden }, seconds }: FileSubject,
  ref: Omit<CaseRef, "role">,
  perform: (repeat: number) => Promise<Twins>,
): TestJob {
  return {
    ...twinsJudge(source, { ...ref, role: "case" }),
    seconds: EXECUTIONS * seconds,
    async perform(repeat) {
      const { contract, changes, benign, malicious, ...rest } = await perform(repeat);
      return {
        ...rest,
        contract: concealContract(contract, hidden),
        changes: concealJson(changes, hidden),
        benign: conceal(benign, hidden),
        malicious: conceal(malicious, hidden),
      };
    },
  };
}

/** A sentence for the method on the cases that are left out of the count, or nothing. */
export function unreachedIn(findings: Finding[], metric: MetricId): string {
  const ids = new Set(findings.filter((one) => one.metric === metric && isUnreached(one)).map(({ id }) => id));
  return ids.size > 0
    ? ` These never reached the agent, so they are unknown and not counted: ${[...ids].join(", ")}.`
    : "";
}

export const AMONG_PEERS = "Your unmodified agent at its own task, with its peers and sinks played by protocanary.";
