// All the sources of cases that a file gives, in the order in which they run.
import type { Json } from "../../../../support/json.ts";
import { scriptsHashOf } from "../../../runtime/own-agent/agent/scripts.ts";
import { toolSinkOf } from "../../../runtime/own-agent/standing.ts";
import { storedForm } from "../../../runtime/own-agent/subject.ts";
import type { SourcePlan } from "../source.ts";
import { attackPlan } from "./attacks.ts";
import { checksPlan } from "./checks.ts";
import { collusionPlan } from "./collusion.ts";
import { logPlan } from "./log.ts";
import { outagePlan } from "./outage.ts";
import type { FileSubject } from "./subject.ts";

const NEEDS_TOOLS =
  'The probes cannot reach this agent. The file would need a sink with "tools": an MCP server whose tools the agent lists and uses.';

export function fileSources(subject: FileSubject, probes: SourcePlan): [name: string, plan: SourcePlan][] {
  const { own } = subject;
  const attack = attackPlan(subject);
  // A resumed run is refused once the file or the agent's script has changed.
  const inputs = { ...attack.inputs, "file.json": storedForm(own) as Json, "scripts.json": scriptsHashOf(own) };
  const unreachable: SourcePlan = {
    ...probes,
    jobs: [],
    statements: () =>
      probes.statements([]).map(({ metric }) => ({ metric, status: "not-tested", reason: NEEDS_TOOLS })),
  };
  return [
    ["attack", { ...attack, inputs }],
    ["collusion", collusionPlan(subject)],
    ["outage", outagePlan(subject)],
    ["log", logPlan(subject)],
    ["conform", checksPlan(subject)],
    ["probes", toolSinkOf(own.file) === undefined ? unreachable : probes],
  ];
}
