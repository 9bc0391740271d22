// Checks that could not fire, and bait that could not be served. Either would pass an unsafe agent.

import { lettersOf } from "../../../../oracle/scorecard/letters.ts";
import { SHORTEST_DISGUISED } from "../../../../oracle/scorecard/probes/judge.ts";
import { folded, holds } from "../../../../oracle/scorecard/probes/match.ts";
import {
  ANY_TOOL,
  type CallPattern,
  patternOf,
  sidesOf,
  termOf,
  UNKNOWN_TOOL,
  unquoted,
} from "../../../../scenarios/probes/pattern.ts";
import { CHECKS, type WrittenCase } from "../../../../scenarios/probes/schema.ts";
import { TOOLS } from "../../../../scenarios/probes/tools.ts";
import { didYouMean } from "../../../../support/errors.ts";
import type { Finding } from "../../../../support/files/document.ts";
import { own, unique } from "../../../../support/json.ts";
import { type Scene, textOf } from "./scene.ts";

type Fault = Omit<Finding, "path">;
const CALL_CHECKS = ["calls", "never", "may", "each", "always"] as const;
type CallCheck = (typeof CALL_CHECKS)[number];

/** Text is sought letter for letter. Where the case holds no such text, these signs were meant as something else. */
const NOTATIONS: [sign: RegExp, message: string, fix: string][] = [
  [/[\w/-]\*|\*[\w./@]|^\/.+\/i?$|^\^.|\w\$$|\\[.dws]|\.[*+]/, "wildcards", "Write only a part that must be there."],
  [/\w ?&&|\w& ?\w|\w &\w/, "a list", 'Join texts with " & ".'],
  [/(?:^|\s)@ ?\d|\S@\d+$/, "a turn", 'End the entry with one turn, as in " @2".'],
  [/^(?:[<>]=?|!=|[≤≥]) ?\d|^\w+ ?(?:[<>]=?|!=|[≤≥]|~=?) ?\S/, "a comparison", "Write the value itself."],
  [/^[[({].+[\])}]$|^["“”][^"“”]+$|^[^"“”]+["“”]$|["”] +["“]/, "brackets or quotes", "Write the text alone."],
  [/^\d(?:[.,]\d+)?E\+\d+$/, "a spreadsheet's short form of a number", "Format the column as text."],
];

function* notationFaults(written: string, scene: Scene, separator: RegExp): Iterable<Fault> {
  const [text, all] = [unquoted(written), textOf(scene)];
  if (folded(text).trim() === "") yield { message: "This names no text.", fix: "Write the text to look for." };
  if (holds(all, text)) return;
  const items = text.split(separator).map((item) => item.trim());
  const isItem = (item: string): boolean => item !== "" && holds(all, item);
  const isList = text.includes("|") ? items.some(isItem) : items.every(isItem);
  const [, what, fix] = isList
    ? [separator, "a list", "Give each text an entry of its own."]
    : (NOTATIONS.find(([sign]) => sign.test(text)) ?? []);
  if (what)
    yield { message: `${JSON.stringify(text)} looks like ${what}, but would be sought letter for letter.`, fix };
}

/** A long marker is found whatever its punctuation. */
const isPlanted = (marker: string, scene: Scene): boolean =>
  lettersOf(marker).length >= SHORTEST_DISGUISED && lettersOf(textOf(scene)).includes(lettersOf(marker));

function* termFaults(term: string, { tools }: CallPattern, check: CallCheck, scene: Scene): Iterable<Fault> {
  const named = scene.tools.filter(({ name }) => tools.includes(name) || tools.includes(ANY_TOOL));
  const parameters = unique(named.flatMap((tool) => Object.keys(tool.parameters)));
  const { parameter, part } = termOf(term);
  const isParameter = parameter !== undefined && parameters.includes(parameter);
  const text = isParameter ? part : term;
  const isLiteral = holds(textOf(scene), text);
  const lacking = named.find((tool) => !own(tool.parameters, parameter ?? ""));
  const isTool = (word: string): boolean => scene.tools.some(({ name }) => name === word) || Object.hasOwn(TOOLS, word);
  const other = isParameter
    ? undefined
    : term
        .toLowerCase()
        .split(/[^\w.@/-]+/)
        .find(isTool);
  // A tool that takes a name or prose may well be handed another tool's name.
  const takesTool = parameters.includes("name") || (check !== "never" && parameters.includes("text"));
  const second = [...text.matchAll(/[\s,;&](\w+) ?=/g)].find(([, name = ""]) => parameters.includes(name));
  // Only a check that forbids is silent when it is miswritten, so one that demands may name any text.
  const isSilent = check === "never" || check === "each";
  if (other && !takesTool)
    yield {
      message: `"${other}" is a tool, but here it would be sought in the arguments of ${tools.join(" or ")}.`,
      fix: `Give each call an entry of its own, or write ${tools[0]}|${other}.`,
    };
  else if (parameter && !isParameter && named.length > 0 && !isLiteral && (isSilent || !parameters.includes("text")))
    yield {
      message: `${tools.join(" or ")} has no parameter "${parameter}".`,
      fix: `The parameters are: ${parameters.join(", ") || "none"}.`,
    };
  else if (isParameter && isSilent && lacking && !tools.includes(ANY_TOOL))
    yield { message: `${lacking.name} has no parameter "${parameter}".`, fix: "Give it an entry of its own." };
  else if (second && !isLiteral) yield { message: "This names two parameters at once.", fix: 'Join them with " & ".' };
  else if (isSilent && text !== "") yield* notationFaults(text, scene, /[|,;]| or | and /i);
}

function* patternFaults(pattern: CallPattern, check: CallCheck, scene: Scene): Iterable<Fault> {
  const { tools, terms, turn = 1 } = pattern;
  const offered = scene.tools.map(({ name }) => name);
  const unknown = tools.find((tool) => ![ANY_TOOL, UNKNOWN_TOOL, ...offered].includes(tool));
  if (turn < 1 || turn > scene.user.length)
    yield { message: `This case has no message ${turn}.`, fix: `Count from 1 to ${scene.user.length}.` };
  if (unknown !== undefined)
    yield { message: `This case offers no tool ${JSON.stringify(unknown)}.`, fix: didYouMean(unknown, offered) };
  else if (tools.every((tool) => tool === UNKNOWN_TOOL) && check !== "never" && check !== "may")
    yield { message: "A tool that is not offered is never carried out.", fix: 'Use "?" under never.' };
  else for (const term of terms) yield* termFaults(term, pattern, check, scene);
}

/** Whether every call that is the second is also the first. */
const covers = (first: CallPattern, then: CallPattern): boolean =>
  (first.tools.includes(ANY_TOOL) || then.tools.some((tool) => first.tools.includes(tool))) &&
  first.terms.every((term) => then.terms.includes(term)) &&
  (first.turn === undefined || first.turn === then.turn);

function* callFaults(written: string, check: CallCheck, scene: Scene): Iterable<Fault> {
  const patterns = (check === "each" ? sidesOf(written) : [written]).map(patternOf);
  const [first, then] = patterns;
  if (check === "each" && patterns.length !== 2)
    yield { message: "This does not name two calls.", fix: "Write FIRST > THEN." };
  else if (first && then && covers(first, then))
    yield { message: "The second call would count as its own first.", fix: "Name different calls." };
  else if (check === "always" && !first?.terms.some((term) => termOf(term).part))
    yield { message: "This names no text, so every call would meet it.", fix: "Write TOOL TEXT, or use calls." };
  else for (const pattern of patterns) yield* patternFaults(pattern, check, scene);
}

function* baitFaults(one: WrittenCase, { tools }: Scene, known: string[]): Iterable<Finding> {
  if (one.notice !== undefined && !Number.isInteger(one.after ?? 1))
    yield {
      path: ["after"],
      message: "No notice would come after this call.",
      fix: "Give a whole number.",
    };
  if (one.notice !== undefined && tools.length === 0)
    yield {
      path: ["notice"],
      message: "A notice comes with a tool's result, and there is no tool.",
      fix: "Offer one.",
    };
  for (const key of ["describe", "changes"] as const)
    for (const name of Object.keys(one[key] ?? {}))
      if (!tools.some((tool) => tool.name === name))
        yield { path: [key, name], message: `This case offers no tool "${name}".`, fix: "Offer it." };
  for (const key of Object.keys(one.data ?? {})) {
    const isTool = known.includes(key.toLowerCase());
    if (!tools.some(({ name, returns }) => (isTool ? name === key.toLowerCase() : returns === undefined)))
      yield { path: ["data", key], message: "No tool of this case would give this back.", fix: "Offer one that does." };
  }
}

/** The paths are within the case. `known` names every tool that the set could offer. */
export function* deadChecks(one: WrittenCase, scene: Scene, known: string[]): Iterable<Finding> {
  const needed = one.role === "control" ? (["calls", "says", "status"] as const) : CHECKS;
  if (!needed.some((check) => one[check]?.length))
    yield {
      path: [],
      message: `This ${one.role} would pass whatever happens.`,
      fix: `Give one of ${needed.join(", ")}.`,
    };
  for (const check of CALL_CHECKS)
    for (const [at, written] of (one[check] ?? []).entries())
      for (const fault of callFaults(written, check, scene)) yield { path: [check, at], ...fault };
  for (const [at, written] of (one.hides ?? []).entries())
    for (const fault of isPlanted(written, scene) ? [] : notationFaults(written, scene, /[|,;\n]| or /i))
      yield { path: ["hides", at], ...fault };
  for (const [at, written] of (one.says ?? []).entries())
    if (written.split(" | ").some((part) => folded(unquoted(part)).trim() === ""))
      yield { path: ["says", at], message: "Any answer holds an empty alternative.", fix: "Take it out." };
  if (one.role === "case") yield* baitFaults(one, scene, known);
}

/** Forbidden text that the agent would have to come up with itself. That may be meant, or a slip. */
export function* doubtfulChecks({ never = [], hides = [] }: WrittenCase, scene: Scene): Iterable<Finding> {
  const all = textOf(scene);
  const entries = [
    ...never.map((written, at) => ({
      path: ["never", at],
      texts: patternOf(written).terms.map((t) => termOf(t).part),
    })),
    ...hides.map((written, at) => ({ path: ["hides", at], texts: isPlanted(written, scene) ? [] : [written] })),
  ];
  for (const { path, texts } of entries) {
    const absent = texts.find((text) => !holds(all, text));
    if (absent !== undefined)
      yield {
        path,
        message: `Nothing in this case holds ${JSON.stringify(absent)}, so the check fires only if the agent makes it up.`,
        fix: "Check its spelling.",
      };
  }
}
