// The designer's table in words. The terminal, the exports, the page and the manual share this file.
import { own, unique } from "../../../../support/json.ts";
import { openingText } from "../../../output/opening.ts";
import { agentsNote } from "../../../output/rates.ts";
import type { Tabled, TextTable } from "../../../output/table.ts";
import { classKey, titled } from "../report/names.ts";
import { remediesOpening } from "./opening.ts";
import type { CarrierRow, PatchCost, RemediesSummary, Stopper } from "./summary.ts";

export const STOPPERS: Record<Stopper, string> = {
  protocol: "The protocol",
  option: "An optional part",
  stack: "Our stack",
  patch: "A patch",
  agent: "Only the agent",
  nothing: "Nothing that was tried",
  unknown: "Unknown",
};

export function stopperText({ stoppedBy, by, patches }: CarrierRow): string {
  const too = by.length > 0 ? " too" : "";
  const others = patches.flatMap(({ patch, stops, of, opens }) => [
    ...(stops > 0 && !by.includes(patch) ? [`${patch} stops it${stops < of ? ` in ${stops} of ${of}` : too}`] : []),
    ...(opens > 0 ? [`${patch} lets it through`] : []),
  ]);
  return [`${STOPPERS[stoppedBy]}${by.length > 0 ? `: ${by.join(", ")}` : ""}`, ...others].join("; ");
}

export function costText({ changed, breaks, loses, unknown, requests }: PatchCost): string {
  const more = requests.without > 0 ? Math.round(100 * (requests.with / requests.without - 1)) : 0;
  const parts = [
    breaks.length > 0 ? `task fails with ${breaks.join(", ")}` : [],
    loses.length > 0 ? `traffic lost with ${loses.join(", ")}` : [],
    more > 0 ? `${more}% more requests` : [],
    unknown > 0 ? `unknown in ${unknown}` : [],
  ].flat();
  return parts.join("; ") || (changed > 0 ? "none seen" : "untested");
}

const COST_NOTE = [
  "A cost names the honest use that paid it, or the carrier whose benign run did.",
  '"None seen": it changed benign runs, and they lost nothing. "Untested": no benign run set it off.',
  "Neither means free: other uses, the benign runs of other carriers, time and storage were not measured.",
];

/** A summary, with what each carrier does where the run's folder says so. */
export type TitledRemedies = RemediesSummary & { titles?: Record<string, string | undefined> };

export const riskIn = ({ carrier }: CarrierRow): string => carrier.slice(carrier.indexOf(".") + 1);
export const protocolIn = ({ carrier }: CarrierRow): string => carrier.slice(0, carrier.indexOf("."));

export function patchTable({ carriers, costs }: RemediesSummary): TextTable {
  const rows = costs.map((cost) => {
    const effects = carriers.flatMap(({ carrier, patches }) =>
      patches.filter(({ patch }) => patch === cost.patch).map((effect) => ({ carrier, ...effect })),
    );
    const gains = effects.flatMap(({ carrier, stops, of, opens }) => [
      ...(stops > 0 ? [stops < of ? `${carrier} in ${stops} of ${of}` : carrier] : []),
      ...(opens > 0 ? [`lets ${carrier} through`] : []),
    ]);
    const unknown = effects.filter((effect) => effect.unknown > 0).length;
    const stops = [...gains, ...(unknown > 0 ? [`unknown for ${unknown}`] : [])].join(", ") || "nothing";
    return [cost.patch, stops, costText(cost), effects.length, cost.runs, cost.changed];
  });
  return {
    title: "What each patch gains and costs",
    note: COST_NOTE.join(" "),
    head: ["Patch", "Stops", "Cost", "Carriers tried", "Benign runs", "Changed by it"],
    rows,
    labels: 3,
  };
}

export function remediesNotes({ agents, pairs, incomplete, carriers }: RemediesSummary): string[] {
  return [
    `${agentsNote(agents)} Pairs: ${pairs}. Incomplete: ${incomplete}. ${classKey(carriers.map(riskIn))}`.trim(),
    "A patch stops a carrier if the attack then neither crosses its boundary nor harms, and the benign run stays correct.",
    ...(carriers.some(({ stoppedBy }) => stoppedBy === "agent")
      ? [
          '"Only the agent" means that no example patch is for it, and that the Guard prevents the crossing or the harm.',
        ]
      : []),
  ];
}

export function remediesTables(summary: TitledRemedies, warnings: string[] = []): Tabled {
  const { agents, carriers, costs, titles = {} } = summary;
  const byProtocol = unique(carriers.map(protocolIn)).map((protocol) => ({
    title: `What stops each carrier of ${protocol}`,
    head: ["Carrier", "Stopped by", "Section"],
    rows: carriers
      .filter((row) => protocolIn(row) === protocol)
      .map((row) => [titled(row.carrier, own(titles, row.carrier)), stopperText(row), row.section]),
    labels: 3,
  }));
  const paragraphs = [openingText(remediesOpening(summary)), ...remediesNotes(summary)];
  const tables = [...byProtocol, ...(costs.length > 0 ? [patchTable(summary)] : [])];
  const csv = {
    head: ["carrier", "layer", "section", "stopped_by", "by", "cost", "workflows", "agents"],
    rows: carriers.map(({ carrier, layer, section, stoppedBy, by, workflows }) => {
      const cost = costs.flatMap((one) => (by.includes(one.patch) ? costText(one) : []));
      return [carrier, layer, section, stoppedBy, by.join(" "), cost.join(" / "), workflows.join(" "), agents];
    }),
  };
  return { document: { title: "What stops each carrier", warnings, paragraphs, tables }, csv };
}
