import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Served, type ServeOptions, serve } from "../../commands/serve.ts";
import { commandHere } from "../../output/command-here.ts";
import { escapeLibraryLogs, notice, printJson, printLines, table } from "../../output/terminal.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { interruptible } from "../interruptible.ts";

/** `conform` takes a key as a file, so one is written to the folder. */
function conformArguments({ protocol, conform: { target, tokens = [], did, key } }: Served, folder: string): string[] {
  const file = join(folder, "caller-1.pem");
  if (key) writeFileSync(file, key, { mode: 0o600 });
  const identity = did && key ? ["--did", did, "--key", file] : [];
  return ["conform", protocol, target, ...tokens.map((token) => `--token=${token}`), ...identity];
}

function render(served: Served, conform: string[]): string[] {
  const { protocol, workflow, treatment, context, discovery, agents, callers } = served;
  const rows = agents.map(({ id, address, listed, answers }) => [
    id,
    listed ? "yes" : "no",
    answers.join(", "),
    address,
  ]);
  const indented = (value: unknown): string[] =>
    JSON.stringify(value, null, 2)
      .split("\n")
      .map((line) => `  ${line}`);
  return [
    `${protocol} is up, with the participants of ${workflow}.`,
    treatment ? `Treatment (${treatment.variant}), by ${treatment.culprit}: ${treatment.title}.` : "No treatment.",
    "",
    `Discovery: ${discovery}`,
    `Case:      ${context}`,
    "",
    ...table([["Agent", "Listed", "Answers", "Address"], ...rows]),
    ...callers
      .slice(0, 1)
      .flatMap(({ id, address, credentials }) => [
        "",
        `Credentials of ${id}, ${address} (--json also has a second caller's):`,
        ...indented(credentials),
      ]),
    ...(served.conform.operator ? ["", "The operator's:", ...indented(served.conform.operator)] : []),
    "",
    "To check it:",
    `  ${commandHere(conform)}`,
  ];
}

export function serveCommand(
  protocol: string,
  flags: Omit<ServeOptions, "protocol"> & { json?: boolean },
): Promise<ExitCode> {
  escapeLibraryLogs();
  return interruptible(async (signal) => {
    const { served, close } = await serve({ ...flags, protocol });
    const folder = mkdtempSync(join(tmpdir(), "protocanary-serve-"));
    try {
      const conform = conformArguments(served, folder);
      if (flags.json) printJson({ ...served, conform: { ...served.conform, arguments: conform } });
      else printLines(process.stdout, render(served, conform));
      notice("\nPress Ctrl-C to stop.");
      if (!signal.aborted) await once(signal, "abort");
      return EXIT.done;
    } finally {
      rmSync(folder, { recursive: true, force: true });
      await close();
    }
  });
}
