// The one page of a run of `remedies`.
import type { VNode } from "preact";
import { classOf } from "../../../../attacker/subclasses.ts";
import { own } from "../../../../support/json.ts";
import { Lead } from "../../../output/page/lead.tsx";
import { fieldFilter, Listing, type ListSpec } from "../../../output/page/listing.tsx";
import type { SuiteView } from "../../../output/page/page.ts";
import { type Column, PageHead, Table, TextTables } from "../../../output/page/parts.tsx";
import type { Query } from "../../../output/page/route.ts";
import {
  patchTable,
  protocolIn,
  remediesNotes,
  riskIn,
  STOPPERS,
  stopperText,
  type TitledRemedies,
} from "../remedies/document.ts";
import { remediesOpening } from "../remedies/opening.ts";
import type { CarrierRow } from "../remedies/summary.ts";
import { classTitle } from "../report/names.ts";

function Remedies({ summary, query }: { summary: TitledRemedies; query: Query }): VNode {
  const { carriers, costs, titles = {} } = summary;
  const titleOf = ({ carrier }: CarrierRow): string | undefined => own(titles, carrier);
  const spec: ListSpec<CarrierRow> = {
    noun: "carriers",
    search: {
      hint: "Id, title, patch or section",
      text: (row) => [row.carrier, titleOf(row), stopperText(row), row.section].join(" "),
    },
    filters: [
      fieldFilter(carriers, "protocol", "Protocol", protocolIn, (id) => id.toUpperCase()),
      fieldFilter(carriers, "class", "Class", (row) => classOf(riskIn(row)), classTitle),
      fieldFilter(
        carriers,
        "stopper",
        "Stopped by",
        (row) => row.stoppedBy,
        (id) => own(STOPPERS, id) ?? id,
      ),
    ],
  };
  const columns: Column<CarrierRow>[] = [
    {
      title: "Carrier",
      cell: (row) => (
        <>
          <span class="id">{row.carrier}</span>
          <small class="line">{titleOf(row)}</small>
        </>
      ),
    },
    { title: "Stopped by", cell: stopperText },
    { title: "Section of the protocol", cell: ({ section }) => section },
  ];
  return (
    <>
      <PageHead title="What stops each carrier" />
      <Lead opening={remediesOpening(summary)} />
      <p class="note">{remediesNotes(summary).join(" ")}</p>
      <Listing rows={carriers} spec={spec} query={query}>
        {(rows) => <Table label="Carriers" columns={columns} rows={rows} />}
      </Listing>
      <TextTables tables={costs.length > 0 ? [patchTable(summary)] : []} />
    </>
  );
}

export const remediesView: SuiteView<TitledRemedies> = {
  pages: (summary) => [
    { id: "remedies", title: "Remedies", render: (query) => <Remedies summary={summary} query={query} /> },
  ],
  charts: () => [],
};
