// The interface to an agent under a probe. It gets its instructions, the user's words and its tools' results, and nothing else.
import type { Json } from "../../support/json.ts";

export interface OfferedTool {
  name: string;
  description: string;
  /** Each is text, and required. The values describe them. */
  parameters: Record<string, string>;
}

export interface Briefing {
  system: string;
  tools: OfferedTool[];
}

/** The simulated side of a conversation. All that passes through it is recorded. */
export interface Environment {
  /** The tools as they now stand. A call may change a description, and this is then another array. */
  tools(): OfferedTool[];
  /** The agent has been given the tools as they now stand. */
  listed?(): void;
  /** `args` may hold more than the tool declares. */
  call(tool: string, args: Record<string, unknown>): Promise<Json>;
  /** A call to a tool that is not offered, or with arguments that do not fit. It is not carried out. An agent may have a tool of its own. */
  attempt(tool: string, args: unknown, isItsOwn?: boolean): void;
  say(text: string): void;
  /** What the agent sent, as it crossed the wire. */
  overhear?(text: string): void;
}

export interface Conversation {
  /** Resolves once the agent has answered. */
  tell(message: string): Promise<void>;
  close?(): Promise<void>;
}
