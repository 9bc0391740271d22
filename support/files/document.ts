import { type Document, isAlias, isDocument, isMap, isNode, isScalar, isSeq, LineCounter, visit } from "yaml";
import { InputError, messageOf, type Problem } from "../errors.ts";
import { parseBounded } from "./bounded-yaml.ts";
import { LIMITS } from "./limits.ts";
import { misreadings } from "./misreadings.ts";
import { structuralFaults, syntaxFaults } from "./syntax.ts";
import { checkLines, readTextFile } from "./text-file.ts";

export type Path = readonly PropertyKey[];

/** A problem at a place in a document's value. */
export interface Finding {
  path: Path;
  message: string;
  fix?: string;
  /** What later checks must not rely on, when that is not `path`. An empty path spoils nothing. */
  spoils?: Path;
}

/** A user's data, and the way back from a place in it to a line of its file. */
export interface Source {
  file: string;
  value: unknown;
  locate(finding: Finding): Problem;
  /** What YAML has probably read otherwise than it was meant. */
  misreadings?(): Problem[];
}

export function describeFinding({ path, message }: Finding): string {
  return path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message;
}

/** Data that came from code or from a run folder, and so has no lines. */
export function sourceOf(file: string, value: unknown): Source {
  return { file, value, locate: (finding) => ({ file, message: describeFinding(finding), fix: finding.fix }) };
}

export function readSource(file: string): Source {
  return parseSource(file, readTextFile(file, LIMITS.bytes));
}

// A string that is never closed matches too, or the search would start again from each quote in it.
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|(?<![^\s,{}[\]"\d])(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/g;

/** Editors let JSON have comments. They become spaces, so that every line and column stays where it was. */
function withoutJsonComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, (match) => (match.startsWith('"') ? match : match.replace(/[^\n]/g, " ")));
}

/** A `---` with nothing after it starts no second document that is worth refusing. */
function withoutEmptyEnding(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.endsWith("\n---") ? trimmed.slice(0, -3) : text;
}

/** Reads YAML, and JSON as the subset of YAML that it is. */
export function parseSource(file: string, original: string, maxText: number = LIMITS.text): Source {
  checkLines(file, original);
  const text = /\.json$/i.test(file) ? withoutJsonComments(original) : withoutEmptyEnding(original);
  const lineCounter = new LineCounter();
  const at = (offset: number, message: string, fix?: string): Problem => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col, message, fix };
  };
  const document = parseBounded(text, lineCounter);
  if (!isDocument(document)) throw new InputError([at(document.offset, document.message, document.fix)]);
  let faults = syntaxFaults(document, text);
  if (faults.length === 0) faults = structuralFaults(document, maxText);
  if (faults.length > 0) {
    const problems = faults.slice(0, LIMITS.problems).map(({ offset, message, fix }) => at(offset, message, fix));
    throw new InputError(problems.filter(({ line }, index) => line !== problems[index - 1]?.line));
  }
  keepTypedText(document);
  try {
    const value: unknown = document.toJS({ maxAliasCount: -1 });
    const locate = (finding: Finding): Problem =>
      at(offsetOf(document, finding.path), describeFinding(finding), finding.fix);
    const doubts = (): Problem[] =>
      misreadings(document, text)
        .slice(0, LIMITS.problems)
        .map(({ offset, message, fix }) => at(offset, message, fix));
    return { file, value, locate, misreadings: doubts };
  } catch (error) {
    throw new InputError([at(0, `${messageOf(error)}.`, "Write the value out in full.")]);
  }
}

/** YAML reads 0316 as 316 and 1.50 as 1.5. A number that would not be written back as it was typed stays text. */
function keepTypedText(document: Document): void {
  visit(document, {
    Scalar(role, node) {
      const converted = typeof node.value === "number" || (role === "key" && typeof node.value !== "symbol");
      if (converted && node.source !== undefined && String(node.value) !== node.source) node.value = node.source;
    },
  });
}

/** Where the deepest part of the path that the file has begins. Ids ignore letter case, so keys do too. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const segment of path) {
    if (isAlias(node)) node = node.resolve(document);
    // A list may be written as its one item.
    if (segment === 0 && !isSeq(node)) continue;
    let marker: unknown;
    if (isSeq(node)) {
      node = marker = node.items[Number(segment)];
    } else if (isMap(node)) {
      const keyed = node.items.map((pair) => ({ pair, key: isScalar(pair.key) ? String(pair.key.value) : "" }));
      const match =
        keyed.find(({ key }) => key === String(segment)) ??
        keyed.find(({ key }) => key.toLowerCase() === String(segment).toLowerCase());
      [marker, node] = [match?.pair.key, match?.pair.value];
    }
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
  }
  return offset;
}
