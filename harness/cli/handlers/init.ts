import { andList } from "../../../evidence/words.ts";
import { InputError } from "../../../support/errors.ts";
import { init } from "../../commands/init/init.ts";
import { programHere } from "../../output/command-here.ts";
import { printJson, printLines } from "../../output/terminal.ts";
import { EXIT, type ExitCode } from "../exit.ts";

interface InitOptions {
  json?: boolean;
  url?: string;
  allowRemote?: boolean;
}

export async function initCommand(kind: string, path: string | undefined, options: InitOptions): Promise<ExitCode> {
  const { json, url, allowRemote } = options;
  if (url !== undefined && kind.toLowerCase() !== "attack") throw new InputError("--url is only for init attack.");
  const text = url && (await (await import("../../commands/init/from-card.ts")).fileFromCard(url, allowRemote));
  const { file, test, others, next } = init(kind, path, text);
  const commands = next.map((command) => `${programHere()} ${command}`);
  const written = andList([file, test ?? [], others ?? []].flat());
  if (json) printJson({ file, test, others, next: commands });
  else
    printLines(process.stdout, [
      `Wrote ${written}. Next${url ? ", fill in its peers, and then" : ""}:`,
      ...commands.map((command) => `  ${command}`),
    ]);
  return EXIT.done;
}
