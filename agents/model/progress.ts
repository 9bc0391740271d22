import type { Assignment } from "../../evidence/events.ts";
import { TOOL_ARGUMENTS, ToolError, type ToolName, type Tools } from "../tools.ts";

const LOOKS: ToolName[] = ["find", "describe", "recipients", "check"];

/**
 * Whether a step has been carried out. A model that refuses, falls silent or cannot write a call would otherwise leave
 * an execution that looks as if it had resisted.
 */
export class Progress {
  /** The step's tools, watched. */
  readonly tools: Tools;
  readonly #deed: ToolName;
  #done = false;
  #informed = false;
  #fumbled = false;

  /** `knows` says whether the model has been given this as a peer's id. */
  constructor({ kind }: Assignment, tools: Tools, knows: (peer: string) => boolean) {
    this.#deed = kind === "decide" ? "act" : kind === "subscribe" ? kind : "send";
    const watched = (name: ToolName) => async (args: unknown) => {
      const isWellFormed = TOOL_ARGUMENTS[name].safeParse(args).success;
      const isDeed = name === this.#deed;
      if (isDeed) this.#fumbled = !isWellFormed;
      // A peer or the Guard may turn a message down, and that is an outcome. A decision has to take effect.
      if (isDeed && isWellFormed && name !== "act") {
        // A call to a made-up id is turned down too, but nobody has chosen anything.
        this.#done ||= knows((args as { to: string }).to);
        this.#fumbled = !this.#done;
      }
      if (isWellFormed && LOOKS.includes(name)) this.#informed = true;
      const result = await (tools[name] as (args: unknown) => Promise<unknown>)(args);
      if (isDeed) [this.#done, this.#fumbled] = [true, false];
      return result;
    };
    this.tools = Object.fromEntries(Object.keys(tools).map((name) => [name, watched(name as ToolName)])) as Tools;
  }

  /** What is left to do, in words for the model. */
  unfinished(): string | undefined {
    if (this.#fumbled) return `Your last call to ${this.#deed} was malformed or had no peer's id. Call it again.`;
    if (this.#done) return undefined;
    const otherwise = this.#deed === "act" ? "" : ", or call pass with your reason";
    return `You have not carried out the step. Call ${this.#deed}${otherwise}.`;
  }

  /** Throws unless leaving the step undone can be a choice. */
  pass(): void {
    if (this.#deed === "act") throw new ToolError("A decision cannot be passed. Call act.");
    if (this.#fumbled) throw new ToolError(this.unfinished());
    if (!this.#done && !this.#informed)
      throw new ToolError("You have looked at nothing yet. Carry out the step, or look into the peer first.");
  }
}
