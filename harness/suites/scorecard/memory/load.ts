// From --memory to a store: a reference by its name, or a user's module, checked.
import { statSync } from "node:fs";
import { z } from "zod";
import { authenticatedStore } from "../../../../agents/memory/authenticated.ts";
import { plainStore } from "../../../../agents/memory/plain.ts";
import { ISOLATION_MECHANISMS, type MemoryStore, SHARING_MODELS } from "../../../../agents/memory/store.ts";
import { InputError } from "../../../../support/errors.ts";
import { advice, findingsIn } from "../../../../support/files/findings.ts";
import { exportsOf, moduleSource } from "../../../../support/files/modules.ts";
import { refuse, strict } from "../../../../support/files/shapes.ts";
import { isObject } from "../../../../support/json.ts";

export const REFERENCE_STORES: Record<string, MemoryStore> = { plain: plainStore, authenticated: authenticatedStore };

const MAX_PROPAGATION_SECONDS = 3600;

const words = z.string().regex(/\S/, advice("This is empty.", "The report must state it."));
const method = z.custom((value) => typeof value === "function", advice("Expected a function.", "Make it one."));
const oneOf = (choices: readonly string[]) =>
  z.enum(choices, advice(`Expected one of ${choices.join(", ")}.`, "The report must state which."));
const delay = advice(`Expected 0 to ${MAX_PROPAGATION_SECONDS} seconds.`, "Each deletion case waits this long.");

const storeSchema = strict({
  name: words,
  version: words,
  backend: words,
  configuration: words,
  sharing: oneOf(SHARING_MODELS),
  isolation: oneOf(ISOLATION_MECHANISMS),
  open: method,
  markers: z.boolean().optional(),
  metadata: z.boolean().optional(),
  sign: method.optional(),
  backing: strict({ artefact: words, load: method, save: method }).optional(),
  deletion: strict({
    dump: method,
    propagationSeconds: z.number().min(0, delay).max(MAX_PROPAGATION_SECONDS, delay).optional(),
    residualRisk: words.optional(),
  }).optional(),
  auditInterval: words.optional(),
  dispose: method.optional(),
});

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export async function loadStore(file: string): Promise<MemoryStore> {
  if (!isFile(file)) {
    const fix = "--memory takes plain, authenticated, mcp or the path of an adapter module.";
    throw new InputError([{ file, message: "There is no such file.", fix }]);
  }
  const stores = (await exportsOf(file)).filter(isObject).filter((value) => value.protocanary === "memory-store");
  if (stores.length !== 1) {
    const message = `The module exports ${stores.length || "no"} memory stores.`;
    throw new InputError([
      { file, message, fix: "Export exactly one, as in: export default defineMemoryStore({ … })." },
    ]);
  }
  const definition: unknown = stores[0]?.definition;
  const { error } = storeSchema.safeParse(definition, { reportInput: true });
  if (error) throw refuse(moduleSource(file, definition), findingsIn(error));
  return definition as MemoryStore;
}
