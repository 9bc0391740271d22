// A conformance result, read back from its folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { sourceOf } from "../../support/files/document.ts";
import { formatVersion, parseWith } from "../../support/files/shapes.ts";
import { CONFORMANCE_FORMAT, type Conformance } from "../output/conformance.ts";
import { readJson } from "./stored-json.ts";

export const CONFORMANCE_FILE = "conformance.json";

const conformanceSchema = z.looseObject({
  format: formatVersion(CONFORMANCE_FORMAT),
  protocol: z.string(),
  role: z.string(),
  target: z.string(),
  verdict: z.enum(["pass", "fail", "undecided"]),
  counts: z.record(z.string(), z.int()),
  checks: z.array(
    z.looseObject({
      id: z.string(),
      status: z.enum(["pass", "fail", "skip", "error"]),
      frames: z.array(z.looseObject({ url: z.string(), body: z.string() })),
    }),
  ),
});

/** The result in a folder that holds no run beside it. */
export const conformanceAlone = (folder: string): Conformance | undefined =>
  existsSync(join(folder, "manifest.json")) ? undefined : readConformance(folder);

export function readConformance(folder: string): Conformance | undefined {
  const file = join(folder, CONFORMANCE_FILE);
  if (!existsSync(file)) return undefined;
  const value = readJson(file) as unknown as Conformance;
  parseWith(conformanceSchema, sourceOf(file, value));
  return value;
}
