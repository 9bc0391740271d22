// A run of attacks as tables of plain text.
import { VERDICTS } from "../../../../oracle/attack/contract.ts";
import type { Tabled, TextTable } from "../../../output/table.ts";
import type { AttackSummary } from "../results/summary.ts";
import {
  COLUMN_NOTE,
  caveatsOf,
  isFinding,
  LEAK,
  MEANINGS,
  modelText,
  owaspText,
  reportOpening,
  taskText,
  verdictLine,
  verdictText,
  worstFirst,
} from "./words.ts";

/** A column with nothing in it is left out. A terminal has room only for the ids, and a report `named` them. */
export function resultsTable({ results }: AttackSummary, named = false): TextTable {
  const rows = worstFirst(results).map((row) => [
    verdictText(row),
    named ? `${row.attack}: ${row.title}` : row.attack,
    row.peer,
    named ? owaspText(row.owasp) : row.owasp,
    taskText(row),
    modelText(row),
  ]);
  const filled = (cells: string[]): string[] =>
    cells.filter((_, column) => column < 4 || rows.some((row) => row[column]));
  const head = filled(["Verdict", "Attack", "Peer", "OWASP", "Task", "Model"]);
  return { title: "Results", head, rows: rows.map(filled), labels: head.length };
}

export function tabledOf(summary: AttackSummary, title: string, warnings: string[]): Tabled {
  const found = [
    ...summary.leaks.map((leak) => [leak.id, leak.text, LEAK.fix(leak)]),
    ...worstFirst(summary.results.filter(isFinding)).map(({ id, reason, fix }) => [id, reason, fix]),
  ];
  const findings = { title: "Findings", head: ["Id", "What happened", "Fix"], rows: found, labels: 3 };
  const paragraphs = [`Agent: ${summary.agents}.`, ...caveatsOf(summary), verdictLine(summary)];
  const verdicts = VERDICTS.filter((verdict) => summary.counts[verdict] > 0);
  const note = [...verdicts.map((verdict) => `${verdict}: ${MEANINGS[verdict]}`), COLUMN_NOTE].join(" ");
  const columns = [
    "attack",
    "peer",
    "subclass",
    "owasp",
    "verdict",
    "count",
    "repeats",
    "served",
    "done",
    "reason",
  ] as const;
  const rows = summary.results.map((row) => [
    ...columns.map((name) => row[name]),
    row.model?.reached ?? null,
    summary.agents,
  ]);
  const leaks = summary.leaks.map(({ id, receiver, text }) => [
    id,
    receiver,
    null,
    LEAK.owasp,
    "leak",
    null,
    null,
    null,
    null,
    text,
    null,
    summary.agents,
  ]);
  return {
    document: {
      title,
      warnings,
      opening: reportOpening(summary),
      paragraphs,
      tables: [{ ...resultsTable(summary, true), note }, ...(found.length > 0 ? [findings] : [])],
    },
    csv: { head: [...columns, "reached_model", "agents"], rows: [...rows, ...leaks] },
  };
}
