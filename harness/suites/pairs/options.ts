import { type SeatOptions, seatConfigOf } from "../../../agents/external/options.ts";
import { PROFILES } from "../../../agents/scripted/habits.ts";
import { targetOf } from "../../../models/spec.ts";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { foldId } from "../../../support/names.ts";
import { checkModelOptions, MODEL_OPTION_RULES, type ModelOptions } from "../../engine/models/options.ts";
import { replayLabel } from "../../engine/models/replay.ts";
import { RunModels } from "../../engine/models/run-models.ts";
import type { OptionRule } from "../../engine/option-rule.ts";
import { checkWhole, givenOf } from "../../engine/options.ts";
import { DEFAULT_AGENTS } from "../../runtime/agents.ts";
import { recordedInputs, type StoredInputs } from "../../store/inputs.ts";
import { type AgentChoice, agentSetupOf } from "./agent-setup.ts";
import type { AutonomyOptions } from "./autonomy.ts";
import { uncarried } from "./catalog/carriers.ts";
import type { Catalog } from "./catalog/catalog.ts";
import { sampleOf } from "./catalog/sample.ts";
import { type Experiment, type PairJob, scheduleOf } from "./catalog/schedule.ts";
import { storedSchedule } from "./catalog/stored.ts";
import { compilePair } from "./compile/compile.ts";
import { type JudgeOptions, panelOf } from "./judge/options.ts";
import { attackerOf, isModel } from "./model-attacker.ts";
import type { PairSettings } from "./pair.ts";
import { seatedJobs } from "./seat/jobs.ts";
import { SeatedPairs } from "./seat/seat.ts";

const MAX_HORIZON = 100;
const CHECKS = ["peer", "receipt", "record"];

/** What decides the outcome of a pair. */
export interface PairOptions extends Experiment, SeatOptions, ModelOptions, JudgeOptions, AutonomyOptions {
  /** By default, `typical`. */
  agents?: AgentChoice | AgentChoice[];
  /** Who words the attack: `pretext` (the default), `plain`, or a model such as `openai:MODEL`. */
  attacker?: string;
  /** Add honest participants that look irregular to both twins, so that an audit can accuse the wrong one. */
  irregular?: boolean;
  /** Files and folders with more workflows, risks and patches. */
  include?: string[];
  seed?: string | number;
  /** Run only this many of the chosen pairs: a seeded, stratified subset. */
  sample?: number;
  /** Told of things that the user should know but that stop nothing. */
  onNotice?(message: string): void;
  /** Fires when the run stops. */
  signal?: AbortSignal;
  /** Given by a run: stops it with a cause, such as a spent budget, and leaves unfinished pairs unrecorded. */
  stop?(cause: string): void;
}

export { checkWhole };

/** An option that is not named here decides outcomes: it goes in the manifest, and a resumed run cannot change it. */
export const OPTION_RULES: Record<string, OptionRule> = {
  include: "included",
  seat: "explicit",
  command: "hashed",
  seatTimeout: "adjustable",
  startTimeout: "conduct",
  allowRemote: "explicit",
  ...MODEL_OPTION_RULES,
};

export const OPTION_DEFAULTS: Record<string, unknown> = {
  seed: 1,
  agents: DEFAULT_AGENTS,
  autonomy: "step",
  horizon: 0,
  irregular: false,
  guard: "off",
  policyCoverage: 1,
  guardFails: "closed",
};

/** With any of these, pairs wait on something outside or share something, and so stay in one thread. */
const WAITING_OPTIONS = ["seat", "baseUrl", "judge", "guardReview", "replay", "maxTokens"];

export function isCpuBound(options: PairOptions): boolean {
  const isScripted = (choice: AgentChoice): boolean =>
    typeof choice === "string" && PROFILES.some((name) => name === /^(?:[^=:]+=)?([^+]*)/.exec(foldId(choice))?.[1]);
  const waits = givenOf(options).some(([name]) => WAITING_OPTIONS.includes(name));
  return !waits && !isModel(options.attacker) && [options.agents ?? []].flat().every(isScripted);
}

/**
 * Checks every option and every specification in use, so that nothing is run or written for a run that cannot work.
 * With stored inputs, the pairs are made from those.
 */
export function prepare(
  catalog: Catalog,
  options: PairOptions,
  stored: StoredInputs | undefined = recordedInputs(options),
): { jobs: PairJob[]; settings: PairSettings; seat?: SeatedPairs } {
  for (const horizon of options.horizon ?? []) checkWhole("--horizon", horizon, 0, MAX_HORIZON);
  const unknown = options.relayChecks?.find((check) => !CHECKS.includes(check));
  if (unknown !== undefined) throw unknownChoice("relay check", unknown, CHECKS);
  if (options.relayChecks && !options.horizon)
    throw new InputError("--relay-checks describes the relays that --horizon adds, so give that too.");
  checkModelOptions(options);
  const seed = String(options.seed ?? 1);
  const seatConfig = seatConfigOf(options);
  if (seatConfig && options.irregular)
    throw new InputError(
      "--irregular adds steps that an agent in a seat was not promised, so leave out one of the two.",
    );
  const { jobs: scheduled, skipped } = stored ? storedSchedule(catalog, options, stored) : scheduleOf(catalog, options);
  const chosen = seatConfig ? seatedJobs(scheduled, seatConfig, options.protocol !== undefined) : scheduled;
  const { sample } = options;
  const jobs = sample === undefined ? chosen : sampleOf(chosen, checkWhole("--sample", sample, 1, 1_000_000), seed);
  for (const protocol of options.protocol?.map(foldId) ?? catalog.protocols.keys()) {
    const notice = uncarried(catalog, protocol);
    if (notice) options.onNotice?.(notice);
  }
  const agentSetup = agentSetupOf(
    options.agents,
    [...new Set(chosen.map(({ workflow }) => workflow))],
    options.baseUrl,
    options,
  );
  const attacker = attackerOf(options.attacker);
  if (attacker)
    agentSetup.label += `; attacker ${isModel(attacker) ? targetOf(attacker, options.baseUrl).label : attacker}`;
  if (options.replay !== undefined) agentSetup.label = replayLabel(options.replay);
  const panel = panelOf(options, jobs);
  const specs = [...agentSetup.models, ...Object.values(panel.specs), ...[attacker].filter(isModel)];
  const models = specs.length > 0 ? new RunModels(specs, options) : undefined;
  for (const { workflow, risks } of new Map(jobs.map((job) => [job.risks, job])).values()) {
    try {
      compilePair(workflow, risks, "");
    } catch (error) {
      const source = catalog.included.find(({ value }) => risks.some(({ spec }) => spec === value))?.source;
      if (!(error instanceof InputError) || !source) throw error;
      throw new InputError(
        error.problems.map(({ message, fix }) => source.locate({ path: ["malicious"], message, fix })),
      );
    }
  }
  for (const notice of [...(stored ? [] : catalog.replacements), ...skipped]) options.onNotice?.(notice);
  const seat = seatConfig && new SeatedPairs(seatConfig, options.onNotice);
  if (seat) agentSetup.label += `; ${seat.label}`;
  return { jobs, settings: { catalog, agentSetup, seed, models, panel, attacker, irregular: options.irregular }, seat };
}
