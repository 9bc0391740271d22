// A conformance result in words and tables, for the page and the exports.
import { plural } from "../../evidence/words.ts";
import { groupBy } from "../../oracle/metrics.ts";
import { type Conformance, detailOf, type JudgedCheck, outcomeOf, reasonsOf } from "./conformance.ts";
import { type Link, type Opening, openingText, type Sentence } from "./opening.ts";
import type { Tabled, TextTable } from "./table.ts";
import { byUrgency } from "./urgency.ts";

export const LEVELS: Record<JudgedCheck["level"], string> = {
  must: "required by the specification",
  should: "advised by the specification",
  hardening: "a precaution beyond the specification",
};
export const STATUSES = { fail: "Failed", error: "Errored", skip: "Skipped", pass: "Passed" } as const;
const ORDER = Object.keys(STATUSES) as JudgedCheck["status"][];

export const statusOf = ({ status, blocked }: JudgedCheck): string =>
  status === "skip" && blocked ? "Blocked" : STATUSES[status];

export const levelOf = ({ level, required, expected }: JudgedCheck): string =>
  [level, required && "required", expected && "listed as failing"].filter(Boolean).join(", ");

/** What fails the run comes first, even if it is a pass that was not expected. */
const rankOf = (check: JudgedCheck): number => (outcomeOf(check) === "fail" ? -1 : ORDER.indexOf(check.status));

export const worstFirst = (checks: JudgedCheck[]): JudgedCheck[] =>
  checks.toSorted((left, right) => rankOf(left) - rankOf(right) || byUrgency(left, right));

/** Checks that ended in the same way for the same reason go together. One with no reason stands alone. */
export const byReason = (checks: JudgedCheck[]): JudgedCheck[][] =>
  groupBy(checks, (check) => `${statusOf(check)} ${outcomeOf(check)} ${detailOf(check) || check.id}`).sort(
    ([left], [right]) => checks.indexOf(left as JudgedCheck) - checks.indexOf(right as JudgedCheck),
  );

export const titleOf = ({ protocol, role }: Conformance): string =>
  `Conformance of the ${protocol.toUpperCase()} ${role}`;

const link = (text: string, query: Link["query"]): Link => ({ text, page: "conformance", query });

function subjectOf({ protocol, role, target }: Conformance): string {
  const subject = `the ${protocol.toUpperCase()} ${role}`;
  const isFile = target !== "" && !/^\w+:\/\//.test(target);
  return isFile ? `the file ${target} for ${subject}` : `${subject}${target && ` at ${target}`}`;
}

function ranSentence(result: Conformance): string {
  const { version, started, checks } = result;
  const when = typeof started === "string" ? ` on ${started.slice(0, 16).replace("T", " at ")} UTC` : "";
  return `${["protocanary", version].join(" ").trim()} ran ${plural(checks.length, "check")} on ${subjectOf(result)}${when}.`;
}

function resultSentence({ verdict, checks }: Conformance): Sentence {
  const parts = (["pass", "fail", "error", "skip"] as const).flatMap((status) => {
    const count = checks.filter((check) => check.status === status).length;
    const verb = status === "skip" ? `${count === 1 ? "was" : "were"} skipped` : STATUSES[status].toLowerCase();
    return count > 0 ? link(`${count} ${verb}`, { status }) : [];
  });
  const stale = checks.filter(({ status, expected }) => status === "pass" && expected).length;
  const why = verdict === "fail" && stale > 0 ? ` (${plural(stale, "check")} passed although listed as failing)` : "";
  const joint = (place: number): string => (place === 0 ? ": " : place === parts.length - 1 ? " and " : ", ");
  return [`The verdict is ${verdict}${why}`, ...parts.flatMap((part, place) => [joint(place), part]), "."];
}

function worstSentences({ verdict, checks }: Conformance): Opening {
  const failed = worstFirst(checks).filter(({ status }) => status === "fail");
  const [worst] = failed;
  if (!worst) return [];
  const lead = failed.length === 1 ? "The rule that it broke is " : "The most urgent rule that it broke is ";
  const level = ` (${worst.level}: ${LEVELS[worst.level]}).`;
  const excuse = "No failure counts against the verdict, since each is a warning or is listed as expected.";
  return [[lead, link(`"${worst.title}"`, { check: worst.id }), level], ...(verdict === "pass" ? [excuse] : [])];
}

function unknownSentences({ checks }: Conformance): Opening {
  const open = checks.filter(({ level, status }) => level === "must" && (status === "skip" || status === "error"));
  if (open.length === 0) return [];
  const musts = link(plural(open.length, "mandatory rule"), { level: "must", status: "unassessed" });
  return [["Nothing is known of ", musts, " that could not be assessed."]];
}

export const findingsOf = (result: Conformance): Opening => [
  resultSentence(result),
  ...worstSentences(result),
  ...unknownSentences(result),
];

export const openingOf = (result: Conformance): Opening => [ranSentence(result), ...findingsOf(result)];

function countsTable({ checks }: Conformance): TextTable {
  return {
    title: "Checks by level",
    head: ["Level", ...Object.values(STATUSES)],
    rows: Object.entries(LEVELS).map(([level, meaning]) => [
      `${level} (${meaning})`,
      ...ORDER.map((status) => checks.filter((check) => check.level === level && check.status === status).length),
    ]),
    labels: 1,
  };
}

function checkTables({ checks }: Conformance): TextTable[] {
  const having = (...statuses: string[]) => worstFirst(checks).filter(({ status }) => statuses.includes(status));
  const tables = [
    {
      title: "Failed",
      head: ["Check", "Rule", "Level", "Seen", "Fix"],
      rows: having("fail").map((one) => [
        one.id,
        `${one.title} (${one.section})`,
        levelOf(one),
        detailOf(one) ?? "",
        one.fix,
      ]),
    },
    {
      title: "Not assessed",
      head: ["Status", "Reason", "Checks"],
      rows: byReason(having("error", "skip")).map((same) => [
        statusOf(same[0] as JudgedCheck),
        detailOf(same[0] as JudgedCheck) ?? "",
        same.map((one) => `${one.title} (${one.id}, ${levelOf(one)})`).join("; "),
      ]),
    },
    {
      title: "Passed",
      head: ["Check", "Rule", "Level"],
      rows: having("pass").map((one) => [one.id, one.title, levelOf(one)]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0).map((table) => ({ ...table, labels: table.head.length }));
}

/** An export hides the target's address where it follows "at". What was seen may name its host anywhere. */
function withoutHost(result: Conformance): Conformance {
  const host = /^\w+:\/\/([^/?#]+)/.exec(result.target)?.[1];
  if (!host) return result;
  const checks = result.checks.map((one) => ({ ...one, detail: one.detail?.replaceAll(host, "private-server") }));
  return { ...result, checks };
}

/** The first table holds the counts, and the CSV has one line for each check. */
export function conformanceTables(stored: Conformance, showAddresses = false): Tabled {
  const result = showAddresses ? stored : withoutHost(stored);
  const ofRun = ["verdict", "started", "version"] as const;
  const ofCheck = ["id", "title", "level", "section", "status", "required", "expected", "fix"] as const;
  return {
    document: {
      title: titleOf(result),
      warnings: [],
      paragraphs: [openingText(openingOf(result)), ...reasonsOf(result)],
      tables: [countsTable(result), ...checkTables(result)],
    },
    csv: {
      head: [...ofCheck, "outcome", "detail", "subject", ...ofRun],
      rows: result.checks.map((check) => [
        ...ofCheck.map((field) => check[field] ?? null),
        outcomeOf(check),
        detailOf(check) ?? null,
        subjectOf(result),
        ...ofRun.map((field) => result[field] ?? null),
      ]),
    },
  };
}
