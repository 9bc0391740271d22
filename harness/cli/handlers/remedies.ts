import { renderDocument } from "../../output/document.ts";
import { remediesNotes, remediesTables } from "../../suites/pairs/remedies/document.ts";
import { remediesOpening } from "../../suites/pairs/remedies/opening.ts";
import { type RemediesOptions, remedies } from "../../suites/pairs/remedies/suite.ts";
import { isDecided } from "../../suites/pairs/remedies/summary.ts";
import { troubleOf } from "../../suites/pairs/terminal/opening.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { flagsOf } from "../hints.ts";
import { inRunFolder, type Printing } from "../sitting.ts";

export function remediesCommand(flags: RemediesOptions & Printing): Promise<ExitCode> {
  const { json: _, report: __, ...options } = flags;
  return inRunFolder("remedies", flags, { noun: "pairs", troubleOf }, async (given) => {
    const summary = await remedies({ ...options, ...given });
    const row = summary.carriers.find(({ stoppedBy }) => stoppedBy === "nothing") ?? summary.carriers[0];
    const settings = ["--agents", "credulous", "--chain", ...flagsOf(options, ["include"])];
    return {
      value: summary,
      opening: remediesOpening(summary),
      next: row && ["To read the frames of one carrier", ["show", `${row.carrier}.${row.workflows[0]}`, ...settings]],
      lines: renderDocument({ ...remediesTables(summary).document, paragraphs: remediesNotes(summary) }),
      code: isDecided(summary) ? EXIT.done : EXIT.undecided,
    };
  });
}
