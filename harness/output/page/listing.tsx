// A long list of any suite: search, filters, order and pages, all of them in the address.
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { Select } from "./parts.tsx";
import { amend, type Query } from "./route.ts";

const PAGE_SIZE = 50;

export interface Filter<Row> {
  /** Its name in the address. */
  name: string;
  label: string;
  choices: [value: string, title: string][];
  keeps(row: Row, value: string): boolean;
  /** Only a link sets it, so its menu shows only while it is set. */
  linked?: boolean;
}

export interface Order<Row> {
  name: string;
  title: string;
  compare(a: Row, b: Row): number;
}

export interface ListSpec<Row> {
  /** What its rows are called, such as `pairs`. */
  noun: string;
  search: { hint: string; text(row: Row): string };
  filters: Filter<Row>[];
  /** The first is the default. */
  orders?: Order<Row>[];
}

/** A filter on one field, which offers the values that the rows have. */
export function fieldFilter<Row>(
  rows: Row[],
  name: string,
  label: string,
  field: (row: Row) => string,
  titleOf: (value: string) => string = (value) => value,
): Filter<Row> {
  const choices = [...new Set(rows.map(field))].filter(Boolean).map((one): [string, string] => [one, titleOf(one)]);
  return { name, label, choices, keeps: (row, value) => field(row) === value, linked: choices.length < 2 };
}

/** The rows that an address asks for, in its order. Every word of a search must occur. */
export function listed<Row>(rows: Row[], { search, filters, orders }: ListSpec<Row>, query: Query): Row[] {
  const words = (query.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const set = filters.filter(({ name }) => query[name]);
  const found = rows.filter((row) => {
    if (!set.every(({ name, keeps }) => keeps(row, query[name] ?? ""))) return false;
    const text = words.length > 0 ? search.text(row).toLowerCase() : "";
    return words.every((word) => text.includes(word));
  });
  const order = orders?.find(({ name }) => name === query.order) ?? orders?.[0];
  return order ? found.sort(order.compare) : found;
}

function Controls<Row>({ spec: { search, filters, orders }, query }: { spec: ListSpec<Row>; query: Query }): VNode {
  return (
    <search class="card filters">
      <label class="field search">
        <span>Search</span>
        <input
          type="search"
          placeholder={search.hint}
          value={query.q ?? ""}
          onInput={(event) => amend({ q: event.currentTarget.value, page: undefined })}
        />
      </label>
      {filters
        .filter(({ name, linked }) => !linked || query[name])
        .map(({ name, label, choices }) => (
          <Select key={name} label={label} name={name} value={query[name]} choices={[["", "All"], ...choices]} />
        ))}
      {orders && (
        <Select
          label="Order"
          name="order"
          value={query.order}
          choices={orders.map(({ name, title }, place) => [place === 0 ? "" : name, title])}
        />
      )}
    </search>
  );
}

export function Listing<Row>(props: {
  rows: Row[];
  spec: ListSpec<Row>;
  query: Query;
  pageSize?: number;
  /** Buttons that act on every matching row, such as an export. */
  actions?(found: Row[]): ComponentChildren;
  /** Draws the rows of one page. */
  children(rows: Row[]): ComponentChildren;
}): VNode {
  const { rows, spec, query, pageSize = PAGE_SIZE } = props;
  const top = useRef<HTMLElement>(null);
  const found = listed(rows, spec, query);
  const pages = Math.max(1, Math.ceil(found.length / pageSize));
  const page = Math.min(pages, Math.max(1, Number.parseInt(query.page ?? "", 10) || 1));
  const set = ["q", ...spec.filters.map(({ name }) => name)].filter((name) => query[name]);
  const clear = (): void => amend(Object.fromEntries([...set, "page"].map((name) => [name, undefined])));
  const turn = (by: number) => (): void => {
    amend({ page: String(page + by) });
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  };
  return (
    <>
      <Controls spec={spec} query={query} />
      <section class="card listing" ref={top} tabIndex={-1} aria-label={`The list of ${spec.noun}`}>
        <header class="head">
          <output class="note">
            {found.length} of {rows.length} {spec.noun} match.
          </output>
          <div class="controls">
            {set.length > 0 && (
              <button type="button" onClick={clear}>
                Clear the filters
              </button>
            )}
            {props.actions?.(found)}
          </div>
        </header>
        {found.length > 0 ? (
          props.children(found.slice((page - 1) * pageSize, page * pageSize))
        ) : (
          <p class="empty">No {spec.noun} match these filters.</p>
        )}
        {pages > 1 && (
          <nav class="pager" aria-label="Pages">
            <button type="button" disabled={page === 1} onClick={turn(-1)}>
              ← Previous
            </button>
            <span class="note">
              Page {page} of {pages}
            </span>
            <button type="button" disabled={page === pages} onClick={turn(1)}>
              Next →
            </button>
          </nav>
        )}
      </section>
    </>
  );
}
