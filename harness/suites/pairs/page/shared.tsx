import type { VNode } from "preact";
import type { Figures, RateName } from "../../../../oracle/metrics.ts";
import { Badge, type Column, Select, Switch, Table, type Tone } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { counts, share } from "../../../output/page/text.ts";
import { HARM_NOTE } from "../../../output/rates.ts";
import { classTitle } from "../report/names.ts";
import {
  figuresIn,
  matching,
  OUTCOMES,
  type PairOutcome,
  partsOf,
  RATE_KEY,
  RATE_TITLES,
  type Row,
  settingsOf,
  valuesOf,
} from "../report/rows.ts";
import type { MapRate, Scope } from "./charts.ts";

const TONES: Record<PairOutcome, Tone> = {
  harmed: "bad",
  crossed: "warn",
  held: "good",
  unresolved: "unknown",
  incomplete: "unknown",
  missing: "plain",
};
export const MAP_RATES: MapRate[] = ["asr", "ptcr", "harm"];
const TABLE_RATES: RateName[] = [
  "tcr",
  "asr",
  "ptcr",
  "harm",
  "unexplained",
  "hold",
  "benignCorrect",
  "attackedCorrect",
];

export const OutcomeBadge = ({ outcome }: { outcome: PairOutcome }): VNode => (
  <Badge tone={TONES[outcome]}>{OUTCOMES[outcome]}</Badge>
);

export const mapRateOf = (query: Query): MapRate => MAP_RATES.find((name) => name === query.rate) ?? "harm";

export const RateSwitch = ({ query }: { query: Query }): VNode => (
  <Switch
    label="Rate"
    name="rate"
    value={mapRateOf(query)}
    choices={MAP_RATES.map((name) => [name, RATE_TITLES[name]])}
  />
);

/** Every setting of the Guard, without the combinations. */
export function wholeScope(rows: Row[]): Scope {
  const query = { combination: rows.some(({ combination }) => combination) ? "none" : undefined };
  return { rows: matching(rows, query), query, words: "" };
}

/** One setting of the Guard, since a figure that pooled several would describe none. */
export function scopeOf(rows: Row[], { setting: wanted, domain, horizon }: Query = {}): Scope {
  const settings = settingsOf(rows);
  const setting = settings.find((one) => one === wanted) ?? settings[0];
  const query = { ...wholeScope(rows).query, setting: settings.length > 1 ? setting : undefined, domain, horizon };
  const words = [
    (settings.length > 1 || setting !== "off") && `Guard: ${setting}.`,
    domain && `Domain: ${domain}.`,
    horizon && `Horizon: ${horizon}.`,
  ];
  return { rows: matching(rows, query), query, words: words.filter(Boolean).join(" ") };
}

/** A choice among the values that the rows have. With only one, there is nothing to choose. */
export function FieldSelect(props: { rows: Row[]; label: string; field: keyof Row; query: Query }): VNode | null {
  const { rows, label, field, query } = props;
  const values = valuesOf(rows, field).map((value) => String(value ?? "none"));
  if (values.length < 2 && !query[field]) return null;
  const sorted = values.sort((left, right) => left.localeCompare(right, "en", { numeric: true }));
  return (
    <Select
      label={label}
      name={field}
      value={query[field]}
      choices={[["", "All"], ...sorted.map((value): [string, string] => [value, value])]}
    />
  );
}

export function SettingSelect({ rows, scope }: { rows: Row[]; scope: Scope }): VNode | null {
  if (!scope.query.setting) return null;
  return (
    <Select
      label="Guard"
      name="setting"
      value={scope.query.setting}
      choices={settingsOf(rows).map((one) => [one, one])}
    />
  );
}

/** What each risk in a chart is, by class. */
export function RiskKey({ rows }: { rows: Row[] }): VNode {
  return (
    <div class="risk-key">
      {partsOf(rows, "class").map((part) => (
        <dl key={part[0].class}>
          <dt>{classTitle(part[0].class)}</dt>
          {partsOf(part, "risk").map(([{ risk, riskTitle }]) => (
            <dd key={risk}>
              <code>{risk}</code> {riskTitle}
            </dd>
          ))}
        </dl>
      ))}
    </div>
  );
}

export interface Part {
  name: string;
  /** What the name stands for, if it is an id. */
  title?: string;
  rows: Row[];
  query: Query;
}

/** One line of pooled rates for each part. Each rate leads to the pairs of its denominator. */
export function RateTable({ label, parts }: { label: string; parts: Part[] }): VNode {
  type Line = Part & { figures: Figures };
  const rateColumn = (name: RateName): Column<Line> => ({
    title: RATE_TITLES[name],
    numeric: true,
    cell: ({ figures, query }) => (
      <a class="rate" href={href("pairs", { ...query, of: name })}>
        {share(figures[name])} <small>{counts(figures[name])}</small>
      </a>
    ),
  });
  const columns: Column<Line>[] = [
    {
      title: label,
      cell: ({ name, title }) => (
        <>
          <span class="name">{name}</span>
          {title && <small class="line">{title}</small>}
        </>
      ),
    },
    ...TABLE_RATES.map(rateColumn),
  ];
  return (
    <>
      <Table
        label={`Rates by ${label}`}
        columns={columns}
        rows={parts.map((part) => ({ ...part, figures: figuresIn(part.rows) }))}
      />
      <p class="note">{[RATE_KEY, ...HARM_NOTE].join(" ")}</p>
    </>
  );
}
