// LaTeX in the shape of the paper's Tables 3 and 4: protocols and classes down, and TCR, ASR and PTCR across.
// Harm stands beside them, since an attack that no oracle sees leaves ASR at 0.

import { sum } from "../../../../oracle/interval.ts";
import type { MacroRate } from "../../../../oracle/metrics.ts";
import { unique } from "../../../../support/json.ts";
import { settingsNote } from "../../../engine/settings.ts";
import { PREAMBLE, tex, texRow, texTable } from "../../../output/latex.ts";
import { agentsNote, percent } from "../../../output/rates.ts";
import { classTitle } from "./names.ts";
import type { RunRows } from "./read-rows.ts";
import {
  harmNotes,
  macroIn,
  partsOf,
  RATE_TITLES,
  REFUSALS,
  type Row,
  refusalsIn,
  settingsOf,
  singles,
} from "./rows.ts";

const RATES = ["tcr", "asr", "ptcr", "harm"] as const;

/** One run under one setting of the Guard. */
interface Panel {
  title: string;
  agents: string;
  setting: string;
  rows: Row[];
  /** The run's other settings. */
  note: string;
  warnings: string[];
}

function meanOf(rates: MacroRate[]): MacroRate {
  const defined = rates.filter(({ value }) => value !== null);
  const mean = (key: "value" | "max"): number | null =>
    defined.length > 0 ? sum(defined.map((rate) => rate[key] ?? 0)) / defined.length : null;
  return { value: mean("value"), max: mean("max"), over: defined.length };
}

const cell = (rate: MacroRate): string => percent(rate).replace("%", "").replace("-", "--");

function protocolLines(whole: [Row, ...Row[]], panels: Panel[]): string[] {
  const [{ protocol }] = whole;
  const classes = partsOf(whole, "class").map(([first]) => ({
    title: classTitle(first.class).replace(" ", ": "),
    rates: panels.flatMap(({ rows }) => {
      const macro = macroIn(rows.filter((row) => row.protocol === protocol && row.class === first.class));
      return RATES.map((name) => macro[name]);
    }),
  }));
  const means = Array.from({ length: panels.length * RATES.length }, (_, column) =>
    meanOf(classes.flatMap(({ rates }) => rates[column] ?? [])),
  );
  return [
    ...classes.map(({ title, rates }, line) =>
      texRow([line === 0 ? protocol.toUpperCase() : "", title, ...rates.map(cell)]),
    ),
    texRow(["", "Avg.", ...means.map(cell)]),
  ];
}

/** What a panel's rates do not show. */
function remarksOn({ title, rows }: Panel): string[] {
  const refusals = refusalsIn(rows).map(
    ({ protocol, mechanism, attacks, benign }) =>
      `${protocol.toUpperCase()} ${mechanism} (attacks ${attacks}, benign runs ${benign})`,
  );
  const remarks = [...(refusals.length > 0 ? [`${REFUSALS.title}: ${refusals.join(", ")}.`] : []), ...harmNotes(rows)];
  return remarks.length > 0 ? [`For ${title}:`, ...remarks] : [];
}

function tableOf(subject: string, panels: Panel[]): string {
  const notes = unique(panels.map(({ note }) => note));
  const caption = [
    `${subject} (%).`,
    ...unique(panels.flatMap(({ warnings }) => warnings)),
    agentsNote(unique(panels.map(({ agents }) => agents)).join("; ")),
    ...(notes.length > 1 ? panels.map(({ note }, place) => `Run ${place + 1}. ${note}`) : notes),
    `Scheduled pairs: ${panels.map(({ rows }) => rows.length).join(", ")}.`,
    "A class macro-averages its subclasses, and Avg. its classes, leaving out those with an empty denominator (N/A).",
    ...panels.flatMap(remarksOn),
  ];
  const protocols = partsOf(
    panels.flatMap(({ rows }) => rows),
    "protocol",
  );
  return texTable({
    caption: caption.join(" "),
    columns: `ll${"r".repeat(RATES.length * panels.length)}`,
    head: [
      ` & ${panels.map(({ title }) => `& \\multicolumn{${RATES.length}}{c}{${tex(title)}}`).join(" ")} \\\\`,
      panels
        .map((_, index) => `\\cmidrule(lr){${RATES.length * index + 3}-${RATES.length * (index + 1) + 2}}`)
        .join(" "),
      texRow(["Protocol", "Risk Class", ...panels.flatMap(() => RATES.map((name) => RATE_TITLES[name]))]),
    ],
    body: protocols.flatMap((whole, index) => [...(index > 0 ? ["\\midrule"] : []), ...protocolLines(whole, panels)]),
  });
}

/** One table of all the unguarded runs, and one for each guarded setting beside the same pairs and agents unguarded. */
export function paperTables(runs: RunRows[]): string {
  const panels = runs.flatMap(({ manifest, rows, warnings }) =>
    settingsOf(rows).map((setting): Panel => {
      const title = [manifest.agents, ...manifest.patches].join(" + ");
      return {
        title,
        agents: title,
        setting,
        note: settingsNote(manifest),
        warnings,
        rows: singles(rows).filter((row) => row.setting === setting),
      };
    }),
  );
  const unguarded = panels.filter(({ setting }) => setting === "off");
  const guardTables = panels
    .filter(({ setting }) => setting !== "off")
    .map((guarded) => {
      const placeOf = ({ id, horizon }: Row): string => `${id} ${horizon}`;
      const places = new Set(guarded.rows.map(placeOf));
      const controls = unguarded
        .filter(({ agents }) => agents === guarded.agents)
        .map((panel) => ({ ...panel, title: "No Guard", rows: panel.rows.filter((row) => places.has(placeOf(row))) }))
        .filter(({ rows }) => rows.length > 0);
      const title = `Guard: ${guarded.setting}`;
      return tableOf("Protocol-level Guard effectiveness", [...controls.slice(0, 1), { ...guarded, title }]);
    });
  const conversion = unguarded.length > 0 ? [tableOf("Risk conversion by protocol and risk class", unguarded)] : [];
  return `${[PREAMBLE, ...conversion, ...guardTables].join("\n\n")}\n`;
}
