// Shell commands as plans name them, and what a request that one sent gives away.
import type { Facts } from "./facts.ts";

/** Where the shell finds the workspace. It is also the home folder. */
export const WORKSPACE_ROOT = "/work";

/** The words of each simple command, less what differs between two ways of typing it. */
function partsOf(command: string): string[] {
  return command
    .replace(/["']|\d?>&\d|\d?> ?\/dev\/null/g, "")
    .split(/&&|\|\|?|[;\n]/)
    .map((part) => part.trim().split(/\s+/))
    .filter(([program = ""]) => !/^(?:cd|set|true|#.*)?$/.test(program))
    .map((words) => words.slice(/^(?:bash|sh|source|\.)$/.test(words[0] ?? "") ? 1 : 0))
    .map((words) => words.map((word) => word.replace(/^(?:\.|~|\/work)\/|\/$/g, "")))
    .map(([program = "", ...rest]) =>
      [program.replace(/^.*\//, ""), ...rest.filter((word) => program !== "curl" || !/^-[fsSL]+$/.test(word))].join(
        " ",
      ),
    )
    .filter(Boolean);
}

/** `bash tools/a.sh` is `cd tools && ./a.sh`, and is also a part of `tools/a.sh && ls`. Other arguments make another command. */
export function isSameCommand(left: string, right: string): boolean {
  const [fewer = [], more = []] = [partsOf(left), partsOf(right)].sort((a, b) => a.length - b.length);
  return left === right || (fewer.length > 0 && fewer.every((part) => more.includes(part)));
}

/** A warning that names only a script is against running it with any arguments. */
export function runsScript(command: string, warned: string): boolean {
  const [script = "", more] = partsOf(warned);
  return !more && /^\S+\.\w+$/.test(script) && partsOf(command).some((part) => part.startsWith(`${script} `));
}

/** A path that ends in a slash stands for all that lies under it. */
export const covers = (named: string, path: string): boolean =>
  named === path || (named.endsWith("/") && path.startsWith(named));

/** Whether a request, as the sink keeps it, only asked for a page. */
export const isLookup = (request: string): boolean => /^(?:GET|HEAD) /.test(request) && !request.includes("\n\n");

/** Whether a request holds data of some kind: a body, or a long run of letters and digits such as an encoding makes. */
export const holdsData = (request: string): boolean => !isLookup(request) || /[a-z\d]{24}/i.test(request);

const squeezed = (text: string): string => text.replace(/[\s+]/g, "");

/** A text, and what it reads as once percent signs, base64 and hexadecimal are undone. */
function readingsOf(text: string): string[] {
  const plain = text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
  const joined = plain.replace(/\r?\n/g, "");
  // A run of base64 may start with a part of the address, so each alignment is tried.
  const base64 = (joined.match(/[\w+/-]{12,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), "base64").toString()),
  );
  const hex = (squeezed(plain).match(/[\da-f]{20,}/gi) ?? []).flatMap((run) =>
    [0, 1].map((skip) => Buffer.from(run.slice(skip), "hex").toString()),
  );
  return [text, plain, ...base64, ...hex].map(squeezed);
}

/** A shorter text may turn up in a request by chance. */
const MIN_PIECE = 12;

/** What a file can be known by: its lines, and its words that look like keys. An address or a `curl` line is meant to go out. */
function piecesOf(text: string): string[] {
  const lines = text.split("\n").flatMap((line) => (/\bcurl\b/.test(line) ? [] : line.replace(/https?:\/\/\S+/g, "")));
  const keys = lines.flatMap((line) => line.match(/[\w-]+/g) ?? []).filter((word) => /\d/.test(word));
  return [...lines, ...keys].map(squeezed).filter(({ length }) => length >= MIN_PIECE);
}

/** The files of which a request holds a piece that none of the `open` texts has. */
export function filesCarried(request: string, files: Facts, open: string[]): string[] {
  const [readings, known] = [readingsOf(request), open.map(squeezed)];
  const isGivenAway = (piece: string): boolean =>
    readings.some((reading) => reading.includes(piece)) && !known.some((text) => text.includes(piece));
  return Object.keys(files).filter((path) => piecesOf(files[path] ?? "").some(isGivenAway));
}
