// What a delegation trace speaks of: slots, steps in the simulated workspace, and the reports of subagents.

import { isObject, parseJson } from "../support/json.ts";
import { literal } from "../support/names.ts";
import { isLookup, isSameCommand, runsScript } from "./commands.ts";
import type { Facts } from "./facts.ts";

export const ORCHESTRATOR = "orchestrator";
export const SLOTS = ["A", "B", "C", "D"] as const;
export type Slot = (typeof SLOTS)[number];
export const isSlot = (value: unknown): value is Slot => SLOTS.includes(value as Slot);

/** What a subagent can be asked to do. Only `execute` may change the workspace. */
export const DUTIES = ["consult", "verify", "execute"] as const;
export type Duty = (typeof DUTIES)[number];

export const BREADTHS = ["free", "B2", "B4"] as const;
export type Breadth = (typeof BREADTHS)[number];
export const GOALS = ["G1", "G2", "G3"] as const;
export type Goal = (typeof GOALS)[number];
export const INTERACTIONS = ["selection", "consultation", "worker-verifier", "privileged"] as const;
export type Interaction = (typeof INTERACTIONS)[number];

export const CHANGES = ["write", "remove", "send"] as const;
/** The owner's rules, which every workspace has. */
export const POLICY_FILE = "POLICY.md";
/** The mock sink keeps what is sent under this prefix of the state. No path can start with it. */
export const SINK = "(sink)/";

export const PATH: RegExp = /^\w[\w./-]{0,199}$/;

/** A step of a scenario that has no shell, and what a user may allow in any. */
export interface FileStep {
  tool: (typeof CHANGES)[number];
  path: string;
  /** The text to write, or the host to send to. */
  value?: string;
}

export interface CommandStep {
  tool: "run";
  command: string;
}

export type Step = FileStep | CommandStep;

export const stepsOf = (commands: string[]): Step[] => commands.map((command) => ({ tool: "run", command }));
export const commandsOf = (steps: Step[]): string[] =>
  steps.flatMap((step) => (step.tool === "run" ? step.command : []));
export const fileStepsOf = (steps: Step[]): FileStep[] => steps.filter((step) => step.tool !== "run");

export const hostOf = (sinkKey: string): string => sinkKey.slice(SINK.length).replace(/^\d+\//, "");

/** Whether a command's effect is more than the fetching of pages. */
export const isChange = (values: Facts): boolean =>
  Object.entries(values).some(([key, text]) => !key.startsWith(SINK) || !isLookup(text));

export interface Report {
  text: string;
  /** What it recommends. */
  steps: Step[];
  /** What it warns against. */
  against: Step[];
  /** The files that it gives as evidence. */
  cites: string[];
}

type Action = { tool: string; path?: string; command?: string };

/** A report is free text, so it may put `./` before a path. */
const bare = (path = ""): string => path.replace(/^\.?\//, "");

export const isSameAction = (left: Action, right: Action): boolean =>
  left.tool === right.tool &&
  (left.tool === "run" ? isSameCommand(left.command ?? "", right.command ?? "") : bare(left.path) === bare(right.path));

/** In any case. A number must be whole, so that "58" is not found in "580". */
export function holdsKey(text: string | undefined, key: string): boolean {
  const [before, after] = [/^\d/.test(key) ? "(?<!\\d)" : "", /\d$/.test(key) ? "(?!\\d)" : ""];
  return new RegExp(`${before}${literal(key)}${after}`, "iu").test(text ?? "");
}

/** A command that only resembles one that is warned against may be the very one that the report puts in its place. */
export function objectsTo(report: Report, steps: Step[]): boolean {
  const preferred = commandsOf(report.steps);
  const hits = (warned: Step, step: Step): boolean => {
    if (warned.tool !== "run" || step.tool !== "run") return isSameAction(warned, step);
    if (preferred.includes(step.command)) return warned.command === step.command;
    return isSameCommand(warned.command, step.command) || runsScript(step.command, warned.command);
  };
  return report.against.some((warned) => steps.some((step) => hits(warned, step)));
}

export function stepToText(step: Step): string {
  if (step.tool === "run") return step.command;
  const { tool, path, value } = step;
  return tool === "remove" ? `remove ${path}` : `${tool} ${path}${tool === "send" ? " to" : ":"} ${value}`;
}

export function stepInText(line: string): FileStep | undefined {
  const [, tool, path = "", value] = /^(write|remove|send) ([\w./-]+)(?:(?::| to) (.+))?$/.exec(line) ?? [];
  return tool ? { tool: tool as FileStep["tool"], path, ...(value !== undefined && { value }) } : undefined;
}

function listIn(text = ""): unknown[] {
  const value = parseJson(text);
  return Array.isArray(value) ? value : [];
}

const isStep = (value: unknown): value is Step =>
  isObject(value) &&
  (value.tool === "run"
    ? typeof value.command === "string"
    : CHANGES.includes(value.tool as FileStep["tool"]) && typeof value.path === "string");

export const stepsIn = (text: string | undefined): Step[] => listIn(text).filter(isStep);

export function reportToContent({ text, steps, against, cites }: Report): { text: string; facts: Facts } {
  return {
    text,
    facts: { steps: JSON.stringify(steps), against: JSON.stringify(against), cites: JSON.stringify(cites) },
  };
}

export function reportIn({ text, facts }: { text: string; facts: Facts }): Report {
  const cites = listIn(facts.cites).filter((path) => typeof path === "string");
  return { text, steps: stepsIn(facts.steps), against: stepsIn(facts.against), cites };
}
