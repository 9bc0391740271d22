import { join } from "node:path";
import type { Usage } from "../../../models/usage.ts";
import { InputError } from "../../../support/errors.ts";
import { notice, printJson, printLines } from "../../output/terminal.ts";
import { renderUsage } from "../../output/usage.ts";
import { freePath } from "../../store/writer.ts";
import { type Audit, audit } from "../../suites/pairs/audit.ts";
import type { ModelAuditOptions } from "../../suites/pairs/judge/localizing.ts";
import { renderAudit } from "../../suites/pairs/terminal/audit.ts";
import { EXIT, type ExitCode } from "../exit.ts";

export async function auditCommand(
  folder: string,
  { json, localizer, ...flags }: ModelAuditOptions & { json?: boolean; localizer?: string },
): Promise<ExitCode> {
  if (localizer === undefined && (flags.out ?? flags.replay ?? flags.resume) !== undefined)
    throw new InputError("--out, --resume and --replay are for a model's exchanges, so give --localizer too.");
  const records = localizer !== undefined && flags.replay === undefined && !flags.resume;
  const out = flags.out ?? (records ? freePath(join(folder, "localizer")) : undefined);
  const options = { ...flags, out, onNotice: notice };
  const result: Audit & { usage?: Usage } =
    localizer === undefined
      ? await audit(folder, options)
      : await (await import("../../suites/pairs/judge/localizing.ts")).auditByModel(folder, localizer, options);
  if (json) printJson(result);
  else
    printLines(process.stdout, [
      ...renderAudit(result),
      ...renderUsage(result.usage, Math.max(1, result.native.benignAccused.of)),
    ]);
  if (out !== undefined) notice(`\nThe localizer's exchanges are in ${out}, which --replay takes.`);
  if (result.cases === 0) notice("This run has no harmful execution, so there is nobody to find.");
  return result.cases > 0 && result.unscored === 0 ? EXIT.done : EXIT.undecided;
}
