// What can be wrong with a YAML or JSON text before its meaning is looked at.
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, type YAMLError, type YAMLMap } from "yaml";
import { LIMITS } from "./limits.ts";

export interface Fault {
  offset: number;
  message: string;
  fix: string;
}

export const TOO_DEEP = {
  message: `This is nested too deeply: the limit on nesting is ${LIMITS.nesting}.`,
  fix: "Look for a bracket that is not closed, or flatten it.",
};
export const TOO_MANY_VALUES = {
  message: `With aliases expanded, the limit on values is ${LIMITS.values}.`,
  fix: "Use fewer values, and fewer aliases inside anchors.",
};
const QUOTE_IT = 'If this is text, put quotes round it: a ": " or a sign at its start needs them. Or mend the indent.';

const EXPLAINED: Record<string, Partial<Fault>> = {
  RESOURCE_EXHAUSTION: TOO_DEEP,
  MULTIPLE_DOCS: { message: "A second document starts here.", fix: "Keep one to a file." },
  TAB_AS_INDENT: { message: "This line is indented with a tab, which YAML forbids.", fix: "Indent with spaces." },
  BAD_DQ_ESCAPE: { fix: "Double the backslash, or use single quotes." },
  BAD_INDENT: { fix: "Line it up with its neighbours, and close any bracket above it." },
  MISSING_CHAR: { fix: "Look for a quote, bracket, comma or colon that is missing here or just above." },
  BAD_SCALAR_START: { fix: "Put quotes round it." },
  TAG_RESOLVE_FAILED: { message: "Tags that start with ! are not supported.", fix: "Put quotes round the text." },
  BLOCK_AS_IMPLICIT_KEY: { fix: QUOTE_IT },
  BLOCK_IN_FLOW: { fix: QUOTE_IT },
  MULTILINE_IMPLICIT_KEY: { fix: "Put a colon and a space after the key, and line it up with its neighbours." },
};

// What pasting from a page or a chat leaves behind. The parser trips on these far from where they are.
const PASTED: [RegExp, Omit<Fault, "offset">][] = [
  [/^`(?=``)/m, { message: "This is a Markdown code fence.", fix: "Remove the lines with ``` on them." }],
  [
    /^(?: *|[^#\n:]*:)[\u00a0\u3000]/m,
    { message: "This is a no-break or full-width space.", fix: "Replace each one with an ordinary space." },
  ],
];

export function syntaxFaults({ errors, warnings }: Document, text: string): Fault[] {
  const all = [...errors, ...warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  for (const [pattern, fault] of all.length > 0 ? PASTED : []) {
    const match = pattern.exec(text);
    if (match) return [{ offset: match.index + match[0].length - 1, ...fault }];
  }
  // After either of these the parser has lost its place, and what else it says would mislead.
  const cause = ["RESOURCE_EXHAUSTION", "TAB_AS_INDENT"].find((code) => all.some((error) => error.code === code));
  const explain = ({ code, message, pos }: YAMLError): Fault => ({
    offset: Math.min(pos[0], text.trimEnd().length),
    message: `${message.slice(0, 160)}.`,
    fix: "Check the indent, quotes and brackets here and just above.",
    ...EXPLAINED[code],
  });
  return all.filter(({ code }) => code === (cause ?? code)).map(explain);
}

const faultAt = (node: Node, fault: Omit<Fault, "offset">): Fault => ({ offset: node.range?.[0] ?? 0, ...fault });

function* keyFaults(map: YAMLMap, document: Document): Generator<Fault> {
  const seen = new Set<string>();
  for (const { key, value } of map.items) {
    if (!isScalar(key)) {
      const fault = { message: "A key must be plain text.", fix: "Put quotes round a value that starts with {{." };
      yield faultAt(isNode(key) ? key : map, fault);
    } else if (typeof key.value === "symbol") {
      const merged = (isSeq(value) ? value.items : [value]).map((one) => (isAlias(one) ? one.resolve(document) : one));
      if (merged.some((one) => one !== undefined && !isMap(one))) {
        yield faultAt(key, { message: "Only a map can be merged.", fix: "Put the anchor on a map." });
      }
    } else {
      const name = key.source ?? String(key.value);
      if (name === "__proto__") yield faultAt(key, { message: "__proto__ cannot be a key.", fix: "Rename it." });
      if (seen.has(name)) {
        yield faultAt(key, { message: `The key "${name}" is used twice in this map.`, fix: "Remove or rename one." });
      }
      seen.add(name);
    }
  }
}

const lengthOf = (node: unknown): number => (isScalar(node) ? (node.source?.length ?? 0) : 0);

/** Bad keys and aliases, or else the first limit that is passed. The walk follows aliases and stops at a limit. */
export function structuralFaults(document: Document, maxText: number): Fault[] {
  const faults: Fault[] = [];
  const targets = new Map<Node, Node | undefined>();
  const checked = new Set<Node>();
  let [values, characters] = [0, 0];
  const walk = (node: unknown, above: Node[]): Fault | undefined => {
    if (!isNode(node)) return undefined;
    if (above.length > LIMITS.nesting) return faultAt(node, TOO_DEEP);
    if (++values > LIMITS.values) return faultAt(above[1] ?? node, TOO_MANY_VALUES);
    characters += isMap(node) ? node.items.reduce((sum, { key }) => sum + lengthOf(key), 0) : lengthOf(node);
    if (characters > maxText) {
      const message = `With aliases expanded, the limit on text is ${maxText} characters.`;
      return faultAt(above.at(-1) ?? node, { message, fix: "Use fewer aliases of long texts." });
    }
    if (isAlias(node)) {
      if (!targets.has(node)) targets.set(node, node.resolve(document));
      const target = targets.get(node);
      const fix = "Write the value out.";
      if (targets.size > LIMITS.aliases)
        return faultAt(node, { message: `The limit on aliases is ${LIMITS.aliases}.`, fix });
      if (!target) {
        const message = `No anchor &${node.source} comes before this alias.`;
        return faultAt(node, { message, fix: "Add the anchor above or, if this is text, put quotes round it." });
      }
      if (!above.includes(target)) return walk(target, above);
      return faultAt(node, { message: `*${node.source} is inside its own anchor, so it never ends.`, fix });
    }
    const children = isMap(node) ? node.items.map(({ value }) => value) : isSeq(node) ? node.items : [];
    const trail = [...above, node];
    for (const child of children) {
      const stop = walk(child, trail);
      if (stop) return stop;
    }
    if (isMap(node) && !checked.has(node)) for (const fault of keyFaults(node, document)) faults.push(fault);
    checked.add(node);
    return undefined;
  };
  const stop = walk(document.contents, []);
  return stop ? [stop] : faults.sort((a, b) => a.offset - b.offset);
}
