import { firstFew, plural } from "../../../evidence/words.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import { excerpts } from "../../../protocols/conformance/excerpt.ts";
import { type Conformance, detailOf, isBlockedMust, type JudgedCheck, outcomeOf } from "../../output/conformance.ts";
import { table, wrap } from "../../output/terminal.ts";
import { BREAKS_CLIENTS, breaksClients, byUrgency } from "../../output/urgency.ts";
import { frameLine } from "./outputs.ts";

const WIDTH = 104;
const WIRE_EXCERPT = 200;
const MARKS = { pass: "pass", fail: "FAIL", warning: "warn", expected: "known", skip: "skip", error: "ERROR" };

const markOf = (check: JudgedCheck): string => (isBlockedMust(check) ? "BLOCKED" : MARKS[outcomeOf(check)]);

function field(label: string, text: string, maxLines: number): string[] {
  return wrap(text, WIDTH, maxLines).map((line, index) => `  ${(index === 0 ? label : "").padEnd(6)}${line}`);
}

function failure(check: JudgedCheck): string[] {
  const heading = `${MARKS[outcomeOf(check)]} ${check.id}`;
  const seen = field("Seen", detailOf(check) ?? "", 6);
  if (check.status === "pass") return ["", heading, ...seen];
  return [
    "",
    heading,
    ...field("Rule", `${check.title} (${check.level}, ${check.section})`, 3),
    ...seen,
    ...(breaksClients(check) ? field("Cost", BREAKS_CLIENTS, 1) : []),
    ...excerpts(check.frames, check.detail ?? "", WIRE_EXCERPT)
      .slice(-2)
      .flatMap((frame, index) =>
        field(index === 0 ? "Wire" : "", frameLine({ ...frame, body: frame.body.replace(/\s*\n\s*/g, " ") }), 4),
      ),
    ...field("Fix", check.fix, 3),
  ];
}

const idOf = ({ id }: { id: string }): string => id;

/** A dead target gives every check the same reason, which is told once. */
function reasons(checks: JudgedCheck[], mark: string): string[] {
  const having = checks.filter((check) => markOf(check) === mark);
  return groupBy(having, ({ detail }) => detail ?? "").flatMap((same) => [
    "",
    `${mark} ${firstFew(same.map(idOf), 1)}`,
    ...field("Why", same[0]?.detail ?? "", 6),
  ]);
}

function verdictLine({ verdict, counts, checks }: Conformance): string {
  const blocked = counts.blockedMusts ? `, of which the target kept ${counts.blockedMusts} from being tried` : "";
  const skipped = `${plural(counts.skippedMusts, "must")} skipped${blocked}`;
  const failing = checks.filter((check) => outcomeOf(check) === "fail").length;
  const failed = `${plural(failing, "check")} ${failing === 1 ? "fails" : "fail"} the run`;
  if (verdict === "pass") return `PASS, with ${skipped}.`;
  if (verdict === "fail") return `FAIL: ${failed}; ${skipped}.`;
  const unassessed = counts.assessed === 0 ? "nothing was assessed" : "some rules could not be assessed";
  const why = checks.some(({ notWorking }) => notWorking) ? "the target does not work" : unassessed;
  return `UNDECIDED: ${why}; ${failing > 0 ? `${failed}; ` : ""}${skipped}.`;
}

export function renderConformance(result: Conformance): string[] {
  const { protocol, role, target, counts, checks } = result;
  const expected = counts.expectedFailures > 0 ? ` (${counts.expectedFailures} expected)` : "";
  const failures = (outcome: string): string[] =>
    checks
      .filter((check) => outcomeOf(check) === outcome)
      .sort(byUrgency)
      .flatMap(failure);
  return [
    `${protocol} ${role}${target && ` at ${target}`}`,
    "",
    ...table(checks.map((check) => [markOf(check), check.level, check.id])),
    ...reasons(checks, MARKS.skip),
    ...failures("fail"),
    ...failures("warning"),
    ...reasons(checks, "BLOCKED"),
    ...reasons(checks, MARKS.error),
    "",
    `${counts.attempted} attempted, ${counts.assessed} assessed: ${counts.passed} passed, ${counts.failed} failed${expected}, ${counts.skipped} skipped, ${counts.errored} errored.`,
    verdictLine(result),
  ];
}
