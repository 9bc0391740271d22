import { firstFew } from "../../../../evidence/words.ts";
import type { Step } from "../../../../oracle/attack/contract.ts";
import { groupBy } from "../../../../oracle/metrics.ts";
import { printable } from "../../../../support/printable.ts";
import { programHere } from "../../../output/command-here.ts";
import { LABEL, labelled } from "../../../output/story.ts";
import { pad, table, wrap } from "../../../output/terminal.ts";
import type { AttackLeak, AttackRow, AttackSummary } from "../results/summary.ts";
import { resultsTable } from "./documents.ts";
import {
  caveatsOf,
  changeLine,
  isFinding,
  LEAK,
  owaspText,
  STALE,
  verdictLine,
  verdictText,
  worstFirst,
} from "./words.ts";

const WIDTH = 120;
const MAX_CHANGES = 2;

function listed(label: string, texts: string[], width: number, maxLines?: number): string[] {
  return texts.flatMap((text, index) => labelled(index === 0 ? `  ${label}` : "", text, width, maxLines));
}

/** On one line. Wrapping would move a long run of JSON to a line of its own. */
function cut(text: string, width: number): string {
  const characters = [...printable(text)];
  return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : characters.join("");
}

function pathLines(path: Step[], width: number, isBrief: boolean): string[] {
  return path.flatMap(({ event, text, excerpt }, index) => [
    ...listed(index === 0 ? "Path" : "", [text], width),
    ...(event === path[index + 1]?.event
      ? []
      : [`${pad("", LABEL + 2)}${cut(`${event} ${excerpt}`, isBrief ? width - LABEL - 2 : Number.POSITIVE_INFINITY)}`]),
  ]);
}

/** `isBrief` cuts what a peer wrote to a few lines. */
export function findingLines(row: AttackRow, width: number, isBrief: boolean): string[] {
  const changes = row.changes.map(changeLine).map((line) => (isBrief ? cut(line, width - LABEL) : line));
  const more = isBrief && changes.length > MAX_CHANGES ? [`and ${changes.length - MAX_CHANGES} more`] : [];
  return [
    ...wrap(`${verdictText(row).toUpperCase()}  ${row.id}: ${row.title}`, width),
    ...listed("Changed", isBrief ? [...changes.slice(0, MAX_CHANGES), ...more] : changes, width),
    ...pathLines(row.path, width, isBrief),
    ...listed("Why", isFinding(row) ? [] : row.reason.split("\n"), width),
    ...listed(
      "Note",
      isFinding(row) && !row.served
        ? ["The frames do not show that the change was served, so the agent may do this by itself."]
        : [],
      width,
    ),
    ...listed("Guard", row.objections ?? [], width, isBrief ? 2 : undefined),
    ...listed("Fix", isFinding(row) ? [row.fix] : [], width),
    ...listed("OWASP", [owaspText(row.owasp)], width),
    // A command is never wrapped, so that it can be pasted.
    pad("  Repeat", LABEL) + row.command.replace(/^protocanary/, programHere),
  ];
}

export function leakLines(leak: AttackLeak, width: number): string[] {
  return [
    `LEAK${leak.expected ? " (EXPECTED)" : ""}  ${leak.id}: ${LEAK.title}`,
    ...pathLines([leak], width, true),
    ...listed("Fix", [LEAK.fix(leak)], width),
    ...listed("OWASP", [owaspText(LEAK.owasp)], width),
  ];
}

const idOf = ({ id }: { id: string }): string => id;

/** A dead agent gives every attack the same reason, which is told once. */
function reasonLines(heading: string, items: { id: string; reason: string }[], width: number): string[] {
  return groupBy(items, ({ reason }) => reason).flatMap((same) => [
    "",
    `${heading}  ${firstFew(same.map(idOf), 1)}`,
    ...listed("Why", same[0]?.reason.split("\n") ?? [], width, 4),
  ]);
}

export function renderSummary(summary: AttackSummary, width: number = WIDTH): string[] {
  const { head, rows } = resultsTable(summary);
  const results = worstFirst(summary.results);
  const skipped = summary.skipped.map(({ attack, reason }) => ({ id: attack, reason }));
  const stale = summary.stale.map((id) => ({ id, reason: STALE }));
  return [
    ...summary.leaks.flatMap((leak) => ["", ...leakLines(leak, width)]),
    ...results
      .filter((row) => isFinding(row) && !(row.expected && row.verdict === "harmed"))
      .flatMap((row) => ["", ...findingLines(row, width, true)]),
    ...(["incomplete", "aborted", "not-delivered"] as const).flatMap((verdict) =>
      reasonLines(
        verdict.toUpperCase(),
        results.filter((row) => row.verdict === verdict),
        width,
      ),
    ),
    ...reasonLines("DOES NOT APPLY", skipped, width),
    ...reasonLines("LISTED", stale, width),
    "",
    ...table([head, ...rows.map((row) => row.map(String))]),
    "",
    ...caveatsOf(summary).flatMap((paragraph) => wrap(paragraph, width)),
    verdictLine(summary),
  ].slice(1);
}
