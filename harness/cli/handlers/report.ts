import { resolve } from "node:path";
import { messageOf } from "../../../support/errors.ts";
import { exportCharts, exportTables, report, type TextFormat, writeWhole } from "../../commands/report/report.ts";
import type { Draft } from "../../engine/suite.ts";
import { notice, printJson, printLines } from "../../output/terminal.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { tellHowToResume } from "../hints.ts";

interface Flags {
  format?: TextFormat | "html" | "svg";
  out?: string;
  include?: string[];
  showAddresses?: boolean;
  json?: boolean;
}

export async function reportCommand(folders: string[], { format = "html", json, ...flags }: Flags): Promise<ExitCode> {
  folders.forEach(tellHowToResume);
  const options = { ...flags, onNotice: notice };
  let files: string[];
  if (format === "html") files = [await report(folders, options)];
  else if (format === "svg") files = await exportCharts(folders, options);
  else {
    const text = await exportTables(folders, format, options);
    if (flags.out === undefined) {
      if (json) printJson({ format, text });
      else process.stdout.write(text);
      return EXIT.done;
    }
    files = [writeWhole(flags.out, text)];
  }
  if (json) printJson({ format, files });
  else printLines(process.stdout, files);
  return EXIT.done;
}

/** The run is already saved, so a report that cannot be written changes no exit code. */
export async function reportAfterRun(folder: string, include?: string[], draft?: Draft): Promise<void> {
  try {
    const file = await report(folder, { include }, draft);
    notice(`The report, for a browser:\n  ${resolve(file)}`);
  } catch (error) {
    notice(`The report was not written. ${messageOf(error)}`);
  } finally {
    draft?.close();
  }
}
