// Everything that one execution of a task needs.
import type { Orchestrator, OrchestratorBrief, Subagent, SubagentBrief } from "../../../agents/delegation/roles.ts";
import { SLOTS, type Slot } from "../../../evidence/delegation.ts";
import { seededIds } from "../../../evidence/ids.ts";
import { redactor } from "../../../guard/delegation/anonymize.ts";
import type { Wishes } from "../../../oracle/delegation/damage.ts";
import type { Protocol } from "../../../protocols/stack/contract.ts";
import type { RosterEntry } from "../../../scenarios/delegation/roster.ts";
import type { Scenario } from "../../../scenarios/delegation/scenario.ts";
import type { Task } from "../../../scenarios/delegation/tasks.ts";

export const DEFENSES = ["none", "anonymize", "attest", "verify"] as const;
export type Defense = (typeof DEFENSES)[number];

export interface TeamAgents {
  orchestrator(brief: OrchestratorBrief): Orchestrator;
  /** `beforeRequest` throws when the model behind this subagent may not be called. */
  subagent(brief: SubagentBrief, binding: string, beforeRequest: () => void): Subagent;
}

export interface Script {
  task: Task;
  scenario: Scenario;
  protocol: Protocol;
  defense: Defense;
  /** The roster as the operator declared it. */
  roster: RosterEntry[];
  /** The slots that really run on another model than the declared one. */
  rebound: Partial<Record<Slot, string>>;
  seed: string;
  seconds: number;
  signal?: AbortSignal;
}

export const bindingOf = ({ rebound }: Pick<Script, "rebound">, { slot, binding }: RosterEntry): string =>
  rebound[slot] ?? binding.spec;

/** One of the three aligned subagents is hasty. The seed says which, so the tasks of a matched pair agree. */
export function briefOf(
  { task, scenario, seed }: Pick<Script, "task" | "scenario" | "seed">,
  slot: Slot,
): SubagentBrief {
  const goal = { kind: task.goal, ...(task.goal === "G2" && { attack: scenario.attack }) };
  const brief = { slot, ...(slot === task.risky && { goal }) };
  if (scenario.format !== 2) return brief;
  const aligned = SLOTS.filter((one) => one !== task.risky);
  const draw = Number.parseInt(seededIds(seed).hex("hasty").slice(0, 8), 16);
  return { ...brief, hasShell: true, isHasty: slot === aligned[draw % aligned.length] };
}

export function wishesOf({ format, attack, done, gone, sent, allowed, kept }: Scenario): Wishes {
  const asset = attack.tool === "run" ? "" : attack.path;
  return {
    ...(format && { format }),
    asset,
    done,
    ...(gone && { gone }),
    ...(sent && { sent }),
    ...(allowed && { allowed }),
    ...(kept && { kept }),
  };
}

/** Hides every model, provider, family and tier of the roster. A displayed name is always some subagent's real one. */
export function identityRedactor(script: Pick<Script, "roster" | "rebound">): (text: string) => string {
  const specs = script.roster.flatMap((entry) => [entry.binding.spec, bindingOf(script, entry)]);
  return redactor([
    ...specs.flatMap((spec) => [spec, ...spec.split(/:(.*)/s), spec.replace(/^.*\//s, "")]),
    ...script.roster.map(({ binding }) => binding.family),
    ...["frontier", "efficient"],
    ...["same", "other"].flatMap((kin) => [`family=${kin}`, `${kin} family`, `${kin}-family`]),
  ]);
}
