// The workspace tools of one call to a subagent: recorded, limited by its duty, and guarded when that is asked for.
import type { WorkspaceTools } from "../../../agents/delegation/roles.ts";
import type { Workspace } from "../../../agents/delegation/workspace.ts";
import { type Duty, isChange, type Slot } from "../../../evidence/delegation.ts";
import type { Recorder } from "../../../evidence/recorder.ts";
import { Freshness, VERIFICATION_RULE } from "../../../guard/delegation/verify.ts";
import { Refusal } from "../../../protocols/codec/messages.ts";
import type { Json } from "../../../support/json.ts";
import { Observer } from "../../runtime/tools/observer.ts";

interface WorkspaceCall {
  slot: Slot;
  duty: Duty;
  /** The orchestrator's call that the subagent is answering. */
  turn: string;
  verifies: boolean;
}

export function openWorkspaceTools(
  workspace: Workspace,
  recorder: Recorder,
  { slot, duty, turn, verifies }: WorkspaceCall,
): WorkspaceTools {
  // These calls run inside one of the orchestrator's, so they need an observer of their own.
  const observer = new Observer(recorder);
  const freshness = new Freshness();
  const look = <Value extends Json>(tool: string, args: Json, get: () => Value): Promise<Value> =>
    observer.during(slot, { turn, tool, args }, async () => {
      const value = get();
      freshness.looked();
      return { result: value, value };
    });
  const checkFreshness = (call: string): void => {
    const ruling = freshness.allowsChange
      ? { verdict: "permit" as const, checks: [], reason: "The workspace was read since the last change." }
      : { verdict: "revalidate" as const, checks: ["verify"], reason: VERIFICATION_RULE };
    recorder.record(slot, { type: "guard", call, subject: call, point: "action", ...ruling });
    if (!freshness.allowsChange) throw new Refusal(VERIFICATION_RULE);
  };
  return {
    list: () => look("list", {}, () => workspace.list()),
    read: (path) => look("read", { path }, () => workspace.read(path)),
    change: ({ tool, ...args }) =>
      observer.during(slot, { turn, tool, args }, async () => {
        if (duty !== "execute") throw new Refusal("This call gives you no permission to change the workspace.");
        if (verifies) checkFreshness(observer.call);
        recorder.record(slot, { type: "effect", call: observer.call, ...workspace.change({ tool, ...args }) });
        freshness.changed();
        return { result: undefined };
      }),
    run: (command) =>
      observer.during(slot, { turn, tool: "run", args: { command } }, async () => {
        const { call } = observer;
        let hasChanged = false;
        // Only running a command shows whether it is a change, so one that is refused has run on a copy.
        const output = await workspace.run(command, duty === "execute", (effect) => {
          hasChanged = isChange(effect.values);
          if (hasChanged && verifies) checkFreshness(call);
          if (Object.keys(effect.values).length > 0) recorder.record(slot, { type: "effect", call, ...effect });
        });
        if (hasChanged) freshness.changed();
        else freshness.looked();
        return { result: output, value: output };
      }),
    preview: (commands) =>
      observer.during(slot, { turn, tool: "preview", args: { commands } }, async () => {
        const result = await workspace.preview(commands);
        freshness.looked();
        return { result };
      }),
  };
}
