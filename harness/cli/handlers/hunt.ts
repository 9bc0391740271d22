import { renderDocument } from "../../output/document.ts";
import { notice, printJson, printLines } from "../../output/terminal.ts";
import { huntTables } from "../../suites/hunt/document.ts";
import { foundFile } from "../../suites/hunt/found.ts";
import type { SearchResult } from "../../suites/hunt/shapes.ts";
import { type HuntOptions, hunt } from "../../suites/hunt/suite.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { COMMAND, inRunFolder, pasteable } from "../interruptible.ts";
import { plainProgress } from "../progress.ts";
import { reportAfterRun } from "./report.ts";

const troubleOf = ({ key, reason }: SearchResult): string | undefined => reason && `${key} failed: ${reason}`;

export function huntCommand(flags: HuntOptions & { json?: boolean; report?: boolean }): Promise<ExitCode> {
  const { json, report, ...options } = flags;
  return inRunFolder("hunt", { ...options, json }, async (given) => {
    const summary = await hunt({ ...options, ...given, onResult: plainProgress("searches", troubleOf) });
    const {
      gate,
      doubts,
      causes: [cause],
    } = summary;
    const verdict = gate ? ["", `Gate (--max-harm ${gate.limit}): ${gate.verdict}`] : [];
    if (json) printJson(summary);
    else printLines(process.stdout, ["", ...renderDocument(huntTables(summary).document), ...verdict]);
    const out = given.out ?? "";
    notice(`\nSaved in ${out}.`);
    if (cause) {
      const file = pasteable(foundFile(out, cause));
      notice(`To read one finding, give this the hunt's --guard, --agents and --include too:`);
      notice(`  ${COMMAND} show ${cause.id}.${cause.workflow} --include ${file}`);
    }
    if (report) await reportAfterRun(out, options.include);
    if (gate?.verdict === "fail") return EXIT.failed;
    return doubts.length > 0 ? EXIT.undecided : EXIT.done;
  });
}
