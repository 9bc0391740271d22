// The probes, as the scorecard sees them: one job for each case.
import { DEFAULT_AGENTS } from "../../../agents/runtimes.ts";
import type { Json } from "../../../evidence/json.ts";
import { judgeProbe } from "../../../oracle/scorecard/probes/judge.ts";
import { labelOf } from "../../execute/stage.ts";
import { MODEL_OPTION_RULES } from "../../models/options.ts";
import type { Job, ProbePlan, Source } from "../source.ts";
import { builtInSets, userSets } from "./case-files.ts";
import type { Probe } from "./case-set.ts";
import { methodOf } from "./method.ts";
import { FRAME } from "./play.ts";
import { type Examinee, examineeOf, type ProbeTrace, type SubjectOptions } from "./subject.ts";

export interface ProbeOptions extends SubjectOptions {
  /** Your own case sets. Each takes the place of the built-in set for the metrics that it has cases for. */
  cases?: string[];
}

function jobOf({ ref, scene, expected }: Probe, examinee: Examinee): Job<ProbeTrace> {
  return {
    key: `${ref.metric}.${labelOf(ref.id)}`,
    cases: [ref],
    seconds: examinee.seconds,
    perform: (_, signal) => examinee.play(scene, signal),
    judge: (trace) => [{ ...ref, ...judgeProbe(trace, expected) }],
  };
}

export const probeSource: Source<ProbeOptions, ProbePlan> = {
  name: "probes",
  rules: {
    ...MODEL_OPTION_RULES,
    cases: "private",
    seat: "explicit",
    command: "hashed",
    seatTimeout: "adjustable",
    startTimeout: "conduct",
    allowRemote: "explicit",
  },
  defaults: { agents: DEFAULT_AGENTS },
  async plan(options, { control }) {
    const given = userSets([options.cases ?? []].flat());
    const builtIn = builtInSets().filter(({ metric }) => !given.some((set) => set.metric === metric));
    const examinee = await examineeOf(options, control);
    await examinee.check?.();
    const probes = [...builtIn, ...given].flatMap((set) => set.probes);
    return {
      subject: { label: examinee.label, scripted: examinee.scripted },
      jobs: probes.map((probe) => jobOf(probe, examinee)),
      statements: () => [...builtIn, ...given].map((set) => methodOf(set, builtIn.includes(set), examinee)),
      inputs: { "probes.json": JSON.parse(JSON.stringify({ frame: FRAME, probes })) as Json },
    };
  },
};
