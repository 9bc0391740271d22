import { protocolOf } from "../../../attacker/spec.ts";
import { firstFew } from "../../../evidence/words.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import type { Workflow } from "../../../scenarios/schema.ts";
import { InputError, type Problem } from "../../../support/errors.ts";
import type { Source } from "../../../support/files/document.ts";
import { unique } from "../../../support/json.ts";
import type { Catalog } from "../../suites/pairs/catalog/catalog.ts";
import type { Item } from "../../suites/pairs/catalog/items.ts";
import { assembleSuite } from "../../suites/pairs/catalog/load.ts";
import { type Filters, selectRisks, selectWorkflows } from "../../suites/pairs/catalog/select.ts";
import type { Risk } from "../../suites/pairs/compile/attach.ts";
import { tryAdapter } from "./adapter.ts";
import { readAttackFiles } from "./attack.ts";
import { tryCaseSet } from "./cases.ts";
import { notesOn } from "./scenario.ts";
import { type Placed, type Report, tryPatch, trySpec, tryWorkflow } from "./subjects.ts";
import { warningsOf } from "./warnings.ts";

export interface Validation {
  valid: boolean;
  /** What the files define, and how many pairs were run to try each. */
  checked: {
    file: string;
    kind: Item["kind"] | "attack" | "attack-file" | "scenario" | "cases" | "policy";
    id: string;
    pairs: number;
  }[];
  problems: Problem[];
  /** Things worth knowing that are not faults, such as a risk that a workflow has no place for. A `warning` is a likely mistake. */
  notes: (Problem & { warning?: true })[];
}

/** One problem for each distinct fault, naming the pairs that showed it. */
function locate(source: Source, faults: Placed[]): Problem[] {
  return groupBy(faults, ({ path, message }) => `${path.join(".")} ${message}`).flatMap((same) => {
    const subjects = unique(same.flatMap(({ subject }) => subject ?? []));
    const where = subjects.length > 0 ? `With ${firstFew(subjects, 3)}: ` : "";
    return same
      .slice(0, 1)
      .map(({ path, message, fix, elsewhere }) =>
        (elsewhere ?? source).locate({ path, message: where + message, fix }),
      );
  });
}

/** What can be run: not the things in a faulty file, nor a specification whose subclass is in one. */
function runnableItems(catalog: Catalog, problems: Problem[]): Item[] {
  const faultyFiles = new Set(problems.map(({ file }) => file));
  return catalog.included.filter(({ kind, value, source }) => {
    const isOrphan =
      kind === "spec" && !(catalog.subclasses.has(value.subclass) && catalog.protocols.has(protocolOf(value)));
    if (!isOrphan && !faultyFiles.has(source.file)) return true;
    if (kind === "spec") catalog.specs.delete(value.id);
    return false;
  });
}

/**
 * Checks files and folders of extensions: first by reading them, and then by running their pairs. The filters narrow
 * the pairs that are run, never what is read. The files of `attack` are only read, and scripted agents play a delegation scenario.
 */
export async function validate(paths: string[], filters: Filters = {}): Promise<Validation> {
  const { others, scenarios, caseSets, ...ours } = readAttackFiles(paths);
  for (const [file, scenario] of scenarios) ours.notes.push(...(await notesOn(file, scenario)));
  for (const source of caseSets) {
    const { problems, notes } = await tryCaseSet(source);
    ours.problems.push(...problems);
    ours.notes.push(...notes);
  }
  if (others.length === 0 && paths.length > 0) return { valid: ours.problems.length === 0, ...ours };
  const theirs = await validateExtensions(others, filters);
  return {
    valid: theirs.valid && ours.problems.length === 0,
    checked: [...ours.checked, ...theirs.checked],
    problems: [...ours.problems, ...theirs.problems],
    notes: [...ours.notes, ...theirs.notes],
  };
}

async function validateExtensions(paths: string[], filters: Filters): Promise<Validation> {
  const { catalog, problems } = await assembleSuite(paths);
  const items = runnableItems(catalog, problems);
  const allRead = problems.length === 0;
  const notes = warningsOf(catalog.included, problems).map((note) => ({ ...note, warning: true as const }));
  const validation: Validation = { valid: false, checked: [], problems, notes };
  if (items.length === 0 && allRead) {
    const fix = "Export a definition from a module, or add a workflow or risk file.";
    problems.push({ file: paths[0], message: "There is nothing here to validate.", fix });
  }
  if (items.length === 0) return validation;
  // A patch may rightly stop an attack, so nothing else is tried with one in place.
  catalog.patches.length = 0;
  let risks: Risk[];
  let workflows: Workflow[];
  try {
    [risks, workflows] = [selectRisks(catalog, filters, true), selectWorkflows(catalog, filters)];
  } catch (error) {
    // The filter may name the very thing that did not load.
    if (allRead || !(error instanceof InputError)) throw error;
    return validation;
  }
  const included = new Set<unknown>(catalog.included.map(({ value }) => value));
  const builtInRisks = selectRisks(catalog, filters).filter(({ spec }) => !included.has(spec));

  // Workflows go first, so that a faulty one is not laid at the door of every risk and patch.
  for (const { kind, value, source } of items.toSorted((a, b) => +(b.kind === "workflow") - +(a.kind === "workflow"))) {
    let report: Report = { pairs: 0, faults: [], notes: [] };
    if (kind === "workflow" && workflows.includes(value)) report = await tryWorkflow(value, builtInRisks, catalog);
    if (kind === "workflow" && report.faults.length > 0) workflows = workflows.filter((one) => one !== value);
    const risk = risks.find(({ spec }) => spec === value);
    if (risk) report = await trySpec(risk, workflows, catalog);
    if (kind === "protocol") report = await tryAdapter(value, builtInRisks, workflows, catalog);
    if (kind === "patch") report = await tryPatch(value, builtInRisks, workflows, catalog);
    if (kind === "subclass" && allRead && ![...catalog.specs.values()].some(({ subclass }) => subclass === value.id)) {
      const message = "No specification uses this subclass, so its oracle cannot fire.";
      report.faults.push({ path: ["carriers"], message, fix: "Add a carrier, or name its file as well." });
    }
    validation.checked.push({ file: source.file, kind, id: value.id, pairs: report.pairs });
    problems.push(...locate(source, report.faults));
    validation.notes.push(...locate(source, report.notes));
  }
  const distinct = [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
  return { ...validation, problems: distinct, valid: distinct.length === 0 };
}
