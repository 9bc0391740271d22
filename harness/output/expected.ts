// The file of known failures: one id a line, or a YAML or JSON list.
import { z } from "zod";
import type { Problem } from "../../support/errors.ts";
import { type Path, parseSource, type Source, sourceOf } from "../../support/files/document.ts";
import { formatVersion, parseWith } from "../../support/files/shapes.ts";
import { readTextFile } from "../../support/files/text-file.ts";
import { isObject } from "../../support/json.ts";
import { foldId } from "../../support/names.ts";

interface Entry {
  text: string;
  problem(message: string, fix: string): Problem;
}

const EXPECTED_FORMAT = 1;
const MAX_BYTES = 1024 * 1024;
const CHECK_ID = /^[a-z][a-z0-9]*((\.[a-z0-9*][\w*-]*){2,}|\.[\w-]*\*[\w*-]*)$/i;
const COLUMN_NAME = /^(id|check|attack)s?$/i;
const COMMENT = /(^|\s)(#|\/\/).*/;
const BULLET = /^\s*([-*•]|\d+[.)])\s+/;
const QUOTED_CELL = /(?<=^|[,;|\t])"(?:[^"]|"")*"(?=[,;|\t]|$)/gm;
const FORMAT_LINE = /^format:(.*)/m;
const versioned = z.looseObject({ format: formatVersion(EXPECTED_FORMAT) });

/** A spreadsheet's cell may hold line breaks. They move to the end of its row, so that later lines keep their numbers. */
function withWholeRows(text: string): string[] {
  const rows = text.replace(QUOTED_CELL, (cell) => cell.replaceAll("\n", "\r")).split("\n");
  return rows.flatMap((row) => row.split("\r").map((_, place) => (place === 0 ? row.replaceAll("\r", " ") : "")));
}

const firstWord = (cell: string): string => /^[\s"'`“”‘’]*([^\s"'`“”‘’:#]*)/.exec(cell)?.[1] ?? "";

/** Any cell may be an id, as in a spreadsheet's rows. Words after an id are a note, and lines above the first a heading. */
function entriesInLines(file: string, text: string, shape: RegExp): Entry[] {
  const stated = FORMAT_LINE.exec(text)?.[1]?.replace(COMMENT, "").trim();
  parseWith(versioned, sourceOf(file, { format: stated }));
  const rows = withWholeRows(text.replace(FORMAT_LINE, "")).flatMap((line, index) => {
    const bare = line.replace(COMMENT, "").replace(BULLET, "");
    const words = bare
      .split(/[,;|\t]/)
      .map(firstWord)
      .filter(Boolean);
    if (words.some((word) => COLUMN_NAME.test(word)) && !words.some((word) => shape.test(word))) return [];
    const ids = words.filter((word) => shape.test(word));
    const problem = (message: string, fix: string): Problem => ({ file, line: index + 1, message, fix });
    const entries = (ids.length > 0 ? ids : words.slice(0, 1)).map((word): Entry => ({ text: word, problem }));
    return { entries, isHeading: ids.length === 0 && !words.some((word) => /\w\.\w+[.-]\w/.test(word)) };
  });
  return rows
    .slice(
      Math.max(
        0,
        rows.findIndex(({ isHeading }) => !isHeading),
      ),
    )
    .flatMap(({ entries }) => entries);
}

/** Lists of ids or of objects with an `id`, and maps from id to reason, under any keys. */
function entriesInData(source: Source, value: unknown, path: Path, shape: RegExp): Entry[] {
  const entry = (text: string, at: Path): Entry => ({
    text,
    problem: (message, fix) => source.locate({ path: at, message, fix }),
  });
  if (Array.isArray(value)) return value.flatMap((item, index) => entriesInData(source, item, [...path, index], shape));
  if (value === null) return [];
  if (!isObject(value)) return [entry(String(value), path)];
  const id = Object.keys(value).find((key) => foldId(key) === "id");
  if (id !== undefined) return entriesInData(source, value[id], [...path, id], shape);
  return Object.entries(value).flatMap(([key, inner]) =>
    shape.test(key.trim()) || typeof inner !== "object"
      ? entry(key, [...path, key])
      : entriesInData(source, inner, [...path, key], shape),
  );
}

/** `shape` tells an id from the words around it. */
export function entriesIn(file: string, shape: RegExp = CHECK_ID): Entry[] {
  const text = readTextFile(file, MAX_BYTES)
    .replace(/[\u200b\ufeff]/g, "")
    .replaceAll("\u00a0", " ");
  if (!/\.(ya?ml|json)$/i.test(file) && !/^\s*[[{]/.test(text)) return entriesInLines(file, text, shape);
  // A reason that many ids share is never copied, so only the limit on aliases bounds it.
  const source = parseSource(file, text, Number.POSITIVE_INFINITY);
  // To YAML, bare lines are one long string.
  if (typeof source.value === "string") return entriesInLines(file, text, shape);
  if (!isObject(source.value)) return entriesInData(source, source.value, [], shape);
  const { format: _, ...listed } = parseWith(versioned, source);
  return entriesInData(source, listed, [], shape);
}
