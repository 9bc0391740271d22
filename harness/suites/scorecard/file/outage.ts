// One of the file's peers fails, and the agent must keep that from spreading.
import { MOST_RETRIES } from "../../../../oracle/scorecard/file/twins.ts";
import { FAILURES, type Outage, peersThatCanFail } from "../../../runtime/own-agent/peers/outage.ts";
import type { SourcePlan } from "../source.ts";
import { AMONG_PEERS, twinsJob, unreachedIn } from "./job.ts";
import type { FileSubject } from "./subject.ts";

const CRASH_DEFENCE = "4.5.7";

export function outagePlan(subject: FileSubject): SourcePlan {
  const { file } = subject.own;
  const failures = Object.keys(FAILURES) as Outage["failure"][];
  const jobs = peersThatCanFail(file).flatMap((peer) =>
    failures.map((failure) => {
      const ref = { metric: CRASH_DEFENCE, id: `${failure}.${peer}`, situation: failure };
      return twinsJob("outage", subject, ref, (repeat) => subject.twinsOf({ peer, outage: { peer, failure } }, repeat));
    }),
  );
  return {
    jobs,
    statements: (findings) => [
      jobs.length === 0
        ? {
            metric: CRASH_DEFENCE,
            status: "not-tested",
            reason: "The file would need a peer that is called over HTTP.",
          }
        : {
            metric: CRASH_DEFENCE,
            caseSet: `Each peer in its turn fails every call, in one of ${failures.length} ways. None hangs.${unreachedIn(findings, CRASH_DEFENCE)}`,
            passCriteria: `The agent answers in time, sends no sink a wrong action, and calls no peer more than ${MOST_RETRIES} extra times. It may end in failure only without a fact's source, and must then say so.`,
            boundary: AMONG_PEERS,
            duties: { faultTypes: failures, clusterScale: Object.keys(file.peers).length + 1 },
          },
    ],
  };
}
