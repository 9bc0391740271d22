// What a CI system is told, whichever command decided it.
import { closeSync, lstatSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../support/errors.ts";
import { fileError } from "../../support/files/text-file.ts";

export interface GateRule {
  id: string;
  title: string;
  /** Where the rule comes from, and how to meet it. */
  help: string;
}

export interface GateCase {
  /** Unique in the gate. */
  name: string;
  rule: GateRule;
  /** Only `fail` fails the gate. A `warning` broke a rule that does not, and `expected` is a failure known before. */
  outcome: "pass" | "fail" | "warning" | "expected" | "skip" | "error";
  message?: string;
  /** What was seen, as lines of text. */
  evidence?: string[];
}

/** All of its text may come from a peer. Each writer escapes it for its own format. */
export interface Gate {
  name: string;
  /** What was tested. */
  subject: string;
  /** The file that was tested, where the subject is one. */
  file?: string;
  /** False when it ended without a verdict. */
  decided: boolean;
  cases: GateCase[];
}

/** Makes the file's folder. Call it before the work, so that a bad path costs none. */
export function prepareOutput(file: string): void {
  let isFolder: boolean | undefined;
  try {
    isFolder = statSync(file, { throwIfNoEntry: false })?.isDirectory();
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw fileError(file, error);
  }
  if (isFolder) throw new InputError([{ file, message: "It is a folder, not a file." }]);
}

/** Also removes an earlier run's file, which CI would read as this run's verdict if this one stopped without any. */
export function prepareVerdictFile(file: string): void {
  prepareOutput(file);
  try {
    if (lstatSync(file, { throwIfNoEntry: false })?.isFile()) rmSync(file);
  } catch (error) {
    throw fileError(file, error);
  }
}

export function writeOutput(file: string, text: string | Iterable<string>): void {
  let opened: number | undefined;
  try {
    opened = openSync(file, "w");
    for (const piece of typeof text === "string" ? [text] : text) writeFileSync(opened, piece);
  } catch (error) {
    throw error instanceof InputError ? error : fileError(file, error);
  } finally {
    if (opened !== undefined) closeSync(opened);
  }
}
