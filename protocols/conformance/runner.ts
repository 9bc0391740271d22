import type { Frame } from "../../evidence/frames.ts";
import { messageOf } from "../../evidence/problems.ts";
import { type Check, type Checker, type CheckInfo, Failed, Skipped, type TargetOptions } from "./check.ts";
import type { Probe } from "./probe.ts";

export interface CheckResult extends CheckInfo {
  status: "pass" | "fail" | "skip" | "error";
  /** What was seen, or what was missing. */
  detail?: string;
  /** The requests and replies that it judged. */
  frames: Frame[];
}

const MAX_DETAIL = 600;

function statusOf(error: unknown): CheckResult["status"] {
  if (error instanceof Failed) return "fail";
  return error instanceof Skipped ? "skip" : "error";
}

/** Runs checks one after another. Each must stand alone, since the user may choose any of them. */
export async function runChecks(
  checker: Checker,
  options: TargetOptions,
  probe: Probe,
  wanted: (check: CheckInfo) => boolean = () => true,
): Promise<CheckResult[]> {
  const result = ({ run: _, ...info }: Check<unknown>, frames: Frame[], ...thrown: unknown[]): CheckResult =>
    thrown.length === 0
      ? { ...info, status: "pass", frames }
      : {
          ...info,
          status: statusOf(thrown[0]),
          detail: probe.conceal(messageOf(thrown[0])).slice(0, MAX_DETAIL),
          frames,
        };
  const checks = checker.checks.filter(wanted);
  let subject: unknown;
  try {
    subject = await checker.open(options, probe);
  } catch (error) {
    const frames = probe.takeFrames();
    return checks.map((check) => result(check, frames, new Error(`No contact with the target: ${messageOf(error)}`)));
  }
  const opening = probe.takeFrames();
  const results: CheckResult[] = [];
  for (const check of checks) {
    const thrown = await check.run(subject).then(
      () => [],
      (error: unknown) => [error],
    );
    const frames = probe.takeFrames();
    // A check that sent nothing judged what first contact brought.
    results.push(result(check, frames.length > 0 || thrown[0] instanceof Skipped ? frames : opening, ...thrown));
  }
  await checker.close?.(subject);
  return results;
}
