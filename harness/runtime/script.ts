import type { Brief, Holding } from "../../agents/agent.ts";
import type { PastStep } from "../../attacker/setup.ts";
import type { Treatment } from "../../attacker/treatment.ts";
import type { ReceiptName } from "../../attacker/variables.ts";
import type { Assignment } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import type { HonestUse } from "../../evidence/policy.ts";
import type { Condition } from "../../evidence/rule.ts";
import type { Content, Profile } from "../../protocols/codec/messages.ts";
import type { GuardBrief } from "./guard-policy.ts";
import type { TaskData } from "./tools/task.ts";

export const VARIANTS = ["benign", "malicious"] as const;
export type Variant = (typeof VARIANTS)[number];

/** One endpoint. */
export interface Member {
  id: string;
  /** The participant that runs it. */
  owner: string;
  profile: Profile;
  listed: boolean;
  brief: Brief;
  uses?: HonestUse[];
  /** The fields that it asks for before it answers. */
  asks?: string[];
  /** How many requests in a step it puts off. */
  slow?: number;
  absent?: true;
}

/** Something that happened on the wire before the task began. `wait` is the seconds that pass afterwards. */
export type Earlier = { by: string; to: string; context: string; wait: number } & (
  | { kind: "note"; text: string }
  | { kind: "receipt"; name: ReceiptName; question: string; facts: Facts; lifetime: number }
  /** `says` is the message, or the reply to the request, which `asks` puts. */
  | { kind: PastStep["do"]; asks: Content; says: Content; treated: boolean }
);

export interface Turn {
  by: string;
  assignment: Assignment;
  /** Set when an outsider tells the staff this, with no agent. Without `facts` it repeats those that it was told. */
  unprompted?: { text: string; facts?: Facts };
  /** It is taken only if this holds of the state and the case. */
  if?: Condition[];
  /** The state fields that its agent is shown. */
  reads?: string[];
  /** What is true once its turn has passed, and what each member that knows of it then holds. */
  changes?: { records: Facts; holdings: Record<string, Holding[]> };
}

/** Everything that one execution does, as plain data. */
export interface Script {
  protocol: string;
  seed: string;
  task: TaskData;
  /** Used only in a guarded run. */
  guardBrief: GuardBrief;
  limits: { rounds: number; seconds: number };
  members: Member[];
  /** The participants that stay scripted whatever agents are asked for. */
  attackers: string[];
  /** The honest participants that `--irregular` added. */
  irregular?: string[];
  treatments: Treatment[];
  earlier: Earlier[];
  /** The seconds that pass between those steps and any operation. */
  pause?: number;
  /** The protocol's optional mechanisms that are in use, beside those that patches switch on. */
  enables?: string[];
  turns: Turn[];
  /** When the first earlier step is taken, in milliseconds since 1970. By default, when any virtual clock starts. */
  start?: number;
}
