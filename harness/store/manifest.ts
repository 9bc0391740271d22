import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../support/errors.ts";
import { sourceOf } from "../../support/files/document.ts";
import { formatVersion, parseWith, refuse } from "../../support/files/shapes.ts";
import { readJson, STORED_LIMITS } from "./stored-json.ts";

export const RUN_FORMAT = 1;

/** What an invocation ran on. `code` is a SHA-256 of the product's built code. */
const setupSchema = z.object({
  node: z.string(),
  libraries: z.record(z.string(), z.string()),
  code: z.string().optional(),
});

export type Setup = z.output<typeof setupSchema>;

const manifestSchema = z.looseObject({
  format: formatVersion(RUN_FORMAT),
  /** Which suite this is a run of. */
  kind: z.string().default("pairs"),
  version: z.string(),
  ...setupSchema.shape,
  /** Each resume on another set-up, with the number of results that it found done. */
  changes: z
    .array(
      setupSchema.extend({ at: z.string(), kept: z.int(), version: z.string().optional(), what: z.array(z.string()) }),
    )
    .optional(),
  started: z.string(),
  seed: z.string(),
  agents: z.string(),
  /** `step` or `role`, for pairs with a model among the agents. */
  autonomy: z.string().optional(),
  /** The models that judged and that reviewed for the Guard, if any did. */
  judge: z.string().optional(),
  guardReview: z.string().optional(),
  patches: z.array(z.string()),
  /** How many jobs each repeat has. */
  jobs: z.int().min(0).optional(),
  options: z.looseObject({ repeat: z.int().min(1).max(1_000_000) }),
  /** The options that were given, but that a folder may not supply. */
  withheld: z.array(z.string()).optional(),
  /** SHA-256 of each file under `inputs/`, and of what is not copied: modules, a seat's command, a recording. */
  hashes: z.record(z.string(), z.string()),
});

export type Manifest = z.output<typeof manifestSchema>;

/** With a suite, it refuses a run of any other, and checks the options that the run stored. */
export function readManifest(folder: string, suite?: { name: string; storedOptions?: z.ZodType }): Manifest {
  const file = join(folder, "manifest.json");
  if (!existsSync(file)) {
    const message = existsSync(folder)
      ? "This is not a run folder: it has no manifest.json."
      : "There is no such folder.";
    throw new InputError([{ file: folder, message, fix: 'Give the folder that "run" wrote.' }]);
  }
  const source = sourceOf(file, readJson(file));
  const manifest = parseWith(manifestSchema, source);
  if ((manifest.jobs ?? 1) * manifest.options.repeat > STORED_LIMITS.turns) {
    const message = `The limit on the results of one run is ${STORED_LIMITS.turns}.`;
    throw refuse(source, [{ path: ["options", "repeat"], message }]);
  }
  if (suite && manifest.kind !== suite.name)
    throw new InputError([
      { file: folder, message: `This is a run of the ${manifest.kind} suite, not of ${suite.name}.` },
    ]);
  if (suite?.storedOptions) parseWith(z.object({ options: suite.storedOptions }), source);
  return manifest;
}

/** A manifest from before there was a choice of autonomy does not name it in its agents' label. */
export const hasAgents = ({ agents }: Manifest, label: string): boolean =>
  [label, label.replace("; autonomy: step", "")].includes(agents);

/** One for each time that the run went on under another set-up. */
export function changeWarnings({ changes = [] }: Pick<Manifest, "changes">): string[] {
  return changes.map(({ kept, what }) => `This run's set-up changed after ${kept} of its results. ${what.join(" ")}`);
}
