import { inconsistentOutcomes, unfitSeats } from "./checks/evaluation.ts";
import { clashingNames, unknownNames } from "./checks/references.ts";
import { malformedSteps, unreachedFields, unworkableSteps } from "./checks/steps.ts";
import type { Source } from "./document.ts";
import { type Workflow, workflowSchema } from "./schema.ts";
import { parseWith, refuse } from "./shapes.ts";

// The second round reasons about the plan, and would only echo a bad name or step in other words.
const ROUNDS = [
  [unknownNames, clashingNames, malformedSteps],
  [unworkableSteps, unreachedFields, inconsistentOutcomes, unfitSeats],
];

/** A checked workflow. Throws an `InputError` that holds every problem found. */
export function loadWorkflow(source: Source): Workflow {
  const workflow = parseWith(workflowSchema, source);
  for (const checks of ROUNDS) {
    const findings = checks.flatMap((check) => [...check(workflow)]);
    if (findings.length > 0) throw refuse(source, findings);
  }
  return workflow;
}
