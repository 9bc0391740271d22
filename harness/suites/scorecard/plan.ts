// From the sources' plans to one plan for the engine, whose summary is the card.

import { existsSync } from "node:fs";
import { type CardInput, cardOf, type Scorecard } from "../../../oracle/scorecard/card.ts";
import { isUnreached } from "../../../oracle/scorecard/file/twins.ts";
import type { MetricId } from "../../../oracle/scorecard/finding.ts";
import type { CaseSet } from "../../../oracle/scorecard/tally.ts";
import { InputError } from "../../../support/errors.ts";
import { jobFinder, type Plan } from "../../engine/suite.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { encodeRecord, findingsOf, isResult, readRecord, type ScorecardResult, unresolved } from "./record.ts";
import type { SourcePlan, TestJob } from "./source.ts";
import { withUntested } from "./untested.ts";

export interface Planned {
  /** By the source's name. */
  sources: Map<string, SourcePlan>;
  /** The metrics to test. */
  wanted: Set<MetricId>;
  /** The card's input, with the sets that need no job. */
  given: CardInput;
  seed?: string;
  /** The folder of the run that is being replayed. */
  replay?: string;
  /** Ends what the sources have left running. */
  close?(): Promise<void>;
}

/** Results come in any order, and the card must not depend on it. */
function setsOf({ sources }: Planned, keys: string[], results: ScorecardResult[]): CaseSet[] {
  const places = new Map(keys.map((key, place) => [key, place]));
  const placeOf = ({ id }: ScorecardResult): number => places.get(id) ?? 0;
  const ordered = results.toSorted((left, right) => left.repeat - right.repeat || placeOf(left) - placeOf(right));
  return [...sources].flatMap(([source, plan]) => {
    const findings = ordered.flatMap((result) => (result.id.startsWith(`${source}.`) ? result.findings : []));
    return plan.statements(findings).map((statement) => ({
      source,
      statement,
      findings: findings.filter((one) => one.metric === statement.metric && !isUnreached(one)),
    }));
  });
}

export function enginePlanOf(planned: Planned): Plan<ScorecardResult, Scorecard> {
  const { sources, wanted, given, replay } = planned;
  const jobs = new Map<string, TestJob>(
    [...sources].flatMap(([source, plan]) =>
      plan.jobs
        .filter(({ cases }) => cases.some(({ metric }) => wanted.has(metric)))
        .map((job) => [`${source}.${job.key}`, job] as const),
    ),
  );
  const jobAt = jobFinder(jobs);
  const keys = [...jobs.keys()];
  return {
    keys,
    close: planned.close,
    facts: { seed: planned.seed ?? "1", agents: given.subject.label, patches: [] },
    inputs: new Map(
      [...sources].flatMap(([source, { inputs = {} }]) =>
        Object.entries(inputs).map(([name, value]) => [`${source}/${name}`, value] as const),
      ),
    ),
    modules: [...sources.values()].flatMap(({ modules = [] }) => modules),
    // A source's jobs may share an agent or a store, so they stay in this process.
    cpuBound: false,
    async perform(id, repeat, signal) {
      const job = jobAt(id);
      const file = replay === undefined ? undefined : traceFileOf(replay, id, repeat);
      if (file !== undefined && !existsSync(file)) throw new Error("The run being replayed has no trace of it");
      const recorded = file === undefined ? undefined : readRecord(file, id, repeat);
      const text = JSON.stringify((await job.perform(repeat, signal, recorded)) ?? null);
      return {
        result: { id, repeat, findings: findingsOf(job, JSON.parse(text)) },
        trace: encodeRecord(id, repeat, text),
      };
    },
    limit: (id) => jobAt(id).seconds,
    failure: (id, repeat, reason) => ({ id, repeat, findings: unresolved(jobAt(id), reason) }),
    recover: (id, repeat, file) => ({ id, repeat, findings: findingsOf(jobAt(id), readRecord(file, id, repeat)) }),
    // The stored verdict may be that of a version which overlooked something. The engine deals with a bad trace.
    upgrade(result, file) {
      try {
        return { ...result, findings: findingsOf(jobAt(result.id), readRecord(file, result.id, result.repeat)) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const isOpen = result.findings.every(({ outcome }) => outcome === "unresolved");
        return isOpen
          ? result
          : { ...result, findings: unresolved(jobAt(result.id), "Its trace is missing or damaged.") };
      }
    },
    keyOf: (line) => (isResult(line) ? line.id : undefined),
    isComplete: ({ findings }) => findings.every((one) => one.outcome !== "unresolved" || isUnreached(one)),
    summariser() {
      const results: ScorecardResult[] = [];
      return {
        add: (result) => void results.push(result),
        summary: () =>
          cardOf({
            ...given,
            sets: withUntested([...setsOf(planned, keys, results), ...given.sets], wanted, given.runs),
          }),
      };
    },
  };
}
