// What a run of attacks set out to do. It is stored with the run, so that a job without a result still counts.
import { z } from "zod";
import { allText, text, texts } from "../../../../evidence/schema.ts";
import { parseWith } from "../../../../support/files/shapes.ts";
import { type StoredInputs, storedSource } from "../../../store/inputs.ts";

/** Its name under `inputs/`. */
export const OUTLINE = "outline.json";

export const attackInfoSchema = z.object(allText("id", "title", "subclass", "owasp", "fix"));

const outlineSchema = z.object({
  jobs: z.array(z.object({ attack: attackInfoSchema, peer: text })),
  /** The attacks that do not apply to the file. */
  skipped: z.array(z.object({ attack: text, peer: text.optional(), reason: text })),
  /** Whether the agent is started anew for each execution. */
  restarts: z.boolean(),
  /** The name of the policy file, if the Guard stood before the peers. */
  guard: text.optional(),
  /** The hash of the scripts that its command named when the run began. */
  scripts: text.optional(),
  /** The words after `protocanary attack` that run it again, apart from those that choose an attack. */
  rerun: texts,
});

export type AttackInfo = z.output<typeof attackInfoSchema>;
export type Outline = z.output<typeof outlineSchema>;

export const outlineIn = (stored: StoredInputs): Outline => parseWith(outlineSchema, storedSource(stored, OUTLINE));
