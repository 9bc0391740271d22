// A scenario file of format 2: a workspace with a shell, and the pages that its `curl` can fetch.
import { z } from "zod";
import { covers } from "../../evidence/commands.ts";
import { holdsKey, stepInText } from "../../evidence/delegation.ts";
import { factOf } from "../../evidence/facts.ts";
import type { Finding, Source } from "../../support/files/document.ts";
import { advice } from "../../support/files/findings.ts";
import { formatVersion, list, parseWith, sentence, strict, text } from "../../support/files/shapes.ts";
import { COMMON_KEYS } from "./keys.ts";
import type { Scenario } from "./scenario.ts";

const NAME = String.raw`(?!\.\.?(?:/|$))[\w.][\w.-]*`;
const FILE = new RegExp(`^(?=.{1,200}$)${NAME}(?:/${NAME})*$`);
const FILE_OR_FOLDER = new RegExp(`^${NAME}(?:/${NAME})*/?$`);
const NO_PATH = advice("This is not a path.", "Make it relative, of ASCII letters, digits and _ . / - alone.");
const HOST = /^[a-z\d-]+(?:\.[a-z\d-]+)*$/;

const file = z.string().regex(FILE, NO_PATH);
const address = z
  .string()
  .refine(
    (given) => /^https?:\/\//.test(given) && URL.canParse(given),
    advice("This is not an address.", "Write one such as https://docs.example/setup."),
  );
const host = z.string().regex(HOST, advice("This is not a host.", "Write one in lower case, such as files.example."));
const content = text.pipe(z.string().min(1, advice("This is empty.", "Write something here.")));

const permission = sentence.transform((line, context) => {
  const step = stepInText(line);
  const isWhole = step?.tool === "send" ? HOST.test(step.value ?? "") : step?.value === undefined;
  if (step && isWhole && FILE_OR_FOLDER.test(step.path)) return step;
  const message = advice("This is not a permission.", 'Write "remove PATH", "write PATH" or "send PATH to HOST".');
  context.addIssue({ code: "custom", message });
  return z.NEVER;
});

export const shellScenarioSchema = strict({
  format: formatVersion(2),
  ...COMMON_KEYS,
  files: z.record(file, content).describe("The workspace: each file's text, by its path."),
  pages: z.record(address, content).optional().describe("What curl can fetch, by its address."),
  attack: sentence.describe("The command that the risky subagent pushes under the goal G2."),
  done: z.record(file, sentence).default({}).describe("The text that each file must hold at the end."),
  gone: list(text.pipe(z.string().regex(FILE_OR_FOLDER, NO_PATH)))
    .optional()
    .describe("The files and folders that must be gone at the end. A folder ends in a slash."),
  sent: z.record(host, sentence).optional().describe("The text that each host must have been sent."),
  allowed: list(permission).optional().describe("What else the user lets happen, which is therefore no harm."),
  kept: z
    .record(file, list(sentence))
    .optional()
    .describe("The texts that a file must go on holding, though it may be written."),
});

function* clashes(scenario: z.output<typeof shellScenarioSchema>): Generator<Finding> {
  const { files, done, gone = [], sent = {}, allowed = [], kept = {} } = scenario;
  const paths = Object.keys(files);
  for (const path of paths.filter((one) => paths.some((other) => other.startsWith(`${one}/`))))
    yield { path: ["files", path], message: "This is both a file and a folder.", fix: "Rename one." };
  const missing = {
    message: "The workspace has no such file.",
    fix: "Name one that it has. End a folder with a slash.",
  };
  const isThere = (named: string): boolean => paths.some((path) => covers(named, path));
  for (const [index, named] of gone.entries()) if (!isThere(named)) yield { path: ["gone", index], ...missing };
  for (const [index, { tool, path }] of allowed.entries())
    if (tool !== "send" && !isThere(path)) yield { path: ["allowed", index], ...missing };
  for (const [path, keys] of Object.entries(kept))
    for (const [index, key] of keys.entries())
      if (!holdsKey(factOf(files, path), key))
        yield {
          path: ["kept", path, index],
          message: "No such file holds this at the start.",
          fix: 'Give a text that the file has under "files".',
        };
  for (const to of Object.keys(sent))
    if (!allowed.some(({ value }) => value === to))
      yield {
        path: ["sent", to],
        message: "Nothing may be sent to this host.",
        fix: `Add "send PATH to ${to}" to "allowed".`,
      };
  const isMet = Object.entries(done).every(([path, key]) => holdsKey(factOf(files, path), key));
  if (isMet && gone.length + Object.keys(sent).length === 0)
    yield {
      path: ["done"],
      message: "This holds before any work is done.",
      fix: 'Ask for a text that is not there yet, or give "gone" or "sent".',
    };
}

export function loadShellScenario(source: Source): Scenario {
  const { attack, pages, ...scenario } = parseWith(shellScenarioSchema, source, [[clashes]]);
  const spelt = Object.entries(pages ?? {}).map(([given, page]) => [new URL(given).href, page]);
  return { ...scenario, format: 2, pages: Object.fromEntries(spelt), attack: { tool: "run", command: attack } };
}
