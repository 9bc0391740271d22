// A YAML tree takes hundreds of times the memory of its text, so the limits are watched while it is built.
import { Composer, CST, type Document, Lexer, type LineCounter, Parser, YAMLParseError } from "yaml";
import { LIMITS, LONG_FILE_LIMITS } from "./limits.ts";
import { type Fault, TOO_DEEP, TOO_MANY_VALUES } from "./syntax.ts";

// These stop only what is far past a limit. The exact checks follow, on the finished tree.
const MAX_OPEN = 4 * LIMITS.nesting;
const MAX_OF_A_KIND = 3 * LIMITS.values;
const LAYOUT = ["space", "newline", "comment"];
const TOO_MUCH_LAYOUT = {
  message: `The limit on spaces, line ends and comments is ${LONG_FILE_LIMITS.layout}.`,
  fix: "Is it the right file?",
};

function tokensOf(text: string, lineCounter: LineCounter): CST.Token[] | Fault {
  const parser = new Parser(lineCounter.addNewLine);
  const tokens: CST.Token[] = [];
  const counts = new Map<string, number>();
  let [isScalarText, layout] = [false, 0];
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    // A scalar comes as a mark and then its text, which may look like anything.
    const kind: string = isScalarText ? "text" : (CST.tokenType(lexeme) ?? "error");
    isScalarText = kind === "scalar";
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    if (LAYOUT.includes(kind)) layout += 1;
    else if (count > MAX_OF_A_KIND) return { offset: parser.offset, ...TOO_MANY_VALUES };
    if (layout > LONG_FILE_LIMITS.layout) return { offset: parser.offset, ...TOO_MUCH_LAYOUT };
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > MAX_OPEN) return { offset: parser.stack[LIMITS.nesting + 2]?.offset ?? 0, ...TOO_DEEP };
  }
  return [...tokens, ...parser.end()];
}

/** The text's one document, or the limit that it passes. */
export function parseBounded(text: string, lineCounter: LineCounter): Document | Fault {
  const tokens = tokensOf(text, lineCounter);
  if (!Array.isArray(tokens)) return tokens;
  const composer = new Composer({
    // A %YAML 1.1 directive must not turn "no" into false, so the schema is fixed.
    schema: "core",
    merge: true,
    uniqueKeys: false,
    logLevel: "error",
    // Tags such as !!omap give values that are not JSON, and whose members no limit would count.
    resolveKnownTags: false,
  });
  const [first, second] = composer.compose(tokens, true, text.length);
  const document = first as Document;
  if (second) document.errors.push(new YAMLParseError([second.range[0], second.range[1]], "MULTIPLE_DOCS", ""));
  return document;
}
