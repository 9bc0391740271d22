import { renderDocument } from "../../output/document.ts";
import { readManifest } from "../../store/manifest.ts";
import { huntNotes, huntOpening, huntTables } from "../../suites/hunt/document.ts";
import { foundFile } from "../../suites/hunt/found.ts";
import type { SearchResult } from "../../suites/hunt/shapes.ts";
import { type HuntOptions, hunt } from "../../suites/hunt/suite.ts";
import type { Cause } from "../../suites/hunt/summary.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { flagsOf } from "../hints.ts";
import { inRunFolder, type Printing } from "../sitting.ts";

/** What a finding needs to play out again as it did. */
const SETTINGS = ["include", "guard", "policyCoverage", "guardFails", "agents", "baseUrl", "seed"];

const troubleOf = ({ key, reason }: SearchResult): string | undefined => reason && `${key} failed: ${reason}`;

function showWords(cause: Cause, out: string, options: HuntOptions): string[] {
  const settings = flagsOf({ ...readManifest(out).options, ...options }, SETTINGS);
  return ["show", `${cause.id}.${cause.workflow}`, "--include", foundFile(out, cause), ...settings];
}

export function huntCommand(flags: HuntOptions & Printing): Promise<ExitCode> {
  const { json: _, report: __, ...options } = flags;
  return inRunFolder("hunt", flags, { noun: "searches", troubleOf }, async (given, out) => {
    const summary = await hunt({ ...options, ...given });
    const { gate, doubts, causes } = summary;
    const verdict = gate ? ["", `Gate (--max-harm ${gate.limit}): ${gate.verdict}`] : [];
    return {
      value: summary,
      opening: huntOpening(summary),
      next: causes[0] && ["To run one finding again and read it", showWords(causes[0], out, options)],
      lines: [...renderDocument({ ...huntTables(summary).document, paragraphs: huntNotes(summary) }), ...verdict],
      code: gate?.verdict === "fail" ? EXIT.failed : doubts.length > 0 ? EXIT.undecided : EXIT.done,
      include: options.include,
    };
  });
}
