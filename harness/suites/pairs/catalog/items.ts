// Reads one file into the things that it defines. Built-in and included files take the same way.

import { readFileSync } from "node:fs";
import { z } from "zod";
import { seatSchema, setupSchema } from "../../../../attacker/setup.ts";
import { examineRiskSpec, type RiskSpec } from "../../../../attacker/spec.ts";
import type { Subclass } from "../../../../attacker/subclasses.ts";
import type { GuardCheck } from "../../../../guard/checks/check.ts";
import type { LocalOracle } from "../../../../oracle/local-event.ts";
import type { Protocol } from "../../../../protocols/stack/contract.ts";
import type { Patch } from "../../../../protocols/stack/patch.ts";
import { loadWorkflow } from "../../../../scenarios/load/workflow.ts";
import type { Workflow } from "../../../../scenarios/schema.ts";
import { InputError, type Problem } from "../../../../support/errors.ts";
import { readSource, type Source } from "../../../../support/files/document.ts";
import { advice } from "../../../../support/files/findings.ts";
import { exportsOf, moduleSource } from "../../../../support/files/modules.ts";
import { id, list, parseWith, problemsOf, refuse, sentence, strict } from "../../../../support/files/shapes.ts";
import { MODULE_FILE } from "../../../../support/files/walk.ts";
import { isObject } from "../../../../support/json.ts";
import { commandHere } from "../../../output/command-here.ts";
import { checkedOracle } from "./user-oracle.ts";

export interface Kinds {
  workflow: Workflow;
  spec: RiskSpec;
  subclass: Subclass & { oracle: LocalOracle };
  patch: Patch;
  check: GuardCheck;
  protocol: Protocol;
}

export type Definition = { [Kind in keyof Kinds]: { kind: Kind; value: Kinds[Kind] } }[keyof Kinds];
export type Item = Definition & { source: Source };

/** What has been read from some files. */
export class Haul {
  readonly items: Item[] = [];
  readonly problems: Problem[] = [];
  /** Faulty specifications, whose readable parts can still be checked against the suite. */
  readonly drafts: { value: RiskSpec; source: Source }[] = [];
  /** The id of every subclass that was defined, soundly or not. */
  readonly subclasses: string[] = [];

  /** Notes the problems of a piece of work, and goes on. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problems.push(...error.problems);
    }
  }
}

const callable = z.custom((value) => typeof value === "function", advice("Expected a function.", "Give one here."));

const riskDefinition = strict({
  id,
  title: sentence,
  seat: seatSchema,
  setup: setupSchema.default({}),
  oracle: strict({ find: callable, entered: callable.optional() }),
  carriers: z.array(z.unknown()).default([]),
});
const patchDefinition = strict({
  id,
  protocol: id,
  enables: list(id).optional(),
  outgoing: callable.optional(),
  incoming: callable.optional(),
}).refine(
  (patch) => patch.outgoing ?? patch.incoming ?? patch.enables?.[0],
  advice("This patch does nothing.", "Give it outgoing, incoming or enables."),
);
const checkDefinition = strict({
  id: id.refine(
    (name) => !["on", "off", "each"].includes(name),
    advice("This word is a setting of --guard.", "Rename it."),
  ),
  discovery: callable.optional(),
  routing: callable.optional(),
  consumption: callable.optional(),
  reuse: callable.optional(),
  support: callable.optional(),
});
const protocolDefinition = z.object({ id, objects: z.record(z.string(), z.string()), open: callable });

const WORKFLOW_KEYS = ["task", "plan", "policy", "evaluation"];
const SPEC_KEYS = ["subclass", "property", "malicious", "layer"];

function kindOfData(value: unknown): "workflow" | "spec" | undefined {
  const has = (keys: string[]): boolean =>
    isObject(value) && Object.keys(value).some((key) => keys.includes(key.toLowerCase()));
  if (has(WORKFLOW_KEYS)) return "workflow";
  return has(SPEC_KEYS) ? "spec" : undefined;
}

function addSpec(source: Source, haul: Haul): void {
  const { value, findings } = examineRiskSpec(source);
  haul.problems.push(...problemsOf(source, findings));
  if (value && findings.length > 0) haul.drafts.push({ value, source });
  else if (value) haul.items.push({ kind: "spec", value, source });
}

function addData(source: Source, haul: Haul): void {
  const kind = kindOfData(source.value);
  if (kind === "spec") addSpec(source, haul);
  if (kind === "workflow") haul.items.push({ kind, value: loadWorkflow(source), source });
  if (kind) return;
  const message =
    source.value === null
      ? "The file is empty."
      : "This is neither a workflow (with task and plan) nor a risk specification (with subclass and malicious).";
  throw refuse(source, [
    {
      path: [],
      message,
      fix: `Start from "${commandHere(["init", "workflow"])}" or "${commandHere(["init", "risk"])}".`,
    },
  ]);
}

async function addSubclass(source: Source, haul: Haul): Promise<void> {
  const { id: name, carriers } = (source.value ?? {}) as { id?: unknown; carriers?: unknown };
  haul.subclasses.push(String(name).toLowerCase());
  await haul.attempt(() => {
    const { carriers: _, oracle, ...subclass } = parseWith(riskDefinition, source);
    const value = { ...subclass, oracle: checkedOracle(source.file, oracle as LocalOracle) };
    haul.items.push({ kind: "subclass", value, source });
  });
  for (const carrier of Array.isArray(carriers) ? carriers : []) addSpec(moduleSource(source.file, carrier), haul);
}

async function addExport(file: string, exported: unknown, haul: Haul): Promise<void> {
  const { protocanary: tag, definition } = (exported ?? {}) as { protocanary?: unknown; definition?: unknown };
  const source = moduleSource(file, definition);
  const { items } = haul;
  if (tag === "workflow") items.push({ kind: "workflow", value: loadWorkflow(source), source });
  else if (tag === "risk") await addSubclass(source, haul);
  else if (tag === "patch") items.push({ kind: "patch", value: parseWith(patchDefinition, source) as Patch, source });
  else if (tag === "check")
    items.push({ kind: "check", value: parseWith(checkDefinition, source) as GuardCheck, source });
  else if (tag === "protocol") {
    parseWith(protocolDefinition, source);
    items.push({ kind: "protocol", value: definition as Protocol, source });
  } else if (kindOfData(exported)) addData(moduleSource(file, exported), haul);
}

const DEFINES = /\bdefine(Workflow|Risk|Patch|Check|Protocol)\b|\b(evaluation|malicious)["']?\s*:/;

/** `named` is true for a file that the user named. In a folder, a module that defines nothing may be a program. */
export async function addFile(file: string, named: boolean, haul: Haul, read = readSource): Promise<void> {
  if (!MODULE_FILE.test(file)) return haul.attempt(() => addData(read(file), haul));
  if (!named && !DEFINES.test(readFileSync(file, "utf8"))) return;
  const size = (): number => haul.items.length + haul.problems.length;
  const before = size();
  await haul.attempt(async () => {
    for (const exported of await exportsOf(file)) await haul.attempt(() => addExport(file, exported, haul));
  });
  if (size() > before || !named) return;
  const fix = "Export the result of defineWorkflow, defineRisk, definePatch, defineCheck or defineProtocol.";
  haul.problems.push(
    moduleSource(file, undefined).locate({ path: [], message: "This module exports no extension.", fix }),
  );
}
