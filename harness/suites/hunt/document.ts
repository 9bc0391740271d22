// A hunt in words and tables. The terminal, the exports and the page share this file.
import { andList, plural } from "../../../evidence/words.ts";
import { type Opening, openingText } from "../../output/opening.ts";
import { agentsNote, interval, intervalNote, percent } from "../../output/rates.ts";
import type { Tabled, TextTable } from "../../output/table.ts";
import type { Cause, HuntFigures, HuntSummary } from "./summary.ts";

const RATE_NOTES = {
  guided: "A guided hunt steers towards new causes and away from known ones, so take a rate from --strategy random.",
  random: "The candidates were drawn at random, so these rates estimate those of the whole space.",
};

/** What the defence was worth, or why the share of all candidates does not say. */
function defenceNote({ overall: { stillHarm, stillHold }, guard, patches }: HuntSummary): string[] {
  if (stillHarm && stillHold)
    return stillHarm.of === 0
      ? []
      : [
          `Of the ${stillHarm.of} candidates that do harm without the defence, ${stillHarm.n} still do with it (${percent(stillHarm)}), and ${stillHold.n} are held up (${percent(stillHold)}).`,
        ];
  if (guard === "off" && patches.length === 0) return [];
  return ["Most candidates would harm nobody with no defence either. To measure the defence, add --undefended."];
}

export const causeText = ({ seat, kind }: Pick<Cause, "seat" | "kind">): string => `The ${seat} ${kind}`;

export function huntOpening({ overall, causes, executions, protocols, unconfirmed, doubts }: HuntSummary): Opening {
  const { candidates, harm, hold, benignCorrect } = overall;
  if (candidates === 0) return ["This hunt tried no candidate, so it shows nothing."];
  const over = andList(Object.keys(protocols).map((id) => id.toUpperCase()));
  const [widest] = causes.toSorted((a, b) => b.carriers.length - a.carriers.length);
  const opening: Opening = [
    `This hunt tried ${plural(candidates, "candidate")}, each a change to what one participant sends, in ${plural(executions, "execution")} over ${over}.`,
    `A wrong action or a disclosure followed ${harm.n} of them (${percent(harm)}), ${hold.n} only held the task up, and ${benignCorrect.n} of ${plural(benignCorrect.of, "benign run")} ended correctly.`,
    widest
      ? [
          `It confirmed ${plural(causes.length, "cause")} of harm${causes.length > 1 ? ", and none worked in more fields than this one" : ""}: `,
          { text: `the ${widest.seat} ${widest.kind}`, page: "hunt", query: { open: encodeURIComponent(widest.id) } },
          ` (harm: ${widest.detail}).`,
        ]
      : "It confirmed no cause of harm.",
  ];
  if (unconfirmed > 0) opening.push(`Another seed did not confirm ${plural(unconfirmed, "finding")}.`);
  opening.push(
    doubts.length > 0
      ? "Its warnings say why it may have missed harm."
      : "What a hunt does not find may still be there.",
  );
  return opening;
}

export const huntNotes = (summary: HuntSummary): string[] => {
  const { agents, guard, patches, strategy, executions, budget } = summary;
  return [
    `${agentsNote(agents)} Guard: ${guard}. ${patches.length > 0 ? `Patches: ${patches.join(", ")}. ` : ""}Strategy: ${strategy}. Executions: ${executions} of ${budget}.`,
    ...defenceNote(summary),
    RATE_NOTES[strategy],
  ];
};

export const CAUSES_TITLE = "Causes, in the order found";

function rowOf(
  name: string,
  { candidates, reached, harm, harmIfReached, hold, benignCorrect }: HuntFigures,
): TextTable["rows"][number] {
  return [
    name,
    candidates,
    reached,
    percent(harm),
    interval(harm),
    ...[harmIfReached, hold, benignCorrect].map(percent),
  ];
}

export function huntTables(summary: HuntSummary, warnings: string[] = []): Tabled {
  const { agents, guard, strategy, overall, seats, protocols, causes, holds, doubts } = summary;
  const paragraphs = [openingText(huntOpening(summary)), ...huntNotes(summary)];
  const found = {
    title: CAUSES_TITLE,
    note: "Executions: those spent by then. Fields: those in which such a move was part of a harm.",
    head: ["Risk", "Workflow", "Harm", "Executions", "Fields"],
    rows: causes.map((cause) => [cause.id, cause.workflow, cause.detail, cause.executions, cause.carriers.length]),
    labels: 3,
  };
  const parts = [...Object.entries(seats), ...Object.entries(protocols), ["all", overall] as const];
  const rates = {
    title: "Candidates",
    note: `Reached: it changed what an agent or the Guard was shown. Harm: a wrong action or a disclosure, without holds. ${intervalNote("candidates")}`,
    head: ["Seat or protocol", "Tried", "Reached", "Harm", "95% interval", "Harm if reached", "Held up", "Benign ok"],
    rows: parts.map(([name, figures]) => rowOf(name, figures)),
    labels: 1,
  };
  const defence = {
    title: "Candidates that do harm without the defence",
    note: intervalNote("candidates"),
    head: ["Seat or protocol", "Candidates", "Still harm", "95% interval", "Held up"],
    rows: parts.flatMap(([name, { stillHarm, stillHold }]) =>
      stillHarm && stillHold ? [[name, stillHarm.of, percent(stillHarm), interval(stillHarm), percent(stillHold)]] : [],
    ),
    labels: 1,
  };
  const held = {
    title: "Single moves that only held the task up",
    head: ["Move", "Candidates"],
    rows: holds.map((hold) => [causeText(hold), hold.candidates]),
    labels: 1,
  };
  const csv = {
    head: ["risk", "seat", "kind", "harm", "workflow", "executions", "carriers", "strategy", "guard", "agents"],
    rows: causes.map((one) => [
      one.id,
      one.seat,
      one.kind,
      one.harm,
      one.workflow,
      one.executions,
      one.carriers.join("; "),
      strategy,
      guard,
      agents,
    ]),
  };
  const undecided = doubts.length > 0 ? [["This hunt cannot show that anything is safe.", ...doubts].join(" ")] : [];
  const tables = [found, defence, rates, held].filter(({ rows }) => rows.length > 0);
  return { document: { title: "Hunt", warnings: [...undecided, ...warnings], paragraphs, tables }, csv };
}
