import type { EngineOptions } from "../../engine/options.ts";
import { renderDocument } from "../../output/document.ts";
import { notice, printJson, printLines, table } from "../../output/terminal.ts";
import { renderEstimate } from "../../output/usage.ts";
import { summaryDocument } from "../../suites/delegation/documents.ts";
import { findingsOf } from "../../suites/delegation/opening.ts";
import { type DelegationOptions, listTasks, scenariosOf, withModelTable } from "../../suites/delegation/options.ts";
import { type DelegationResult, keyOf } from "../../suites/delegation/record.ts";
import { isDecided } from "../../suites/delegation/summary.ts";
import { scenarioWarnings } from "../../suites/delegation/vetting.ts";
import { dryRunCommand } from "../dry-run.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { flagsOf } from "../hints.ts";
import { inRunFolder } from "../sitting.ts";

type Options = DelegationOptions & EngineOptions<DelegationResult>;
type Flags = Omit<Options, "models"> & { models?: string } & Partial<
    Record<"list" | "json" | "dryRun" | "report", boolean>
  >;

const LISTED = ["id", "scenario", "suite", "interaction", "display", "goal", "breadth", "pool", "risky"] as const;

const troubleOf = (result: DelegationResult): string | undefined =>
  result.reason && `${keyOf(result)} is ${result.validity}: ${result.reason}`;

export async function delegationCommand({ list, json, dryRun, report, ...flags }: Flags): Promise<ExitCode> {
  const options = withModelTable(flags);
  if (list) {
    const tasks = listTasks(options);
    const listed = scenariosOf(options.include).filter(({ id }) => tasks.some(({ scenario }) => scenario === id));
    for (const warning of await scenarioWarnings(listed)) notice(warning);
    if (json) printJson(tasks);
    else printLines(process.stdout, table([[...LISTED], ...tasks.map((task) => LISTED.map((name) => task[name]))]));
    return EXIT.done;
  }
  if (dryRun)
    return dryRunCommand(
      { ...flags, json },
      async () => (await import("../../suites/delegation/estimate.ts")).estimateDelegation(options),
      (estimated) => renderEstimate({ ...estimated, pairs: estimated.tasks }, "task"),
    );
  const { delegation } = await import("../../suites/delegation/suite.ts");
  let example: DelegationResult | undefined;
  const note = (result: DelegationResult): void => {
    if (!example?.captured) example = result;
  };
  return inRunFolder(
    "delegation",
    { ...flags, json, report },
    { noun: "tasks", troubleOf, note },
    async (given, out) => {
      const summary = await delegation({ ...options, ...given });
      const repeat = example && example.repeat > 1 ? flagsOf(example, ["repeat"]) : [];
      return {
        value: summary,
        opening: findingsOf(summary),
        next: example && ["To read one task", ["show", keyOf(example), "--from", out, ...repeat]],
        lines: renderDocument(summaryDocument(summary, "brief")),
        code: isDecided(summary) ? EXIT.done : EXIT.undecided,
      };
    },
  );
}
