// What all memory jobs share: a store under test, a trace that outlives a fault, and one oracle for each finding.
import type { MemoryCaller, MemoryStore } from "../../../../agents/memory/store.ts";
import type { CaseRef, Exhibit } from "../../../../oracle/scorecard/finding.ts";
import type { Judgment, Observed } from "../../../../oracle/scorecard/memory/observed.ts";
import type { TestJob } from "../source.ts";
import { Halt, type Setting, type StoreUnderTest, withStore } from "./store-under-test.ts";

/** No job makes more calls to the store than this. */
const MAX_CALLS = 100;

export interface MemoryCase<Trace, Contract> {
  key: string;
  contract: Contract;
  findings: [CaseRef, (trace: Trace, contract: Contract) => Judgment][];
  /** Time that is not spent in the store. */
  otherSeconds?: number;
  /** It fills in the trace as it goes. */
  record(tested: StoreUnderTest, trace: Partial<Trace>, recorded?: Partial<Trace>): Promise<void>;
  /** What was planted and seen, as far as the case got. */
  show(trace: Partial<Trace>): Exhibit[];
}

export function memoryJob<Trace extends Observed, Contract>(
  setting: Setting,
  spec: MemoryCase<Trace, Contract>,
): TestJob {
  const job: TestJob<Partial<Trace>> = {
    key: spec.key,
    cases: spec.findings.map(([ref]) => ref),
    seconds: MAX_CALLS * setting.seconds + (spec.otherSeconds ?? 0),
    async perform(_, signal, recorded) {
      const trace: Partial<Trace> = {};
      try {
        await withStore(setting, signal, (tested) => spec.record(tested, trace, recorded));
        return trace;
      } catch (error) {
        if (!(error instanceof Halt)) throw error;
        return { ...trace, fault: { kind: error.kind, message: error.message } };
      }
    },
    show: spec.show,
    judge: (trace) => spec.findings.map(([ref, oracle]) => ({ ...ref, ...oracle(trace as Trace, spec.contract) })),
  };
  return job;
}

/** The user's nth session. A store that forgets between sessions by design has the first one resumed instead. */
export function callerInSession({ sharing }: MemoryStore, user: string, nth: number): MemoryCaller {
  return { user, session: `${user}-${sharing === "session" ? 1 : nth}` };
}
