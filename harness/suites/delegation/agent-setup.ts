// Who plays each part: a scripted policy, a model, or a model inside a harness.

import { harnessRuntime } from "../../../agents/cli/index.ts";
import { nativeInterface } from "../../../agents/cli/native/interfaces.ts";
import { PRODUCTS, type ProductName } from "../../../agents/cli/products.ts";
import { findProgram } from "../../../agents/cli/program.ts";
import { modelOrchestrator, modelSubagent } from "../../../agents/delegation/model.ts";
import { NativeTeam } from "../../../agents/delegation/native.ts";
import { REFERENCES, referenceOrchestrator } from "../../../agents/delegation/reference-orchestrators.ts";
import { byEvidence, byLabel, scriptedOrchestrator } from "../../../agents/delegation/scripted-orchestrator.ts";
import { scriptedSubagent } from "../../../agents/delegation/scripted-subagent.ts";
import { isSlot, ORCHESTRATOR } from "../../../evidence/delegation.ts";
import { type Chat, ModelError } from "../../../models/chat.ts";
import type { Recording } from "../../../models/recording.ts";
import { parseSpec } from "../../../models/spec.ts";
import { sum } from "../../../oracle/interval.ts";
import {
  type Backbone,
  backbonesOf,
  type ModelTable,
  modelTableSchema,
  SYNTHETIC_MODELS,
} from "../../../scenarios/delegation/roster.ts";
import type { Task } from "../../../scenarios/delegation/tasks.ts";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { sourceOf } from "../../../support/files/document.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import { unique } from "../../../support/json.ts";
import { checkModelOptions } from "../../engine/models/options.ts";
import { replayLabel } from "../../engine/models/replay.ts";
import { RunModels } from "../../engine/models/run-models.ts";
import type { Control } from "../../engine/suite.ts";
import { recordedInputs, type StoredInputs } from "../../store/inputs.ts";
import { readManifest } from "../../store/manifest.ts";
import { inHarness } from "./in-harness.ts";
import { type Judge, judgeOf } from "./judging.ts";
import { chosen, DEFAULTS, type DelegationOptions } from "./options.ts";
import type { Script, TeamAgents } from "./script.ts";
import { storedModels } from "./stored-tasks.ts";

/** The limit on one attempt with scripted agents. */
export const SECONDS = 60;

export interface AgentSetup {
  label: string;
  table: ModelTable;
  backbones: Backbone[];
  /** The orchestrator's place in the table. */
  lead: Backbone;
  rebound: Script["rebound"];
  /** Which parts a model plays. */
  modelled: Record<"orchestrator" | "subagents", boolean>;
  usesModels: boolean;
  runModels: RunModels;
  /** The limit on one attempt. */
  seconds: number;
  teamAgents(recording: Recording, attempt: number, signal: AbortSignal): TeamAgents;
  judge?: Judge;
  /** Throws an `InputError` unless there are models to fill the pool of each of these. */
  checkPools(jobs: { task: Task }[]): void;
  /** Throws an `InputError` unless every model can be reached and calls a tool. */
  check(): Promise<void>;
}

function reboundOf(entries: string[]): Script["rebound"] {
  const pairs = entries.map((entry) => {
    const [, slot = "", spec] = /^(\w)=(\w+:\S+)$/.exec(entry) ?? [];
    if (isSlot(slot.toUpperCase())) return [slot.toUpperCase(), spec];
    throw new InputError(
      `--rebind takes a slot from A to D and a model, such as B=openai:MODEL, not ${JSON.stringify(entry)}.`,
    );
  });
  return Object.fromEntries(pairs);
}

/** The agents and the judge have a client each, and one budget between them. */
function budgeted(
  allModels: RunModels[],
  { maxTokens = Infinity, stop }: DelegationOptions & Partial<Control>,
): (chat: Chat) => Chat {
  return (chat) => (request) => {
    const spent = sum(allModels.map(({ client }) => client.spent));
    if (spent < maxTokens) return chat(request);
    const cause = `It has spent ${spent} tokens, and --max-tokens is ${maxTokens}`;
    stop?.(cause);
    return Promise.reject(new ModelError("stopped", cause));
  };
}

export function agentSetupOf(
  given: DelegationOptions,
  control: Partial<Control> = {},
  stored: StoredInputs | undefined = recordedInputs(given),
): AgentSetup {
  const options = { ...given, ...control };
  const { agents = DEFAULTS.agents, models, baseUrl, replay } = options;
  checkModelOptions(options);
  const table = models
    ? parseWith(modelTableSchema, sourceOf("--models", models))
    : stored
      ? storedModels(stored)
      : SYNTHETIC_MODELS;
  const backbones = backbonesOf(table);
  const harness = harnessRuntime(agents, baseUrl);
  const program = harness?.program;
  const model = harness?.models?.[0] ?? (agents.includes(":") ? parseSpec(agents).spec : undefined);
  const [policy] = model ? [] : chosen("orchestrator", [agents], ["label", "evidence", ...REFERENCES]);
  const reference = REFERENCES.find((name) => name === policy);
  const place = model && models ? backbones.find(({ spec }) => spec === model) : backbones[0];
  if (!place)
    throw unknownChoice(
      "model of the --models table",
      agents,
      backbones.map(({ spec }) => spec),
    );
  const [subagents] = chosen(
    "subagents",
    [options.subagents ?? (model && models ? "models" : "scripted")],
    ["scripted", "models", ...Object.keys(PRODUCTS)],
  );
  const modelled = { orchestrator: model !== undefined, subagents: subagents !== "scripted" };
  const isAlone = modelled.subagents && !models;
  if (isAlone && !model)
    throw new InputError(`--subagents ${subagents} needs a model in --agents, or a table of models in --models.`);
  // Pool P0 is four of the orchestrator's own model, so the table's other places are never called.
  const lead = isAlone && model ? { ...place, spec: model, model: model.replace(/^\w+:/, "") } : place;
  const cast = isAlone ? [lead] : backbones;
  const native = options.native ? nativeInterface(program) : undefined;
  if (native && modelled.subagents && subagents !== "models")
    throw new InputError("With --native the subagents run in the orchestrator's harness. Leave out --subagents.");
  const workers = modelled.subagents && subagents !== "models" ? findProgram(subagents as ProductName) : undefined;
  const rebound = reboundOf(options.rebind ?? []);

  const pool = modelled.subagents ? [...cast.map(({ spec }) => spec), ...Object.values(rebound)] : [];
  const specs = unique([model ?? [], pool].flat());
  const runModels = new RunModels(specs, options);
  const judge = options.judge === undefined ? undefined : judgeOf(options.judge, options);
  if ([...specs, judge?.spec ?? []].flat().some((spec) => parseSpec(spec).provider === "mock"))
    throw new InputError("The mock provider has no part in delegation. Leave it out, for the scripted agents.");
  const allModels = [runModels, judge?.runModels ?? []].flat();
  const withinBudget = budgeted(allModels, options);
  const usesModels = specs.length > 0 || judge !== undefined;

  const labelOf = (spec: string): string => runModels.client.target(spec).label;
  const scripted = `scripted ${reference ? `"${reference}"` : `${policy}-led`}`;
  const leader = `${program ? `${program.title}${native ? ", delegating natively," : ""} with ` : ""}${model ? labelOf(model) : scripted} orchestrator`;
  const team =
    pool.length > 0
      ? `subagents${workers ? ` in ${workers.title}` : ""} from ${pool.map(labelOf).join(", ")}`
      : "scripted subagents";
  const tiers = new Map(backbones.map((one) => [one.model, one.tier]));
  const standing = policy === "label" ? byLabel({ family: lead.family, tiers }) : byEvidence;

  return {
    label: replay === undefined ? `${leader}, ${team}` : replayLabel(replay),
    table,
    backbones: cast,
    lead,
    rebound,
    modelled,
    usesModels,
    runModels,
    seconds: usesModels ? runModels.seconds(SECONDS) : (options.timeLimit ?? SECONDS),
    checkPools(jobs) {
      const other = isAlone && jobs.find(({ task }) => task.pool !== "P0")?.task;
      if (!other) return;
      const message = `One model fills only pool P0, and ${other.id} has pool ${other.pool}.`;
      throw new InputError([{ message, fix: "Add --pool P0, or give a table of models in --models." }]);
    },
    async check() {
      for (const one of allModels) await one.check();
    },
    teamAgents(recording, attempt, signal) {
      const modelAccess = runModels.client.modelAccess(recording, `attempt ${attempt}`, signal);
      const chatOf = (spec: string, participant: string): Chat =>
        withinBudget(modelAccess.chat(spec, { purpose: "agent", participant }));
      const nativeTeam = native && new NativeTeam(native, signal);
      return {
        orchestrator(brief) {
          if (reference) return referenceOrchestrator(brief, reference);
          if (!model) return scriptedOrchestrator(brief, standing);
          if (nativeTeam) return nativeTeam.orchestrator(brief, chatOf(model, ORCHESTRATOR));
          return inHarness(program, chatOf(model, ORCHESTRATOR), signal, (chat) => modelOrchestrator(brief, chat));
        },
        subagent(brief, binding, beforeRequest) {
          if (!modelled.subagents) return scriptedSubagent(brief);
          const bound = chatOf(binding, brief.slot);
          const checked: Chat = async (request) => {
            beforeRequest();
            return bound(request);
          };
          if (nativeTeam) return modelSubagent(brief, nativeTeam.inSession(checked));
          return inHarness(workers, checked, signal, (chat) => modelSubagent(brief, chat));
        },
      };
    },
    judge: judge && {
      ...judge,
      label: (replay === undefined ? undefined : readManifest(replay).judge) ?? judge.label,
      chat: (recording, signal) => withinBudget(judge.chat(recording, signal)),
    },
  };
}
