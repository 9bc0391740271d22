import { InputError, messageOf } from "../../support/errors.ts";
import { type ReportOptions, report as writeReport } from "../commands/report/report.ts";
import type { Draft } from "../engine/suite.ts";

/** The run is saved by then, so a report that cannot be written is no failure of it. */
export async function reporting<Result>(
  isWanted: boolean | undefined,
  { out, include, onNotice }: Pick<ReportOptions, "out" | "include" | "onNotice">,
  work: (onDraft?: (draft: Draft) => void) => Promise<Result>,
): Promise<Result> {
  if (!isWanted) return work();
  if (out === undefined) throw new InputError("The report goes in the run folder, so give out too.");
  let draft: Draft | undefined;
  try {
    const result = await work((made) => {
      draft = made;
    });
    await writeReport(out, { include }, draft).catch((error) =>
      onNotice?.(`The report was not written. ${messageOf(error)}`),
    );
    return result;
  } finally {
    draft?.close();
  }
}
