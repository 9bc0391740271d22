import type { VNode } from "preact";
import { Card, Table } from "../../../output/page/parts.tsx";
import { href } from "../../../output/page/route.ts";
import type { LinkedTable } from "../links.ts";

/** Each table on a card, with its figures as links to the tasks that they count. */
export function Figures({ tables }: { tables: LinkedTable[] }): VNode {
  return (
    <>
      {tables
        .filter(({ rows }) => rows.length > 0)
        .map(({ title, note, head, rows, links, labels }) => {
          const columns = head.map((name, column) => ({
            title: name,
            numeric: column >= labels,
            cell(row: number) {
              const [text, query] = [String(rows[row]?.[column]), links[row]?.[column]];
              return query ? <a href={href("tasks", query)}>{text}</a> : text;
            },
          }));
          return (
            <Card key={title} title={title} note={note}>
              <Table label={title} columns={columns} rows={[...rows.keys()]} />
            </Card>
          );
        })}
    </>
  );
}

export const PAPER_NOTE =
  "The tables are numbered as in TrustFork. The scenarios are not that paper's, so its figures do not compare.";
