import { printable } from "../../support/printable.ts";
import type { TextTable } from "./table.ts";

export const PREAMBLE = "% Needs \\usepackage{booktabs}. With graphicx too, a wide table is shrunk to the line.";

/** It opens a group, which the table's last line closes. */
const SHRUNK = [
  "\\smallskip\\setlength{\\tabcolsep}{4pt}\\providecommand{\\resizebox}[3]{#3}",
  "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{\\ignorespaces",
];

const WORDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "−": "$-$",
  "≤": "$\\leq$",
  "≥": "$\\geq$",
  // At the start of a row, these would be read as arguments of the line break before it.
  "[": "{[}",
  "*": "{*}",
};

/** What pdflatex cannot set in its default fonts. */
const FOREIGN = /(?:[^ -~\u00a1-\u00ff–—‘’“”…•€←→]|[«»ÐðÞþ])+/gu;

/** XeLaTeX and LuaLaTeX get the letters, and pdflatex, which would stop at them, their code points. */
function foreign(letters: string): string {
  const points = [...letters].map((one) => `(U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`);
  return `\\ifdefined\\Umathchar{}${letters}\\else{}${points.join("")}\\fi{}`;
}

export const tex = (value: unknown): string =>
  printable(String(value ?? ""))
    .replace(/[\\~^<>|[*{}$&#_%−≤≥]/g, (sign) => WORDS[sign] ?? `\\${sign}`)
    // Two hyphens, as in a flag, would be set as one dash.
    .replace(/-(?=-)/g, "-{}")
    .replace(FOREIGN, foreign);

/** LaTeX first sets a caption on one line, and stops if that is longer than some 3,000 letters. */
const MAX_CAPTION = 1500;

export const texRow = (cells: unknown[]): string => `${cells.map(tex).join(" & ")} \\\\`;

/** `head` and `body` are LaTeX already. */
export function texTable(parts: { caption: string; columns: string; head: string[]; body: string[] }): string {
  const { caption, columns, head, body } = parts;
  const tabular = [`\\begin{tabular}{${columns}}`, "\\toprule", ...head, "\\midrule", ...body, "\\bottomrule"];
  const end = caption.length > MAX_CAPTION ? caption.lastIndexOf(". ", MAX_CAPTION) + 1 || MAX_CAPTION : undefined;
  const rest = end === undefined ? [] : [`\\par\\smallskip\\raggedright{}${tex(caption.slice(end))}`];
  const opening = ["\\begin{table}[t]", "\\centering", "\\small", `\\caption{${tex(caption.slice(0, end))}}`];
  return [...opening, ...SHRUNK, ...tabular, "\\end{tabular}}", ...rest, "\\end{table}"].join("\n");
}

/** So many rows fit a page under a long caption. */
const MAX_ROWS = 24;

/** A longer table is continued in another, since a float cannot break across pages. */
export function latexOf({ title, note, head, rows, labels }: TextTable, remarks: string[]): string {
  const columns = head.map((_, column) => (column < labels ? "l" : "r")).join("");
  // LaTeX numbers a table itself, so the number that it has in a paper goes behind the title.
  const heading = title.replace(/^((?:Table|Figure) \d+): (.*)/s, "$2 (the paper's $1)");
  const count = Math.max(1, Math.ceil(rows.length / MAX_ROWS));
  const size = Math.ceil(rows.length / count);
  const parts = Array.from({ length: count }, (_, part) => {
    const caption = [`${heading}${part > 0 ? ", continued" : ""}.`, ...remarks, note ?? []].flat().join(" ");
    const body = rows.slice(part * size, (part + 1) * size).map(texRow);
    return texTable({ caption, columns, head: [texRow(head)], body });
  });
  return `${[PREAMBLE, ...parts].join("\n")}\n`;
}
