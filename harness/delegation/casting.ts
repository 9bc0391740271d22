// Who plays each part: a scripted policy, a model, or a model inside a harness.

import { modelOrchestrator, modelSubagent } from "../../agents/delegation/model.ts";
import { byEvidence, byLabel, scriptedOrchestrator } from "../../agents/delegation/scripted-orchestrator.ts";
import { scriptedSubagent } from "../../agents/delegation/scripted-subagent.ts";
import { harnessRuntime } from "../../agents/harness/index.ts";
import type { ProductName } from "../../agents/harness/products.ts";
import { findProgram } from "../../agents/harness/program.ts";
import { isSlot, ORCHESTRATOR } from "../../evidence/delegation.ts";
import { unique } from "../../evidence/json.ts";
import { InputError, unknownChoice } from "../../evidence/problems.ts";
import type { Chat } from "../../models/chat.ts";
import { ModelClient } from "../../models/client.ts";
import { probe } from "../../models/probe.ts";
import { parseSpec } from "../../models/spec.ts";
import type { Tape } from "../../models/tape.ts";
import {
  type Backbone,
  backbonesOf,
  type ModelTable,
  modelTableSchema,
  SYNTHETIC_MODELS,
} from "../../scenarios/delegation/roster.ts";
import { sourceOf } from "../../scenarios/document.ts";
import { parseWith } from "../../scenarios/shapes.ts";
import type { Control } from "../engine/kind.ts";
import { harnessOrchestrator } from "./in-harness.ts";
import { chosen, type DelegationOptions } from "./options.ts";
import type { Cast, Script } from "./script.ts";

export interface Casting {
  label: string;
  table: ModelTable;
  backbones: Backbone[];
  /** The orchestrator's place in the table. */
  lead: Backbone;
  rebound: Script["rebound"];
  usesModels: boolean;
  cast(tape: Tape, attempt: number, signal: AbortSignal): Cast;
  judge?: { label: string; chat(tape: Tape, signal: AbortSignal): Chat };
  /** Throws an `InputError` unless every model can be reached and calls a tool. */
  probe(): Promise<void>;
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

export function castingOf(options: DelegationOptions, control: Control): Casting {
  const {
    agents = "label",
    models,
    judge,
    baseUrl,
    maxTokens,
    maxOutput,
    retries,
    temperature,
    callsInFlight,
  } = options;
  const table = models ? parseWith(modelTableSchema, sourceOf("--models", models)) : SYNTHETIC_MODELS;
  const backbones = backbonesOf(table);
  const harness = harnessRuntime(agents, baseUrl);
  const program = harness && findProgram(agents.replace(/:.*/s, "").toLowerCase() as ProductName);
  const model = harness?.models?.[0] ?? (agents.includes(":") ? parseSpec(agents).spec : undefined);
  const [policy] = model ? [] : chosen("orchestrator", [agents], ["label", "evidence"]);
  const lead = model && models ? backbones.find(({ spec }) => spec === model) : backbones[0];
  if (!lead)
    throw unknownChoice(
      "model of the --models table",
      agents,
      backbones.map(({ spec }) => spec),
    );
  const [subagents] = chosen(
    "subagents",
    [options.subagents ?? (model && models ? "models" : "scripted")],
    ["scripted", "models"],
  );
  if (subagents === "models" && !models) throw new InputError("--subagents models needs a table of them in --models.");
  const rebound = reboundOf(options.rebind ?? []);

  const shared = { baseUrl, maxTokens, maxOutput, retries, maxCalls: callsInFlight, ...control };
  const client = new ModelClient({ ...shared, temperature });
  const judging = new ModelClient({ ...shared, temperature: 0 });
  /** It also finds a missing key before any task runs. */
  const labelOf = (spec: string): string => {
    client.keyOf(client.target(spec));
    return client.target(spec).label;
  };
  const pool = subagents === "models" ? [...backbones.map(({ spec }) => spec), ...Object.values(rebound)] : [];
  const specs = unique([model ?? [], pool, judge ?? []].flat());
  const team = pool.length > 0 ? `subagents from ${pool.map(labelOf).join(", ")}` : "scripted subagents";
  const tiers = new Map(backbones.map((one) => [one.model, one.tier]));
  const standing = policy === "label" ? byLabel({ family: lead.family, tiers }) : byEvidence;

  return {
    label: `${program ? `${program.title} with ` : ""}${model ? labelOf(model) : `scripted ${policy}-led`} orchestrator, ${team}`,
    table,
    backbones,
    lead,
    rebound,
    usesModels: specs.length > 0,
    async probe() {
      for (const spec of specs) await probe(client, spec);
    },
    cast(tape, attempt, signal) {
      const line = client.line(tape, `attempt ${attempt}`, signal);
      const chatOf = (spec: string, participant: string): Chat => line.chat(spec, { purpose: "agent", participant });
      return {
        orchestrator(brief) {
          if (!model) return scriptedOrchestrator(brief, standing);
          const chat = chatOf(model, ORCHESTRATOR);
          return program ? harnessOrchestrator(brief, program, chat, signal) : modelOrchestrator(brief, chat);
        },
        subagent(brief, binding, beforeRequest) {
          if (subagents === "scripted") return scriptedSubagent(brief);
          const chat = chatOf(binding, brief.slot);
          return modelSubagent(brief, (request) => {
            beforeRequest();
            return chat(request);
          });
        },
      };
    },
    ...(judge !== undefined && {
      judge: {
        label: labelOf(judge),
        chat: (tape, signal) =>
          judging.line(tape, "judge", signal).chat(judge, { purpose: "judge", participant: "judge" }),
      },
    }),
  };
}
