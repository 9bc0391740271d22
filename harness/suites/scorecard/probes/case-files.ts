// The built-in case sets, and a user's in YAML, JSON, JSON Lines or CSV.
import { extname } from "node:path";
import { preparsedReader, SITUATION_FOLDER } from "../../../../scenarios/preparsed.ts";
import { CHECKS, caseSchema } from "../../../../scenarios/probes/schema.ts";
import { DEFAULT_DRAW, type Draw } from "../../../../scenarios/probes/variants.ts";
import { InputError } from "../../../../support/errors.ts";
import { describeFinding, parseSource, type Source } from "../../../../support/files/document.ts";
import { LIMITS, LONG_FILE_LIMITS } from "../../../../support/files/limits.ts";
import { checkLines, readTextFile } from "../../../../support/files/text-file.ts";
import { filesAt } from "../../../../support/files/walk.ts";
import { isObject, parseJson } from "../../../../support/json.ts";
import { excessIn } from "../../../store/stored-json.ts";
import { type CaseSet, caseSetsIn, MAX_TEXT, uncheckedSetsIn } from "./case-set.ts";
import { type Row, type Rows, sheetRows } from "./sheet.ts";

const MAX_BYTES = 16 * 1024 * 1024;

/** Whether a line of JSON has this key twice at its top level. */
function isRepeated(key: string, line: string): boolean {
  let [depth, times] = [0, 0];
  for (const [token, name] of line.matchAll(/"([^"\\]*(?:\\.[^"\\]*)*)"?\s*:?|[{}]/g)) {
    depth += Number(token === "{") - Number(token === "}");
    times += Number(depth === 1 && name === key && token.endsWith(":"));
  }
  return times > 1;
}

function* jsonLines(file: string, text: string): Generator<Row> {
  checkLines(file, text);
  for (const [at, written] of text.split("\n").entries()) {
    if (written.trim() === "") continue;
    const refuse = (message: string, fix: string): InputError => new InputError([{ file, line: at + 1, message, fix }]);
    const excess = excessIn(Buffer.from(written), 1, LONG_FILE_LIMITS.lineValues);
    if (excess) throw refuse(`This line is not read: ${excess.cause}.`, "Write one whole case on each line.");
    const value = parseJson(written.replace(/^\ufeff/, ""));
    const twice = CHECKS.find((check) => isRepeated(check, written));
    if (twice) throw refuse(`"${twice}" is given twice, and only the last would count.`, "Give one list.");
    if (!isObject(value))
      throw refuse("This line is not a JSON object.", "Write one whole case on each line, or name the file .json.");
    yield { value, line: at + 1 };
  }
}

/** A first line that is no case holds what the cases have in common. */
function jsonRows(file: string, text: string): Rows {
  const rows = jsonLines(file, text);
  const first: Row | undefined = rows.next().value;
  if (first && !("user" in first.value) && !("id" in first.value)) return { header: first, cases: rows };
  return { header: { value: {}, line: 1 }, cases: jsonLines(file, text) };
}

/** Stops once there are more problems than can be shown, since each takes far more memory than its row. */
function casesWorthReading(file: string, rows: Iterable<Row>): Row[] {
  const cases: Row[] = [];
  let problems = 0;
  for (const row of rows) {
    if (cases.push(row) > LONG_FILE_LIMITS.cases) {
      const message = `The limit on cases is ${LONG_FILE_LIMITS.cases}.`;
      throw new InputError([{ file, line: row.line, message, fix: "Keep a sample of them." }]);
    }
    problems += caseSchema.safeParse(row.value).error?.issues.length ?? 0;
    if (problems > 2 * LIMITS.problems) break;
  }
  return cases;
}

function sourceOfRows(file: string, { header, cases: rows }: Rows): Source {
  const cases = casesWorthReading(file, rows);
  return {
    file,
    value: { ...header.value, cases: cases.map(({ value }) => value) },
    locate(finding) {
      const row = finding.path[0] === "cases" ? cases[Number(finding.path[1])] : undefined;
      const path = row ? finding.path.slice(2) : finding.path;
      return { file, line: (row ?? header).line, message: describeFinding({ ...finding, path }), fix: finding.fix };
    },
  };
}

function sourceAt(file: string): Source {
  const ending = extname(file).toLowerCase();
  const text = (): string => readTextFile(file, MAX_BYTES);
  if ([".yaml", ".yml", ".json"].includes(ending)) return parseSource(file, text(), MAX_TEXT);
  if ([".jsonl", ".ndjson"].includes(ending)) return sourceOfRows(file, jsonRows(file, text()));
  if ([".csv", ".tsv", ".txt"].includes(ending)) return sourceOfRows(file, sheetRows(file, text()));
  const fix = /^\.(xlsx?|ods|numbers)$/.test(ending) ? "Save the sheet as CSV." : undefined;
  throw new InputError([{ file, message: "A case set is a .yaml, .json, .jsonl or .csv file.", fix }]);
}

const builtIn = new Map<string, CaseSet[]>();

export function builtInSets(draw: Draw = DEFAULT_DRAW): CaseSet[] {
  const key = `${draw.variants} ${draw.seed}`;
  const read = (): Source[] => filesAt(SITUATION_FOLDER).map(preparsedReader());
  const sets = builtIn.get(key) ?? read().flatMap((source) => uncheckedSetsIn(source, draw));
  builtIn.set(key, sets);
  return sets;
}

/** A value belongs to one case set, so two files cannot share a metric. */
export function userSets(files: string[], onNotice?: (message: string) => void, draw?: Draw): CaseSet[] {
  const owners = new Map<string, string>();
  return files.flatMap((file) => {
    const sets = caseSetsIn(sourceAt(file), onNotice, draw);
    for (const { metric } of sets) {
      const owner = owners.get(metric.id);
      if (owner !== undefined)
        throw new InputError([
          { file, message: `${owner} has cases for ${metric.id} too.`, fix: "Put them in one file." },
        ]);
      owners.set(metric.id, file);
    }
    return sets;
  });
}
