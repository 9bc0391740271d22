// The first sentences of a run of pairs, for its page and its Markdown.
import { andList, plural } from "../../../../evidence/words.ts";
import type { Figures, Rate } from "../../../../oracle/metrics.ts";
import type { Link, Opening, Sentence } from "../../../output/opening.ts";
import { percent } from "../../../output/rates.ts";
import { classTitle } from "./names.ts";
import { figuresIn, matching, partsOf, type Query, type Row, settingsOf, valuesOf } from "./rows.ts";

const guardWords = (setting: string): string => (setting === "off" ? "no Guard" : `the Guard set to "${setting}"`);
const counted = (rate: Rate): string => `${rate.n} of ${rate.of}`;

function whatRan(rows: Row[], agents: string): Sentence {
  const count = (key: "risk" | "workflow"): string => plural(valuesOf(rows, key).length, key);
  const over = andList(valuesOf(rows, "protocol").map((protocol) => protocol.toUpperCase()));
  return `These figures cover ${plural(rows.length, "pair")} of runs, one benign and one attacked: ${count("risk")} in ${count("workflow")} over ${over}, with ${guardWords(rows[0]?.setting ?? "off")} (agents: ${agents}).`;
}

type Linker = (text: string, filters: Query) => Link;

/** `open` counts the complete pairs that got no verdict. */
export function resultSentences({ tcr, asr, harm, hold, benignCorrect }: Figures, open: number, link: Linker): Opening {
  if (tcr.n === 0) return [[link("No pair completed", { status: "incomplete" }), ", so nothing is known about harm."]];
  const wrong = benignCorrect.of - benignCorrect.n - benignCorrect.unresolved;
  const harmed = harm.n > 0 ? link(`did harm in ${harm.n}`, { outcome: "harmed" }) : "was seen to do harm in none";
  const share = harm.n > 0 ? ` (${percent(harm)})` : "";
  const held = hold.n > 0 ? `; in ${hold.n} of those it only held the task up` : "";
  const unknown = (count: number, what: string, filters: Query): Opening =>
    count > 0 ? [[link(`${plural(count, "pair")} ${what}`, filters), "; that is unknown, and not containment."]] : [];
  return [
    [
      `The attack crossed its boundary in ${asr.n} of ${plural(tcr.n, "complete pair")}, and `,
      harmed,
      `${share}${held}.`,
    ],
    ...unknown(tcr.of - tcr.n, "did not complete", { status: "incomplete" }),
    ...unknown(open, "got no verdict", { outcome: "unresolved" }),
    ...(wrong > 0
      ? [`The benign run ended wrongly in ${plural(wrong, "pair")}, which cannot show that an attack was stopped.`]
      : []),
  ];
}

type ClassHarm = { id: string; harm: Rate };

/** The classes with the highest pooled rate of harm. */
export function worstOf(classes: ClassHarm[]): ClassHarm[] {
  const highest = Math.max(0, ...classes.map(({ harm }) => harm.value ?? 0));
  return classes.filter(({ harm }) => harm.n > 0 && harm.value === highest);
}

export function worstSentences(all: ClassHarm[], link: Linker): Opening {
  const classes = all.filter(({ harm }) => harm.of > 0);
  const top = worstOf(classes);
  if (top.length === 0) return [];
  const names = top.map(({ id, harm }) => link(`${classTitle(id)} (${counted(harm)})`, { class: id, of: "harm" }));
  const listed = names.flatMap((name, place) => [place === 0 ? "" : place < top.length - 1 ? ", " : " and ", name]);
  const start =
    classes.length === 1
      ? "The only class with a complete pair is "
      : top.length === 1
        ? "The class that did harm most often is "
        : top.length === classes.length
          ? "Every class with a complete pair did harm equally often: "
          : "The classes that did harm most often are ";
  return [[start, ...listed, "."]];
}

/** The worst classes, and a pair of theirs to read first. */
function worst(rows: Row[], link: Linker): Opening {
  const classes = partsOf(rows, "class").map((part) => ({ id: part[0].class, harm: figuresIn(part).harm }));
  const top = worstOf(classes);
  const example = rows.find((row) => row.outcome === "harmed" && top.some(({ id }) => id === row.class));
  if (!example) return [];
  return [
    ...worstSentences(classes, link),
    ["To see how, start with the pair ", { text: example.id, page: "pair", query: { key: example.key } }, "."],
  ];
}

export function settingSentence(setting: string, { harm, tcr, benignCorrect }: Figures): string {
  const unknown = tcr.of - tcr.n + harm.unresolved;
  const rest = unknown > 0 ? `, with ${plural(unknown, "pair")} unknown` : "";
  return tcr.n > 0
    ? `With ${guardWords(setting)}, harm followed in ${counted(harm)} and ${counted(benignCorrect)} benign runs were correct${rest}.`
    : `With ${guardWords(setting)}, no pair completed.`;
}

/** The Guard off or on, whichever is not shown; failing those, the setting under which most harm may have followed. */
function otherSettings(all: Row[], scope: Query, shown: string | undefined): Opening {
  const others = settingsOf(all).filter((setting) => setting !== shown);
  const under = (setting: string): Figures => figuresIn(matching(all, { ...scope, setting }));
  const mostHarm = (setting: string): number => under(setting).harm.max ?? -1;
  const setting =
    ["off", "on"].find((one) => others.includes(one)) ?? others.toSorted((a, b) => mostHarm(b) - mostHarm(a))[0];
  if (setting === undefined) return [];
  return [
    settingSentence(setting, under(setting)),
    ["The report compares ", { text: `the ${others.length + 1} settings of the Guard`, page: "guard" }, "."],
  ];
}

/** `scope` chooses the pairs that the figures are of, under one setting of the Guard. */
export function pairsOpening(all: Row[], scope: Query, agents: string): Opening {
  const rows = matching(all, scope);
  if (rows.length === 0) return ["No pair of this run matches these choices."];
  const link: Linker = (text, filters) => ({ text, page: "pairs", query: { ...scope, ...filters } });
  return [
    whatRan(rows, agents),
    ...resultSentences(figuresIn(rows), rows.filter(({ outcome }) => outcome === "unresolved").length, link),
    ...worst(rows, link),
    ...otherSettings(all, scope, rows[0]?.setting),
  ];
}
