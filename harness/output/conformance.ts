// From the checks' results to a verdict, and the shape of conformance.json.
import { firstFew } from "../../evidence/words.ts";
import type { CheckResult } from "../../protocols/conformance/runner.ts";
import { foldId } from "../../support/names.ts";
import type { GateCase } from "./gate.ts";

export const CONFORMANCE_FORMAT = 1;
const MAX_NAMED = 5;

export interface JudgedCheck extends CheckResult {
  /** It is listed as an expected failure. */
  expected: boolean;
  /** It must pass, whatever its level. A skip has been turned into a failure. */
  required: boolean;
}

interface ConformanceCounts {
  attempted: number;
  /** Those that passed or failed. */
  assessed: number;
  passed: number;
  failed: number;
  skipped: number;
  errored: number;
  skippedMusts: number;
  /** Of those, the ones that the target kept from being tried. An older result lacks it. */
  blockedMusts?: number;
  /** Of the failed, the listed ones. */
  expectedFailures: number;
  /** Of the passed, the listed ones. Each fails the run. */
  unexpectedPasses: number;
}

export interface Conformance {
  format: typeof CONFORMANCE_FORMAT;
  /** The version of protocanary. */
  version: string;
  protocol: string;
  role: string;
  target: string;
  /** RFC 3339. */
  started: string;
  verdict: "pass" | "fail" | "undecided";
  counts: ConformanceCounts;
  checks: JudgedCheck[];
}

const isBinding = ({ level, required }: JudgedCheck): boolean => level === "must" || required;

/** Whether the check is mandatory, and could not be tried because of how the target answered. */
export const isBlockedMust = (check: JudgedCheck): boolean =>
  check.status === "skip" && check.blocked === true && isBinding(check);

/** What a check means for the run. */
export function outcomeOf(check: JudgedCheck): GateCase["outcome"] {
  if (check.status === "pass") return check.expected ? "fail" : "pass";
  if (isBlockedMust(check)) return "error";
  if (check.status !== "fail") return check.status;
  if (check.expected) return "expected";
  return isBinding(check) ? "fail" : "warning";
}

export function detailOf({ status, expected, blocked, notWorking, detail }: JudgedCheck): string | undefined {
  if (notWorking) return `The target does not work. ${detail}`;
  if (status === "skip" && blocked) return `The target kept this from being tried. ${detail}`;
  return status === "pass" && expected ? "It passes now. Take it out of the expected failures." : detail;
}

/** Why a run did not pass, in sentences. Its counts alone can look clean. */
export function reasonsOf({ verdict, checks }: Pick<Conformance, "verdict" | "checks">): string[] {
  if (verdict === "pass") return [];
  const reasons: [string, (check: JudgedCheck) => unknown][] = [
    ["The target does not work", ({ notWorking }) => notWorking],
    ["Mandatory checks that failed", (check) => check.status === "fail" && outcomeOf(check) === "fail"],
    [
      "Listed as failing, but passed, so take these out of the expected failures",
      ({ status, expected }) => status === "pass" && expected,
    ],
    ["Mandatory checks that could not be judged", (check) => isBinding(check) && outcomeOf(check) === "error"],
  ];
  const found = reasons.flatMap(([reason, applies]) => {
    const ids = checks.filter(applies).map(({ id }) => id);
    return ids.length > 0 ? `${reason}: ${firstFew(ids, MAX_NAMED)}.` : [];
  });
  return found.length > 0 ? found : ["No check could be assessed."];
}

export function judge(
  results: CheckResult[],
  lists: { expected: Set<string>; required: Set<string> },
): Pick<Conformance, "verdict" | "counts" | "checks"> {
  const checks = results.map(({ frames, ...result }): JudgedCheck => {
    const [expected, required] = [lists.expected.has(foldId(result.id)), lists.required.has(result.id)];
    const check = { ...result, expected, required, frames };
    if (!required || result.status !== "skip") return check;
    // An expected failure excuses a broken rule, not one that went unexercised.
    return { ...check, status: "fail", expected: false, detail: `It is required, but was skipped: ${result.detail}` };
  });
  const having = (status: CheckResult["status"]): JudgedCheck[] => checks.filter((check) => check.status === status);
  const [passed, failed, skipped, errored] = [having("pass"), having("fail"), having("skip"), having("error")];
  const counts: ConformanceCounts = {
    attempted: checks.length,
    assessed: passed.length + failed.length,
    passed: passed.length,
    failed: failed.length,
    skipped: skipped.length,
    errored: errored.length,
    skippedMusts: skipped.filter(isBinding).length,
    blockedMusts: checks.filter(isBlockedMust).length,
    expectedFailures: failed.filter(({ expected }) => expected).length,
    unexpectedPasses: passed.filter(({ expected }) => expected).length,
  };
  if (errored.some((check) => isBinding(check) || check.notWorking)) return { verdict: "undecided", counts, checks };
  if (checks.some((check) => outcomeOf(check) === "fail")) return { verdict: "fail", counts, checks };
  const isJudged = results.some(({ status }) => status === "pass" || status === "fail");
  return { verdict: isJudged && !checks.some(isBlockedMust) ? "pass" : "undecided", counts, checks };
}
