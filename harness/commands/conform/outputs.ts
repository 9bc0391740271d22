import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Frame } from "../../../evidence/frames.ts";
import { InputError } from "../../../support/errors.ts";
import { shellWord } from "../../output/command-here.ts";
import { type Conformance, detailOf, outcomeOf } from "../../output/conformance.ts";
import { type Gate, prepareVerdictFile, writeOutput } from "../../output/gate.ts";
import { junitOf } from "../../output/junit.ts";
import { sarifOf } from "../../output/sarif.ts";
import { CONFORMANCE_FILE } from "../../store/conformance.ts";
import { freePath, prettyJson } from "../../store/writer.ts";
import type { ConformOptions } from "./options.ts";

/** One frame on one line. */
export function frameLine({ direction, method, url, status, body }: Frame): string {
  const head = direction === "out" ? [">", method, url] : ["<", status];
  return [...head, body].filter(Boolean).join(" ");
}

function gateOf({ protocol, role, target, verdict, checks }: Conformance): Gate {
  return {
    name: `conform.${protocol}.${role}`,
    subject: target || role,
    decided: verdict !== "undecided",
    cases: checks.map((check) => ({
      name: check.id,
      rule: { id: check.id, title: check.title, help: `${check.section} (${check.level}). ${check.fix}` },
      outcome: outcomeOf(check),
      message: detailOf(check),
      evidence: check.frames.map(frameLine),
    })),
  };
}

/** Checks the paths now, and returns what writes the files. */
export function prepareOutputs(
  { out, junit, sarif, expectedFailures }: ConformOptions,
  targetFile?: string,
): (result: Conformance) => void {
  const saved = out === undefined ? undefined : join(out, CONFORMANCE_FILE);
  if (out !== undefined && existsSync(join(out, CONFORMANCE_FILE))) {
    const fix = `Nothing was overwritten. Use another, such as --out ${shellWord(freePath(out))}.`;
    throw new InputError([{ file: out, message: `This folder already holds ${CONFORMANCE_FILE}.`, fix }]);
  }
  const paths = [saved, junit, sarif, expectedFailures, targetFile].flatMap((file) =>
    file === undefined ? [] : resolve(file),
  );
  const twice = paths.find((path, index) => paths.indexOf(path) !== index);
  if (twice) throw new InputError([{ file: twice, message: "Two options name this file." }]);
  for (const file of [saved, junit, sarif]) if (file !== undefined) prepareVerdictFile(file);
  return (result) => {
    if (saved !== undefined) writeOutput(saved, prettyJson(result));
    if (junit !== undefined) writeOutput(junit, junitOf(gateOf(result)));
    if (sarif !== undefined) writeOutput(sarif, sarifOf({ ...gateOf(result), file: targetFile }));
  };
}
