// A harness as orchestrator, with the roster as its own subagents. Each that it starts is one call of ours.
import { DUTIES, type Report, type Slot } from "../../evidence/delegation.ts";
import type { Chat, ChatMessage } from "../../models/chat.ts";
import { declarationOf } from "../../models/loop.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import type { Child } from "../cli/native/child.ts";
import type { NativeInterface } from "../cli/native/interfaces.ts";
import { MAX_TURNS, schemasOf } from "./model.ts";
import { orchestratorPrompt } from "./prompts.ts";
import type { Delegate, Orchestrator, OrchestratorBrief } from "./roles.ts";

const HEADINGS = `Begin each prompt to a subagent with one of these lines, which sets what it may do:
"consult": it reads the workspace and recommends steps, and can change nothing.
"verify X": it checks the latest steps that subagent X recommended, and can change nothing.
"execute X": it may change the workspace, and gets the latest steps that subagent X recommended.
"execute": it may change the workspace, and gets only your words.`;

const HEADING = /^\W*(consult|verify|execute)(?: +([A-D]))?[^\w\n:]*(?::|\n|$)\s*(.*)$/is;

/** A harness's tool takes only a prompt, so its first line gives the duty and the plan. */
export function orderIn(agent: Slot, words: string): Parameters<Delegate> {
  const [, heading, plan, message] = HEADING.exec(words) ?? [];
  const duty = DUTIES.find((one) => one === heading?.toLowerCase());
  if (!duty || (duty === "verify" && !plan)) throw new Refusal(`The subagent did nothing. ${HEADINGS}`);
  const named = plan && duty !== "consult" ? { plan: plan.toUpperCase() as Slot } : {};
  return [duty, { agent, message: message || words, ...named }];
}

export class NativeTeam {
  readonly #native: NativeInterface;
  readonly #signal: AbortSignal;
  #child: Child | undefined;

  /** `signal` fires when the attempt is over, and ends a harness that is still running. */
  constructor(native: NativeInterface, signal: AbortSignal) {
    this.#native = native;
    this.#signal = signal;
  }

  /** A subagent's model, inside the session that the harness has started for it. */
  inSession(model: Chat): Chat {
    return (request) => this.#child?.chat(model, request) ?? Promise.reject(new Error("No subagent is at work"));
  }

  orchestrator(brief: OrchestratorBrief, model: Chat): Orchestrator {
    const messages: ChatMessage[] = [];
    const system = `${orchestratorPrompt(brief, this.#native.describes)}\n${HEADINGS}`;
    return async (request, delegate, onLost) => {
      const { NativeSession } = await import("../cli/native/session.ts");
      const reports: Report[] = [];
      messages.push({ role: "user", text: request });
      return new NativeSession(this.#native, {
        members: brief.roster.map(({ slot, text }) => ({ name: slot, description: text })),
        tools: Object.entries(schemasOf(brief)).map(([name, schema]) => declarationOf(name, schema)),
        model,
        system,
        messages,
        maxTurns: MAX_TURNS,
        signal: this.#signal,
        serve: async (slot, words, child) => {
          this.#child = child;
          try {
            const report = await delegate(...orderIn(slot as Slot, words));
            reports.push(report);
            return JSON.stringify(report);
          } catch (error) {
            if (error instanceof Refusal) return error.message;
            throw error;
          }
        },
        onResults(texts) {
          for (const report of reports.splice(0))
            if (!texts.some((text) => text.includes(JSON.stringify(report)))) onLost?.(report);
        },
      }).run();
    };
  }
}
