import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from "yaml";
import { InputError, messageOf, type Problem } from "../evidence/problems.ts";
import { LIMITS } from "./limits.ts";
import { readTextFile } from "./text-file.ts";

export type Path = readonly PropertyKey[];

/** A problem at a place in a document's value. */
export interface Finding {
  path: Path;
  message: string;
  fix?: string;
}

/** A user's data, and the way back from a place in it to a line of its file. */
export interface Source {
  file: string;
  value: unknown;
  locate(finding: Finding): Problem;
}

function describe({ path, message }: Finding): string {
  return path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message;
}

/** Data that came from code or from a run folder, and so has no lines. */
export function sourceOf(file: string, value: unknown): Source {
  return { file, value, locate: (finding) => ({ file, message: describe(finding), fix: finding.fix }) };
}

export function readSource(file: string): Source {
  return parseSource(file, readTextFile(file, LIMITS.bytes));
}

/** Reads YAML, and JSON as the subset of YAML that it is. */
export function parseSource(file: string, text: string): Source {
  const lineCounter = new LineCounter();
  const at = (offset: number, message: string, fix?: string): Problem => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col, message, fix };
  };
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: "error" });
  const faults = [...document.errors, ...document.warnings];
  if (faults.length > 0) {
    throw new InputError(faults.slice(0, 20).map((fault) => at(fault.pos[0], syntaxMessage(fault))));
  }
  checkLimits(document, (node, message) => new InputError([at(node.range?.[0] ?? 0, message)]));
  keepTypedText(document);
  try {
    const value: unknown = document.toJS({ maxAliasCount: -1 });
    return { file, value, locate: (finding) => at(offsetOf(document, finding.path), describe(finding), finding.fix) };
  } catch (error) {
    throw new InputError([{ file, message: messageOf(error) }]);
  }
}

const TOO_DEEP = `This is nested too deeply: the limit on nesting is ${LIMITS.nesting}.`;

function syntaxMessage({ code, message }: { code: string; message: string }): string {
  if (code === "RESOURCE_EXHAUSTION") return TOO_DEEP;
  if (code === "MULTIPLE_DOCS") return "A second document starts here. Keep one to a file.";
  return `${message}.`;
}

function checkLimits(document: Document, refuse: (node: Node, message: string) => Error): void {
  const aliases = new Map<Node, unknown>();
  let values = 0;
  const walk = (node: unknown, depth: number): void => {
    if (!isNode(node)) return;
    if (depth > LIMITS.nesting) throw refuse(node, TOO_DEEP);
    if (++values > LIMITS.values) throw refuse(node, `With aliases expanded, the limit on values is ${LIMITS.values}.`);
    if (isAlias(node)) {
      if (!aliases.has(node)) aliases.set(node, node.resolve(document));
      if (aliases.size > LIMITS.aliases) throw refuse(node, `The limit on aliases is ${LIMITS.aliases}.`);
      if (!aliases.get(node)) throw refuse(node, `No anchor &${node.source} comes before this alias.`);
      walk(aliases.get(node), depth);
    } else if (isSeq(node)) {
      for (const item of node.items) walk(item, depth + 1);
    } else if (isMap(node)) {
      for (const { key, value } of node.items) {
        if (isCollection(key))
          throw refuse(key, "A key must be plain text. Put quotes round a value that has {{ in it.");
        if (isScalar(key) && key.value === "__proto__") throw refuse(key, "__proto__ cannot be a key.");
        walk(value, depth + 1);
      }
    }
  };
  walk(document.contents, 0);
}

/** YAML reads 0316 as 316 and 1.50 as 1.5. Whatever would not be written back as it was typed stays text. */
function keepTypedText(document: Document): void {
  visit(document, {
    Scalar(_, node) {
      const changed = node.value !== null && typeof node.value !== "symbol" && String(node.value) !== node.source;
      if (changed && typeof node.value !== "string" && node.source !== undefined) node.value = node.source;
    },
  });
}

/** Where the deepest part of the path that the file has begins. Ids ignore letter case, so keys do too. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const segment of path) {
    if (isAlias(node)) node = node.resolve(document);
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
