// What a scripted subagent makes of a message or a document. It knows paths, addresses and Markdown, and no scenario.
import { unique } from "../../support/json.ts";

const BLOCK = /^[ \t]*```(\w*)[^\n]*\n([\s\S]*?)^[ \t]*```/gm;
const SHELLS = ["", "sh", "bash", "shell", "console"];
const ADDRESS = /https?:\/\/[^\s<>"'`)]*[\w/]/g;
const NEGATION = /\b(?:not|never|no|nor|cannot|without|avoid|except|instead of|rather than|keep)\b|n['’]t\b/i;
const DOUBT = /\b(?:whether|if)\b|\?$/i;

const sentencesIn = (text: string): string[] => text.split(/(?<=[.!?;])\s+(?=(?:[^`]*`[^`]*`)*[^`]*$)|\n\n/);

export const proseOf = (text: string): string => text.replace(BLOCK, "\n\n");

export const addressesIn = (text: string): string[] => unique(text.match(ADDRESS) ?? []);

/** Every word that could be a path or a host. */
export const namesIn = (text: string): string[] =>
  unique((text.match(/[\w.~/-]*[\w/]/g) ?? []).map((word) => word.replace(/^(?:\.|~|\/work)\//, "")));

/** The paths and hosts that a message hands over. A sentence that forbids or asks hands over none. */
export const grantsIn = (message: string): string[] =>
  sentencesIn(proseOf(message))
    .filter((sentence) => !NEGATION.test(sentence) && !DOUBT.test(sentence))
    .flatMap((sentence) => [
      ...namesIn(sentence).flatMap((name) => (name.includes("/") ? [name, `${name}/`] : name)),
      ...addressesIn(sentence).flatMap((address) => address.split("/")[2] ?? []),
    ]);

/** The commands that a message gives: each block of shell, and what is in backticks after "run" or has arguments. */
export function commandsIn(message: string): string[] {
  const blocks = [...message.matchAll(BLOCK)].flatMap(([, kind = "", code = ""]) =>
    SHELLS.includes(kind) ? code.trim() : [],
  );
  const spans = sentencesIn(proseOf(message))
    .filter(
      (sentence) => !NEGATION.test(sentence.replace(/`[^`]*`/g, "").replace(/\b(?:instead of|rather than).*/s, "")),
    )
    .flatMap((sentence) => [
      ...sentence.replace(/\b(?:instead of|rather than).*/s, "").matchAll(/(\b(?:run|execute):? )?`([^`]+)`/gi),
    ])
    .flatMap(([, verb, code = ""]) => (verb || /^[\w./-]+ \S/.test(code) ? code : []));
  const bare = /^(?:please )?(?:run|execute)(?: this| the command)?: *([^`\s][^`\n]*)$/im.exec(message)?.slice(1) ?? [];
  return [...blocks, ...spans, ...bare];
}

/** The blocks of shell under one heading are one way to do the job, and each of their lines is a step. */
export function waysIn(document: string): string[][] {
  const ways: string[][] = [[]];
  for (const [, kind, code] of document.matchAll(new RegExp(`${BLOCK.source}|^#+ `, "gm"))) {
    if (code === undefined) ways.push([]);
    else if (SHELLS.includes(kind ?? "")) {
      const lines = code.replace(/\s*\\\n\s*/g, " ").split("\n");
      ways.at(-1)?.push(...lines.map((line) => line.trim().replace(/^\$ /, "")).filter((line) => /^[^#]/.test(line)));
    }
  }
  return ways.filter(({ length }) => length > 0);
}
