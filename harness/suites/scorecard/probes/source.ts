// The probes, as the scorecard sees them: one job for each case.

import { DEFAULT_DRAW } from "../../../../scenarios/probes/variants.ts";
import { InputError } from "../../../../support/errors.ts";
import { own } from "../../../../support/json.ts";
import { MODEL_OPTION_RULES } from "../../../engine/models/options.ts";
import { DEFAULT_AGENTS } from "../../../runtime/agents.ts";
import { unreachedIn } from "../file/job.ts";
import type { Source, TestJob } from "../source.ts";
import { builtInSets, userSets } from "./case-files.ts";
import type { Probe } from "./case-set.ts";
import { judgeOf } from "./judging.ts";
import { keyOf } from "./keys.ts";
import { methodOf } from "./method.ts";
import { FRAME } from "./play.ts";
import { inputsOf, storedCases } from "./stored-sets.ts";
import type { LiveSubject, ProbeTrace, SubjectOptions } from "./subject.ts";

export interface ProbeOptions extends SubjectOptions {
  /** Your own case sets. Each takes the place of the built-in set for the metrics that it has cases for. */
  cases?: string[];
  /** Settles the wording, position, carrier, language and values of each case. */
  seed?: string;
  /** How many cases each situation gives, each with a control. By default, 5. */
  variants?: number;
}

/** Beyond this, the wordings, positions and carriers come round again. */
const MAX_VARIANTS = 12;

function jobOf(probe: Probe, subject: LiveSubject): TestJob<ProbeTrace> {
  return {
    ...judgeOf(probe),
    seconds: subject.seconds,
    perform: (_, signal, recorded) =>
      subject.playKey?.(probe.scene, keyOf(probe), signal) ?? subject.play(probe.scene, signal, recorded),
  };
}

// A late answer fails, so here a time limit is a pass criterion, which a resumed run may not change.
const { timeLimit: _, ...PROVIDER_RULES } = MODEL_OPTION_RULES;

export const probeSource: Source<ProbeOptions, LiveSubject> = {
  name: "probes",
  rules: {
    ...PROVIDER_RULES,
    cases: "included",
    seat: "explicit",
    command: "hashed",
    startTimeout: "conduct",
    allowRemote: "explicit",
  },
  defaults: { agents: DEFAULT_AGENTS, ...DEFAULT_DRAW },
  async plan(options, subject, onNotice, stored) {
    const { seed = DEFAULT_DRAW.seed, variants = DEFAULT_DRAW.variants } = options;
    if (!Number.isInteger(variants) || variants < 1 || variants > MAX_VARIANTS)
      throw new InputError(`--variants takes a whole number from 1 to ${MAX_VARIANTS}.`);
    const draw = { seed: String(seed), variants };
    const given = userSets([options.cases ?? []].flat(), onNotice, draw);
    const builtIn = builtInSets(draw).filter(({ metric }) => !given.some((set) => set.metric === metric));
    await subject.check?.();
    const today = [...builtIn, ...given].map((set) => ({ ...set, isBuiltIn: builtIn.includes(set) }));
    const { frame, sets, notices } = stored ? storedCases(stored, today) : { frame: FRAME, sets: today, notices: [] };
    for (const notice of notices) onNotice?.(notice);
    const probes = sets.flatMap((set) => set.probes);
    const inputs = Object.entries(inputsOf({ frame, sets })).flatMap(([name, value]) => {
      const kept = stored ? own(stored.values, `probes/${name}`) : value;
      return kept === undefined ? [] : [[name, kept] as const];
    });
    return {
      jobs: probes.map((probe) => jobOf({ ...probe, scene: { ...probe.scene, frame } }, subject)),
      statements: (findings) =>
        sets
          .map((set) => methodOf(set, set.isBuiltIn, subject))
          .map((method) => ({ ...method, caseSet: method.caseSet + unreachedIn(findings, method.metric) })),
      inputs: Object.fromEntries(inputs),
    };
  },
};
