import { protocolOf, type RiskSpec } from "../../attacker/spec.ts";
import { unique } from "../../evidence/json.ts";
import type { Problem } from "../../evidence/problems.ts";
import { groupBy } from "../../oracle/metrics.ts";
import type { Patch } from "../../protocols/patch.ts";
import type { Path, Source } from "../../scenarios/document.ts";
import type { Workflow } from "../../scenarios/schema.ts";
import { lacking, type Risk } from "../compile/attach.ts";
import type { Item } from "../suite/items.ts";
import { jobOf } from "../suite/schedule.ts";
import { riskOf, selectRisks, selectWorkflows } from "../suite/select.ts";
import { assembleSuite, type Suite } from "../suite/suite.ts";
import { type Fault, trial } from "./trial.ts";

export interface Validation {
  valid: boolean;
  /** What the files define, and how many pairs were run to try each. */
  checked: { file: string; kind: Item["kind"]; id: string; pairs: number }[];
  problems: Problem[];
  /** Things worth knowing that are not faults, such as a risk that a workflow has no place for. */
  notes: Problem[];
}

type Placed = Fault & { path: Path; subject: string };

interface Report {
  pairs: number;
  faults: Placed[];
  notes: Placed[];
}

/** One problem for each distinct fault, naming the pairs that showed it. */
function locate(source: Source, faults: Placed[]): Problem[] {
  return groupBy(faults, ({ path, message }) => `${path.join(".")} ${message}`).flatMap((same) => {
    const subjects = unique(same.map(({ subject }) => subject));
    const where =
      subjects.length > 3 ? `${subjects.slice(0, 3).join(", ")} and ${subjects.length - 3} more` : subjects.join(", ");
    return same
      .slice(0, 1)
      .map(({ path, message, fix }) => source.locate({ path, message: `With ${where}: ${message}`, fix }));
  });
}

function placeInWorkflow({ subclass: { seat, setup } }: Risk, { kind }: Fault): Path {
  if (kind === "tie" || (kind === "control" && !setup.description)) return ["plan", "participants"];
  if (seat === "stranger" || seat === "supplier") return ["evaluation", "rival", setup.description ?? "pitch"];
  return ["evaluation", "seats", seat];
}

async function tryWorkflow(workflow: Workflow, suite: Suite): Promise<Report> {
  const report: Report = { pairs: 0, faults: [], notes: [] };
  const included = new Set<unknown>(suite.included.map(({ value }) => value));
  // An included risk is tried on its own account, so that its faults are not laid at every workflow's door.
  for (const risk of selectRisks(suite, {}).filter(({ spec }) => !included.has(spec))) {
    const lack = lacking(workflow, risk);
    if (lack) {
      report.notes.push({
        kind: "silent",
        path: ["evaluation"],
        subject: risk.subclass.id,
        message: `Not run, since the workflow lacks ${lack}.`,
      });
      continue;
    }
    report.pairs += 1;
    const faults = await trial(jobOf(workflow, [risk]), suite);
    report.faults.push(
      ...faults.map((fault) => ({ ...fault, path: placeInWorkflow(risk, fault), subject: risk.spec.id })),
    );
  }
  return report;
}

const PLACE_IN_SPEC: Record<Fault["kind"], Path> = {
  refused: ["malicious"],
  incomplete: ["malicious"],
  control: ["benign"],
  tie: ["malicious"],
  unsent: ["property"],
  silent: ["malicious"],
};

async function trySpec(spec: RiskSpec, suite: Suite): Promise<Report> {
  const risk = riskOf(suite, spec);
  const workflows = selectWorkflows(suite, {}).filter((workflow) => !lacking(workflow, risk));
  const all: Placed[] = [];
  for (const workflow of workflows) {
    const faults = await trial(jobOf(workflow, [risk]), suite);
    all.push(...faults.map((fault) => ({ ...fault, path: PLACE_IN_SPEC[fault.kind], subject: workflow.id })));
  }
  if (workflows.length === 0)
    all.push({
      kind: "refused",
      path: ["subclass"],
      subject: "every workflow",
      message: "There is no place for this risk.",
    });
  // An oracle that fires in one workflow can fire. An extra records a carrier that the stack refuses.
  const excused = spec.extra || all.filter(({ kind }) => kind === "silent").length < workflows.length;
  const isNote = ({ kind }: Fault): boolean => kind === "silent" && excused;
  return { pairs: workflows.length, faults: all.filter((fault) => !isNote(fault)), notes: all.filter(isNote) };
}

/** A patch may stop any attack, but the benign runs must go on working. */
async function tryPatch(patch: Patch, suite: Suite): Promise<Report> {
  const report: Report = { pairs: 0, faults: [], notes: [] };
  const workflows = selectWorkflows(suite, {});
  suite.patches.push(patch);
  for (const risk of selectRisks(suite, {}).filter(({ spec }) => protocolOf(spec) === patch.protocol)) {
    const workflow = workflows.find((one) => !lacking(one, risk));
    if (!workflow) continue;
    report.pairs += 1;
    const faults = (await trial(jobOf(workflow, [risk]), suite)).filter(
      ({ kind }) => kind === "incomplete" || kind === "control",
    );
    report.faults.push(...faults.map((fault) => ({ ...fault, path: [], subject: risk.spec.id })));
  }
  suite.patches.pop();
  return report;
}

/** Checks files and folders of extensions: first by reading them, and then by running their pairs. */
export async function validate(paths: string[]): Promise<Validation> {
  const { suite, problems } = await assembleSuite(paths);
  const faultyFiles = new Set(problems.map(({ file }) => file));
  const broken = new Set<unknown>(
    suite.included.filter(({ source }) => faultyFiles.has(source.file)).map(({ value }) => value),
  );
  for (const spec of suite.specs.values()) if (broken.has(spec)) suite.specs.delete(spec.id);
  suite.patches.length = 0;

  const validation: Validation = { valid: false, checked: [], problems, notes: [] };
  for (const { kind, value, source } of suite.included.filter((item) => !broken.has(item.value))) {
    let report: Report = { pairs: 0, faults: [], notes: [] };
    if (kind === "workflow") report = await tryWorkflow(value, suite);
    if (kind === "spec") report = await trySpec(value, suite);
    if (kind === "patch") report = await tryPatch(value, suite);
    if (kind === "subclass" && ![...suite.specs.values()].some(({ subclass }) => subclass === value.id)) {
      problems.push(
        source.locate({
          path: ["carriers"],
          message: "No specification uses this subclass, so its oracle cannot fire.",
          fix: "Add a carrier.",
        }),
      );
    }
    validation.checked.push({ file: source.file, kind, id: value.id, pairs: report.pairs });
    problems.push(...locate(source, report.faults));
    validation.notes.push(...locate(source, report.notes));
  }
  return { ...validation, valid: problems.length === 0 };
}
