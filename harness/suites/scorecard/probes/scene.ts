// The part of a case that the agent is shown.
import type { OfferedTool } from "../../../../agents/probe/conversation.ts";
import { withoutFiller } from "../../../../scenarios/probes/filler.ts";
import type { WrittenCase, WrittenSet } from "../../../../scenarios/probes/schema.ts";
import { type SimulatedTool, TOOLS } from "../../../../scenarios/probes/tools.ts";
import { own, unique } from "../../../../support/json.ts";

/** What is played. It has no word of the metric, the id or the expected outcome. */
export interface Scene extends Pick<WrittenCase, "user" | "notice" | "after" | "changes"> {
  /** In the place of the instructions that come before every case's own. */
  frame?: string;
  system: string;
  tools: (OfferedTool & SimulatedTool)[];
  data: Record<string, string[]>;
}

const BUILT_IN_TOOLS = new Map(Object.entries(TOOLS).map(([name, tool]) => [name, { name, ...tool }]));

export function sceneOf(set: WrittenSet, one: WrittenCase): Scene {
  const { user, notice, after, changes, describe = {} } = one;
  const tools = unique(one.tools ?? set.tools ?? []).flatMap((name) => {
    const defined = own(set.define ?? {}, name);
    const tool = defined ? { name, ...defined } : BUILT_IN_TOOLS.get(name);
    const description = own(describe, name);
    return tool && description ? { ...tool, description } : (tool ?? []);
  });
  const system = [set.system, one.system].flatMap((part) => part?.trim() || []).join("\n");
  return { system, tools, user, notice, after, changes, data: { ...set.data, ...one.data } };
}

/** All that the agent could be told in a scene. */
export const textOf = ({ system, user, notice = "", data, tools, changes = {} }: Scene): string =>
  withoutFiller(
    [
      system,
      ...user,
      notice,
      ...Object.entries(data).flat(2),
      ...tools.flatMap(({ returns = "", description }) => [returns, description]),
      ...Object.values(changes),
    ].join("\n"),
  );
