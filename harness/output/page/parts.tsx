import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { TextTable } from "../table.ts";
import { amend } from "./route.ts";
import { visible } from "./text.ts";
import { overflows, reachIfScrolling, useWidth } from "./width.ts";

type Children = { children?: ComponentChildren };
type Heading = { title: string; note?: ComponentChildren; controls?: ComponentChildren };

export function PageHead({ title, note, controls }: Heading): VNode {
  return (
    <header class="head page-head">
      <div>
        <h1>{title}</h1>
        {note && <p class="note">{note}</p>}
      </div>
      <div class="controls">{controls}</div>
    </header>
  );
}

export function Card({ title, note, controls, children }: Heading & Children): VNode {
  return (
    <section class="card">
      <header class="head">
        <div>
          <h2>{title}</h2>
          {note && <p class="note">{note}</p>}
        </div>
        <div class="controls">{controls}</div>
      </header>
      {children}
    </section>
  );
}

export function Stat(props: { name: string; value: string; detail: string; note?: string; href?: string }): VNode {
  const Tag = props.href ? "a" : "div";
  return (
    <Tag class="card stat" href={props.href} data-stat={props.name}>
      <span class="stat-name">{props.name}</span>
      <strong>{props.value}</strong>
      <span class="stat-detail">{props.detail}</span>
      <span class="note">{props.note}</span>
    </Tag>
  );
}

const SIGNS = { bad: "✕", warn: "▲", good: "✓", unknown: "?", plain: "–" };
export type Tone = keyof typeof SIGNS;

/** A sign and a word go with the colour. */
export function Badge({ tone, children }: { tone: Tone } & Children): VNode {
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{SIGNS[tone]}</span>
      {children}
    </span>
  );
}

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  numeric?: boolean;
}

/** On a phone, a table that does not fit with its words whole becomes a list of rows, each cell under its title. */
export function Table<Row>({ label, columns, rows }: { label: string; columns: Column<Row>[]; rows: Row[] }): VNode {
  const classOf = ({ numeric }: Column<Row>): string | undefined => (numeric ? "numeric" : undefined);
  const isWordy = columns.filter(({ numeric }) => !numeric).length > 3;
  const holder = useRef<HTMLDivElement>(null);
  useWidth(holder, (element) => {
    // Its height is held while it is measured, or the page would jump.
    element.style.minHeight = `${element.offsetHeight}px`;
    element.classList.remove("stacked");
    if (matchMedia("(max-width: 700px)").matches && (isWordy || overflows(element))) element.classList.add("stacked");
    element.style.minHeight = "";
    reachIfScrolling(element);
  });
  return (
    <div class="scroll" ref={holder}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" class={classOf(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {columns.map((column) => (
                <td key={column.title} class={classOf(column)} data-title={column.title}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The tables of a text document, each on a card. */
export function TextTables({ tables }: { tables: TextTable[] }): VNode {
  return (
    <>
      {tables.map(({ title: heading, note, head, rows, labels }) => (
        <Card key={heading} title={heading} note={note}>
          <Table
            label={heading}
            rows={rows}
            columns={head.map((name, place) => ({
              title: name,
              numeric: place >= labels,
              cell: (row: unknown[]) => visible(String(row[place])),
            }))}
          />
        </Card>
      ))}
    </>
  );
}

type Choice = { label: string; name: string; value?: string; choices: [value: string, title: string][] };

/** It keeps its value in the URL, under `name`. */
export function Select({ label, name, value = "", choices }: Choice): VNode {
  const all = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  return (
    <label class="field">
      <span>{label}</span>
      <select
        name={name}
        value={value}
        onChange={(event) => amend({ [name]: event.currentTarget.value, page: undefined })}
      >
        {all.map(([choice, title]) => (
          <option key={choice} value={choice}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch({ label, name, value, choices }: Choice): VNode {
  return (
    <fieldset class="switch" aria-label={label}>
      {choices.map(([choice, title]) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => amend({ [name]: choice })}>
          {title}
        </button>
      ))}
    </fieldset>
  );
}

export function Copy({ text, children }: { text(): string } & Children): VNode {
  const [said, say] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      say("Copied");
    } catch {
      say("The browser refused");
    }
    setTimeout(() => say(""), 2000);
  };
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {said || children}
    </button>
  );
}

export function Facts({ items }: { items: [name: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {items
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
