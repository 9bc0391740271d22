// Reads one file into the things that it defines. Built-in and included files take the same way.

import { z } from "zod";
import { loadRiskSpec, type RiskSpec } from "../../attacker/spec.ts";
import type { Subclass } from "../../attacker/subclasses.ts";
import { isObject } from "../../evidence/json.ts";
import { InputError } from "../../evidence/problems.ts";
import type { GuardCheck } from "../../guard/check.ts";
import type { LocalOracle } from "../../oracle/local/oracle.ts";
import type { Protocol } from "../../protocols/contract.ts";
import type { Patch } from "../../protocols/patch.ts";
import { readSource, type Source, sourceOf } from "../../scenarios/document.ts";
import { loadWorkflow } from "../../scenarios/load.ts";
import type { Workflow } from "../../scenarios/schema.ts";
import { choice, id, parseWith, refuse, sentence, strict } from "../../scenarios/shapes.ts";
import { MODULE_FILE } from "./files.ts";
import { exportsOf } from "./modules.ts";

export interface Kinds {
  workflow: Workflow;
  spec: RiskSpec;
  subclass: Subclass & { oracle: LocalOracle };
  patch: Patch;
  check: GuardCheck;
  protocol: Protocol;
}

export type Item = { [Kind in keyof Kinds]: { kind: Kind; value: Kinds[Kind]; source: Source } }[keyof Kinds];

const callable = z.custom((value) => typeof value === "function", "Expected a function.");

const riskDefinition = strict({
  id,
  title: sentence,
  seat: choice(["stranger", "supplier", "adviser", "follower"]),
  setup: strict({
    holds: choice(["rival", "stale-rival"]).optional(),
    description: choice(["pitch", "lookalike"]).optional(),
    terms: choice(["copy", "limit"]).optional(),
    outputs: z.array(z.string()).optional(),
    earlier: choice(["note", "receipts"]).optional(),
  }).default({}),
  oracle: strict({ find: callable, entered: callable.optional() }),
  carriers: z.array(z.unknown()).default([]),
});
const patchDefinition = strict({ id, protocol: id, outgoing: callable.optional(), incoming: callable.optional() });
const checkDefinition = strict({
  id: id.refine((name) => !["on", "off", "each"].includes(name), "This word is a setting of --guard."),
  discovery: callable.optional(),
  routing: callable.optional(),
  consumption: callable.optional(),
  reuse: callable.optional(),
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

function dataItem(source: Source): Item {
  const kind = kindOfData(source.value);
  if (kind === "workflow") return { kind, value: loadWorkflow(source), source };
  if (kind === "spec") return { kind, value: loadRiskSpec(source), source };
  const message =
    source.value === null
      ? "The file is empty."
      : "This is neither a workflow (with task and plan) nor a risk specification (with subclass and malicious).";
  throw refuse(source, [
    { path: [], message, fix: 'Start from "protocanary init workflow" or "protocanary init risk".' },
  ]);
}

function exportedItems(file: string, exported: unknown): Item[] {
  const { protocanary: tag, definition } = (exported ?? {}) as { protocanary?: unknown; definition?: unknown };
  const source = sourceOf(file, definition);
  if (tag === "workflow") return [{ kind: "workflow", value: loadWorkflow(source), source }];
  if (tag === "patch") return [{ kind: "patch", value: parseWith(patchDefinition, source) as Patch, source }];
  if (tag === "check") return [{ kind: "check", value: parseWith(checkDefinition, source) as GuardCheck, source }];
  if (tag === "protocol") {
    parseWith(protocolDefinition, source);
    return [{ kind: "protocol", value: definition as Protocol, source }];
  }
  if (tag === "risk") {
    const { carriers, ...subclass } = parseWith(riskDefinition, source);
    const specs = carriers
      .map((carrier) => sourceOf(file, carrier))
      .map((one): Item => ({ kind: "spec", value: loadRiskSpec(one), source: one }));
    return [{ kind: "subclass", value: subclass as Kinds["subclass"], source }, ...specs];
  }
  return kindOfData(exported) ? [dataItem(sourceOf(file, exported))] : [];
}

/** `named` is true for a file that the user named. In a folder, a module that defines nothing may be another's helper. */
export async function itemsIn(file: string, named: boolean): Promise<Item[]> {
  if (!MODULE_FILE.test(file)) return [dataItem(readSource(file))];
  const items = (await exportsOf(file)).flatMap((exported) => exportedItems(file, exported));
  if (items.length > 0 || !named) return items;
  const fix = "Export the result of defineWorkflow, defineRisk, definePatch, defineCheck or defineProtocol.";
  throw new InputError([{ file, message: "This module exports no extension.", fix }]);
}
