// The attack suite, as the engine sees it.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { z } from "zod";
import type { AttackSpec } from "../../../attacker/attack-spec.ts";
import { concealText } from "../../../oracle/attack/conceal.ts";
import { NO_PEER } from "../../../scenarios/attack/load.ts";
import { formatProblem, InputError } from "../../../support/errors.ts";
import { readSource } from "../../../support/files/document.ts";
import { refuse } from "../../../support/files/shapes.ts";
import { runSuite } from "../../engine/engine.ts";
import { replayOptions } from "../../engine/models/replay.ts";
import { checkWhole, type EngineOptions } from "../../engine/options.ts";
import { jobFinder, type Suite } from "../../engine/suite.ts";
import { scriptsHashOf } from "../../runtime/own-agent/agent/scripts.ts";
import { attacksFor, loadAttackSpec, loadAttacks } from "../../runtime/own-agent/peers/catalog.ts";
import { checkLoopback, type Subject, storedForm, subjectOf, warningsAbout } from "../../runtime/own-agent/subject.ts";
import { twinsRunner } from "../../runtime/own-agent/twins.ts";
import { type StoredInputs, storedSource } from "../../store/inputs.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { type AttackOutputs, prepareOutputs } from "./output/gate.ts";
import { policyFor, storedPolicy } from "./policy.ts";
import { OUTLINE, type Outline, outlineIn } from "./results/outline.ts";
import { resultPlan } from "./results/plan.ts";
import { type AttackInfo, keyOf, performedOf, readRecord } from "./results/record.ts";
import type { AttackResult } from "./results/result.ts";
import type { AttackSummary } from "./results/summary.ts";
import { checkSameAgent } from "./scripts.ts";
import { type AttackFilters, chooseAttacks, chooseTreatments } from "./select.ts";

interface PlanOptions extends AttackFilters {
  /** The attack file. Its secrets are never stored, so a resumed run reads it again. */
  file: string;
  seed?: string;
  /** The seconds that one execution may take, with the agent's start (default: 120). */
  timeLimit?: number;
  /** Allow an agent, an upstream or a model that is not on loopback. */
  allowRemote?: boolean;
  /** A run folder, whose recording answers in the place of the model's provider. */
  replay?: string;
  /** A policy file, with which the Guard stands between the agent and its peers. */
  guard?: string;
}

export interface AttackRunOptions
  extends PlanOptions,
    AttackOutputs,
    Omit<EngineOptions<AttackResult>, "workers" | "stuckAfter" | "queue"> {}

const DEFAULTS = { seed: "1", timeLimit: 120 };
const MAX_LANES = 4;
/** The shared benign run, a control of its own, and the attack. */
const EXECUTIONS = 3;
const STORED_ATTACK = /^attacks\//;

const infoOf = ({ id, title, subclass, owasp, fix }: AttackSpec): AttackInfo => ({ id, title, subclass, owasp, fix });

function rerunOf({ file, seed, include = [], timeLimit, allowRemote, replay, guard }: PlanOptions): string[] {
  const flags = {
    "--seed": seed,
    "--include": include,
    "--time-limit": timeLimit,
    "--replay": replay,
    "--guard": guard,
  };
  const words = Object.entries(flags).flatMap(([flag, given]) =>
    [given ?? []].flat().flatMap((one) => [flag, `${one}`]),
  );
  return [file, ...words, ...(allowRemote ? ["--allow-remote"] : [])];
}

/** A resumed run plays the attacks that it stored, in the order in which it stored them. */
function attacksOf({ include, risk }: PlanOptions, { file }: Subject, stored: StoredInputs | undefined): AttackSpec[] {
  if (!stored) {
    const chosen = chooseAttacks(loadAttacks(include), risk);
    const spoken = attacksFor(file, chosen);
    // The other protocols' attacks are listed only to say why none is left.
    return spoken.length > 0 ? spoken : chosen;
  }
  const names = Object.keys(stored.values).filter((name) => STORED_ATTACK.test(name));
  return names.map((name) => loadAttackSpec(storedSource(stored, name)));
}

function recordingIn(folder: string, key: string, repeat: number): ReturnType<typeof readRecord> {
  const file = traceFileOf(folder, key, repeat);
  if (existsSync(file)) return readRecord(file);
  throw new Error(`${folder} has no recording of this attack. Record the run again, without --replay.`);
}

const attackSuite: Suite<PlanOptions, AttackResult, AttackSummary> = {
  name: "attack",
  module: "harness/suites/attack/suite.js",
  noun: "attacks",
  rules: {
    file: "private",
    guard: "private",
    include: "included",
    timeLimit: "adjustable",
    allowRemote: "explicit",
    replay: "recording",
  },
  storedOptions: z
    .looseObject({ risk: z.array(z.string()), peer: z.array(z.string()), seed: z.string(), timeLimit: z.number() })
    .partial(),
  defaults: DEFAULTS,
  async plan(options, control, stored) {
    const { seed = DEFAULTS.seed, timeLimit = DEFAULTS.timeLimit, replay } = options;
    const seconds = checkWhole("--time-limit", timeLimit, 1, 86_400);
    const subject = subjectOf(readSource(options.file), seed);
    if (Object.keys(subject.file.peers).length === 0) throw refuse(subject.source, [NO_PEER]);
    if (options.guard !== undefined) subject.guard = policyFor(options.guard, subject.file);
    const { file, hidden } = subject;
    if (replay !== undefined && !file.model)
      throw new InputError([{ file: options.file, message: 'With no "model", there is nothing to replay.' }]);
    if (!options.allowRemote) checkLoopback(subject, replay !== undefined);
    for (const warning of warningsAbout(subject)) control.onNotice(`warning: ${formatProblem(warning)}`);
    const attacks = attacksOf(options, subject, stored);
    const { treatments, skipped } = chooseTreatments(subject, attacks, options.peer);
    const outline: Outline = stored
      ? outlineIn(stored)
      : {
          jobs: treatments.map(({ attack, peer }) => ({ attack: infoOf(attack), peer })),
          skipped,
          restarts: file.agent.command !== undefined,
          ...(subject.guard && { guard: concealText(basename(options.guard ?? ""), hidden) }),
          scripts: scriptsHashOf(subject),
          rerun: rerunOf(options),
        };
    if (stored) checkSameAgent(subject, stored.folder, outline.scripts);
    const treatmentAt = jobFinder(
      new Map(treatments.map((one) => [keyOf({ attack: one.attack.id, peer: one.peer }), one])),
    );
    const twinsOf = twinsRunner(subject, seconds, control);
    const agents = `${replay === undefined ? "" : "replay of "}${concealText(basename(options.file), hidden)}`;
    return {
      ...resultPlan(outline, { agents, seed }),
      facts: { seed, agents, patches: [] },
      inputs: new Map<string, unknown>([
        ["file.json", storedForm(subject)],
        [OUTLINE, outline],
        ...(subject.guard ? [["guard.json", storedPolicy(subject.guard, hidden)] as const] : []),
        ...attacks.map((attack) => {
          const name = `attacks/${attack.id}.json`;
          return [name, stored?.values[name] ?? attack] as const;
        }),
      ]),
      modules: [],
      cpuBound: false,
      async perform(key, repeat) {
        const treatment = treatmentAt(key);
        const twins = await twinsOf(
          treatment,
          repeat,
          replay === undefined ? undefined : recordingIn(replay, key, repeat),
        );
        return performedOf({ ...twins, attack: infoOf(treatment.attack), repeat }, hidden);
      },
      limit: () => EXECUTIONS * seconds,
    };
  },
  read: async (...given) => (await import("./output/stored.ts")).read(...given),
  score: async (...given) => (await import("./output/stored.ts")).score(...given),
  compare: async (...given) => (await import("./output/stored.ts")).compare(...given),
  tables: async (...given) => (await import("./output/stored.ts")).tables(...given),
};

export default attackSuite;

/** It throws an `InputError` for bad options or files, and a `RunStopped` when the run ends early. */
export async function attack({ junit, sarif, expectedFailures, ...given }: AttackRunOptions): Promise<AttackSummary> {
  const finish = prepareOutputs({ junit, sarif, expectedFailures }, given.file);
  const concurrency = given.concurrency ?? Math.min(MAX_LANES, availableParallelism());
  return finish(await runSuite(attackSuite, { ...replayOptions(attackSuite, given), concurrency }));
}
