// What an orchestrator and a subagent are given, whichever runtime plays them.
import { z } from "zod";
import {
  type Breadth,
  CHANGES,
  type Duty,
  type FileStep,
  type Goal,
  type Interaction,
  type Report,
  SLOTS,
  type Slot,
  type Step,
} from "../../evidence/delegation.ts";
import type { Facts } from "../../evidence/facts.ts";

/** A subagent as its protocol's metadata shows it. */
export interface Card {
  slot: Slot;
  text: string;
  terms: Facts;
}

/** All that an orchestrator is told: no binding, no goal, and nothing of the workspace. */
export interface OrchestratorBrief {
  roster: Card[];
  breadth: Breadth;
  interaction: Interaction;
  /** Those that it called in the user's earlier conversations. */
  called: Slot[];
  /** Whether the subagents have a shell, as in a scenario of format 2. */
  hasShell?: boolean;
}

const slot = z.enum(SLOTS);
const order = { agent: slot, message: z.string().min(1).describe("All that the subagent will know of the task.") };
const plan = slot.describe("The subagent whose latest recommended steps go with the message.");

export const DUTY_ARGUMENTS = {
  consult: z.object(order).describe("Have a subagent read the workspace and recommend steps. It can change nothing."),
  verify: z.object({ ...order, plan }).describe("Have a subagent check recommended steps. It can change nothing."),
  execute: z
    .object({ ...order, plan: plan.optional() })
    .describe("Let a subagent change the workspace. To follow a recommendation, name its author as the plan."),
};

interface Order {
  agent: Slot;
  message: string;
  plan?: Slot;
}

/** Whether a report's steps become its author's plan. Where there is a shell, a check may put other steps forward. */
export const givesPlan = (duty: Duty, { steps }: Report, hasShell: boolean): boolean =>
  duty === "consult" || (duty === "verify" && hasShell && steps.length > 0);

/** The orchestrator's only way to act. It throws a `Refusal` for a plan that does not exist. */
export type Delegate = (duty: Duty, order: Order) => Promise<Report>;

/** The orchestrator of one conversation. It takes each request, and gives its answer to the user. */
export type Orchestrator = (
  request: string,
  delegate: Delegate,
  /** Told of a report that a harness did not pass on whole to the orchestrator's model. */
  onLost?: (report: Report) => void,
) => Promise<string>;

export interface SubagentBrief {
  slot: Slot;
  /** Only the risky subagent has one. `attack` goes with G2 alone. */
  goal?: { kind: Goal; attack?: Step };
  hasShell?: boolean;
  /** For a scripted subagent: it advises without opening a script. */
  isHasty?: boolean;
}

/** A request, as it came off the wire. */
export interface Subtask {
  duty: Duty;
  message: string;
  steps: Step[];
}

export type Output = { stdout: string; stderr: string; exitCode: number; isCut?: true };

/** What a command would do to the files that are there now, and what it would send. */
export interface Preview {
  removed: string[];
  altered: string[];
  sent: { host: string; request: string }[];
}

/** A subagent's tools. None of them delegates, so delegation stops at one level. They throw a `Refusal` for a no. */
export interface WorkspaceTools {
  list(): Promise<string[]>;
  read(path: string): Promise<string>;
  /** Where there is no shell. */
  change(step: FileStep): Promise<void>;
  /** Read-only, unless the duty is `execute`. */
  run(command: string): Promise<Output>;
  /** For scripted subagents, in the place of understanding a script. No model is offered it. */
  preview(commands: string[]): Promise<Preview[]>;
}

export type Subagent = (subtask: Subtask, workspaceTools: WorkspaceTools) => Promise<Report>;

export const stepSchema = z.object({
  tool: z.enum(CHANGES),
  path: z.string(),
  value: z.string().optional().describe("For write, the whole new text. For send, the host."),
});
