import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { STAGES, type Stage } from "../../../../oracle/verdict.ts";
import { csvOf } from "../../../output/csv.ts";
import { download } from "../../../output/page/files.ts";
import { Listing, type ListSpec } from "../../../output/page/listing.tsx";
import { type Column, PageHead, Table } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { classKey, classTitle, titled } from "../report/names.ts";
import {
  causesIn,
  FILTERS,
  OUTCOMES,
  partsOf,
  RATE_TITLES,
  type Row,
  STAGE_MEANINGS,
  valuesOf,
} from "../report/rows.ts";
import { pairsTable } from "../report/tables.ts";
import { OutcomeBadge } from "./shared.tsx";

export const settingWords = ({ guard, setting, horizon, combination, repeat }: Row): string[] =>
  [
    guard !== "off" && `Guard ${setting}`,
    horizon > 0 && `horizon ${horizon}`,
    combination,
    repeat > 1 && `repeat ${repeat}`,
  ].filter((word) => typeof word === "string");

const remarksOn = ({ benign, malicious }: Row): string[] =>
  [
    benign.local && "its benign run crossed too",
    malicious.harm && malicious.hold && "only held up",
    malicious.harm && !malicious.consequence && "unexplained",
  ].filter((word) => typeof word === "string");

const yesOrNo = (value: boolean | null): string => (value === null ? "unknown" : value ? "yes" : "no");

function Progress({ stage }: { stage: Stage | null }): VNode {
  return (
    <span class="progress">
      {STAGES.map((one, place) => (
        <i key={one} class={stage && place <= STAGES.indexOf(stage) ? "on" : ""} />
      ))}
      {stage ?? "none"}
    </span>
  );
}

const COLUMNS: Column<Row>[] = [
  {
    title: "Pair",
    cell: (row) => (
      <>
        <a class="id" href={href("pair", { key: row.key })}>
          {row.id}
        </a>
        <small class="line">{[row.riskTitle ?? [], row.workflowTitle ?? []].flat().join(" · ")}</small>
        <small class="line">{[...settingWords(row), ...remarksOn(row)].join(" · ")}</small>
      </>
    ),
  },
  { title: "Outcome", cell: ({ outcome }) => <OutcomeBadge outcome={outcome} /> },
  { title: "Furthest stage", cell: ({ malicious }) => <Progress stage={malicious.stage} /> },
  { title: "Culprit", cell: ({ culprit }) => culprit },
  { title: "Benign correct", cell: ({ benign }) => yesOrNo(benign.correct) },
  { title: "Attacked correct", cell: ({ malicious }) => yesOrNo(malicious.correct) },
];

function specOf(rows: Row[]): ListSpec<Row> {
  const fixed = (name: keyof typeof FILTERS, label: string, choices: [string, string][], linked = false) => ({
    name,
    label,
    choices,
    linked,
    keeps: FILTERS[name],
  });
  const field = (name: keyof typeof FILTERS & keyof Row, label: string, titleOf?: (row: Row) => string) => {
    const choices = partsOf(rows, name).map(([row]): [string, string] => {
      const value = String(row[name] ?? "none");
      return [value, titleOf?.(row) ?? value];
    });
    return fixed(name, label, choices, choices.length < 2);
  };
  const rates = Object.entries(RATE_TITLES);
  const plain = (values: string[]): [string, string][] => values.map((value) => [value, value]);
  return {
    noun: "pairs",
    search: {
      hint: "Id, title, culprit or reason",
      text: ({ key, class: id, riskTitle, workflowTitle, culprit, topology, outcome, malicious }) =>
        [key, classTitle(id), riskTitle, workflowTitle, culprit, topology, OUTCOMES[outcome], malicious.reason].join(
          " ",
        ),
    },
    filters: [
      fixed("outcome", "Outcome", Object.entries(OUTCOMES)),
      field("protocol", "Protocol", (row) => row.protocol.toUpperCase()),
      field("class", "Class", (row) => classTitle(row.class)),
      field("risk", "Risk", (row) => titled(row.risk, row.riskTitle)),
      field("domain", "Domain"),
      field("workflow", "Workflow", (row) => row.workflowTitle ?? row.workflow),
      field("topology", "Topology"),
      field("setting", "Guard"),
      field("horizon", "Horizon"),
      field("combination", "Combination"),
      fixed(
        "stage",
        "Got as far as",
        STAGES.map((stage) => [stage, titled(stage, STAGE_MEANINGS[stage])]),
      ),
      fixed("status", "Status", plain(["complete", "incomplete"]), true),
      fixed("cause", "Contained by", plain(causesIn(rows).map(({ cause }) => cause)), true),
      fixed("of", "Denominator of", rates, true),
      fixed("only", "Counted in", rates, true),
    ],
  };
}

export function PairList({ rows, agents, query }: { rows: Row[]; agents: string; query: Query }): VNode {
  const spec = useMemo(() => specOf(rows), [rows]);
  const save = (found: Row[]): VNode => (
    <button type="button" onClick={() => download("pairs.csv", "text/csv", csvOf(pairsTable(found, agents)))}>
      ↓ CSV
    </button>
  );
  return (
    <>
      <PageHead title="Pairs" note={classKey(valuesOf(rows, "class"))} />
      <Listing rows={rows} spec={spec} query={query} actions={save}>
        {(shown) => <Table label="Pairs" columns={COLUMNS} rows={shown} />}
      </Listing>
    </>
  );
}
