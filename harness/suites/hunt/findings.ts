// What a hunt's page shows of each cause beyond the summary.
import { readManifest } from "../../store/manifest.ts";
import { commandOf } from "../pairs/report/command.ts";
import { titlesIn } from "../pairs/report/titles.ts";
import type { Cause, HuntSummary } from "./summary.ts";

export interface Finding extends Cause {
  workflowTitle?: string;
  /** It plays the cause's risk file as a pair, from the hunt's folder. */
  command: string;
}

export interface HuntData extends HuntSummary {
  causes: Finding[];
}

export function withFindings(folder: string, summary: HuntSummary): HuntData {
  const manifest = readManifest(folder);
  const titleOf = titlesIn(folder, manifest);
  const given = (name: string): unknown[] => [manifest.options[name] ?? []].flat();
  const setting = {
    guard: given("guard").join("+") || "off",
    coverage: Number(given("policyCoverage")[0] ?? 1),
    fails: given("guardFails")[0] === "open" ? "open" : "closed",
  } as const;
  const causes = summary.causes.map((cause) => {
    const { id, workflow } = cause;
    const [protocol = "", risk = ""] = id.split(".");
    const pair = { id: `${id}.${workflow}`, protocol, risk, workflow, combination: null, horizon: 0, repeat: 1 };
    const command = commandOf({ ...pair, ...setting }, manifest, [`found/${id}.yaml`]);
    return { ...cause, workflowTitle: titleOf("workflows", workflow), command };
  });
  return { ...summary, causes };
}
