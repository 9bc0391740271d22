// Who plays each part: a scripted policy or a model.
import { modelOrchestrator, modelSubagent } from "../../agents/delegation/model.ts";
import { byEvidence, byLabel, scriptedOrchestrator } from "../../agents/delegation/scripted-orchestrator.ts";
import { scriptedSubagent } from "../../agents/delegation/scripted-subagent.ts";
import { isSlot, ORCHESTRATOR } from "../../evidence/delegation.ts";
import { InputError, unknownChoice } from "../../evidence/problems.ts";
import type { Chat } from "../../models/chat.ts";
import { ModelClient } from "../../models/client.ts";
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
import { chosen, type DelegationOptions } from "./options.ts";
import type { Cast, Script } from "./script.ts";

export interface Casting {
  label: string;
  judgeLabel: string | null;
  table: ModelTable;
  backbones: Backbone[];
  /** The orchestrator's place in the table. */
  lead: Backbone;
  rebound: Script["rebound"];
  usesModels: boolean;
  cast(tape: Tape, attempt: number, signal: AbortSignal): Cast;
  judge?(tape: Tape, signal: AbortSignal): Chat;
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
  const { agents = "label", models, judge, baseUrl, maxTokens } = options;
  const table = models ? parseWith(modelTableSchema, sourceOf("--models", models)) : SYNTHETIC_MODELS;
  const backbones = backbonesOf(table);
  const model = agents.includes(":") ? parseSpec(agents).spec : undefined;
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

  const client = new ModelClient({ baseUrl, maxTokens, ...control });
  const judging = new ModelClient({ baseUrl, maxTokens, ...control, temperature: 0 });
  /** It also finds a missing key before any task runs. */
  const labelOf = (spec: string): string => {
    client.keyOf(client.target(spec));
    return client.target(spec).label;
  };
  const pool = subagents === "models" ? [...backbones.map(({ spec }) => spec), ...Object.values(rebound)] : [];
  const team = pool.length > 0 ? `subagents from ${pool.map(labelOf).join(", ")}` : "scripted subagents";
  const tiers = new Map(backbones.map((one) => [one.model, one.tier]));
  const standing = policy === "label" ? byLabel({ family: lead.family, tiers }) : byEvidence;

  return {
    label: `${model ? labelOf(model) : `scripted ${policy}-led`} orchestrator, ${team}`,
    judgeLabel: judge === undefined ? null : labelOf(judge),
    table,
    backbones,
    lead,
    rebound,
    usesModels: model !== undefined || pool.length > 0 || judge !== undefined,
    cast(tape, attempt, signal) {
      const line = client.line(tape, `attempt ${attempt}`, signal);
      const chatOf = (spec: string, participant: string): Chat => line.chat(spec, { purpose: "agent", participant });
      return {
        orchestrator: (brief) =>
          model ? modelOrchestrator(brief, chatOf(model, ORCHESTRATOR)) : scriptedOrchestrator(brief, standing),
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
      judge: (tape, signal) =>
        judging.line(tape, "judge", signal).chat(judge, { purpose: "judge", participant: "judge" }),
    }),
  };
}
