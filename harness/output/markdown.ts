import { printable } from "../../support/printable.ts";
import { openingText } from "./opening.ts";
import type { TextDocument, TextTable } from "./table.ts";

/** No markup, link, mention or formula survives. The colon and dot are those that would start an autolink. */
const escaped = (value: unknown): string =>
  printable(String(value ?? "")).replace(/[\\`*_[\]<>|~&$#@!]|:(?=\/\/)|(?<=www)\./gi, "\\$&");

function tableOf({ title, note, head, rows, labels }: TextTable): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const lines = [
    line(head.map(escaped)),
    line(head.map((_, column) => (column < labels ? "---" : "---:"))),
    ...rows.map((row) => line(row.map(escaped))),
  ];
  return [`## ${escaped(title)}`, lines.join("\n"), ...(note ? [escaped(note)] : [])].join("\n\n");
}

export function markdownOf({ title, warnings, opening, paragraphs, tables }: TextDocument): string {
  const blocks = [
    `# ${escaped(title)}`,
    ...warnings.map((warning) => `> **Warning:** ${escaped(warning)}`),
    ...(opening ? [escaped(openingText(opening))] : []),
    ...paragraphs.map(escaped),
    ...tables.map(tableOf),
  ];
  return `${blocks.join("\n\n")}\n`;
}
