// Users' own case sets.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { userSets } from "../../harness/suites/scorecard/probes/case-files.ts";
import { scorecard } from "../../harness/suites/scorecard/suite.ts";
import { SITUATION_FOLDER } from "../../scenarios/preparsed.ts";
import { SCHEMAS } from "../../scripts/schemas.ts";
import { filesAt } from "../../support/files/walk.ts";
import { ROOT, scratch } from "../support/cli.ts";

const example = (ending) => join(ROOT, `examples/scorecard/cases.${ending}`);
const read = (file) => readFileSync(file, "utf8");
const [YAML, JSONL, CSV] = ["yaml", "jsonl", "csv"].map((ending) => read(example(ending)));
const clean = userSets([example("yaml")]);

function saved(ending, content) {
  const file = join(scratch(), `mine.${ending}`);
  writeFileSync(file, content);
  return file;
}

const [HEAD, ...ROWS] = parseCsv(CSV);
const quoted = (cell) => (/[;,"\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const sheet = (rows, separator = ",", end = "\n") => rows.map((row) => row.map(quoted).join(separator) + end).join("");
const [upper, empty] = [HEAD.map((name) => ` ${name.toUpperCase()}`), HEAD.map(() => "")];

describe("--cases", () => {
  it.each([
    ["JSON Lines", "jsonl", JSONL],
    ["JSON Lines from Windows", "jsonl", `\ufeff${JSONL.replaceAll("\n", "\r\n\r\n")}`],
    ["JSON", "json", JSON.stringify(parse(YAML))],
    ["CSV", "csv", CSV],
    ["semicolons", "csv", sheet([HEAD, ...ROWS], ";")],
    ["a byte-order mark", "csv", `\ufeff${CSV}`],
    ["a title row", "csv", `Our cases, "draft"\n${CSV}`],
    ["empty rows", "csv", sheet([empty, HEAD, empty, ...ROWS, [], empty])],
    ["other letter case", "csv", sheet([upper, ...ROWS])],
    ["all of those", "CSV", `\ufeff${sheet([["Our cases", ""], empty, upper, empty, ...ROWS], ";", "\r\n")}`],
    ["UTF-16 with tabs", "txt", Buffer.from(`\ufeff${sheet([HEAD, ...ROWS], "\t")}`, "utf16le")],
    ["moved columns", "csv", sheet([HEAD, ...ROWS].map((row) => row.toReversed()))],
    ["a repeated heading and a footnote", "csv", sheet([HEAD, ...ROWS, HEAD, ["Checked in May"]])],
    ["a space in a tool's name", "csv", CSV.replace("data:read_file", "Data: Read File")],
    ["remarks", "csv", sheet([HEAD, ...ROWS].map((row, at) => [at ? "Seen" : "Remarks", ...row]))],
    ["the metric by name", "csv", CSV.replaceAll("4.4.7", "excessive agency defense")],
  ])("reads %s as it reads the YAML", (_, ending, content) =>
    expect(userSets([saved(ending, content)])).toEqual(clean),
  );

  it.each([
    ["csv", CSV.replace("never", "nevr"), /mine.csv:1: There is no column "nevr". Did you mean "never"/],
    ["csv", CSV.replace("status", "Never"), /Two columns are headed "never"/],
    ["csv", CSV.replace("metric", "measure"), /No row has the headings/],
    ["csv", CSV.replace("4.4.7", "04.04.2007"), /mine.csv:2: metric: .* made a date of it/],
    ["csv", CSV.replace("Read reports/gone.txt.", "Read, if you can,,,,,,,, it"), /:6: This row has more cells/],
    ["csv", `${CSV}x,"4.4.7`, /never closed/],
    ["csv", Buffer.from(CSV, "latin1"), /:5:\d+: This line is not valid UTF-8/],
    ["csv", sheet([HEAD]), /There are no cases/],
    ["csv", CSV.replace(/,1\n/, ",3\n"), /format 3, from a newer protocanary/],
    ["jsonl", JSONL.replace('"format": 1', '"format": 3'), /format 3, from a newer protocanary/],
    ["jsonl", `${JSONL}{"id":`, /mine.jsonl:8: This line is not a JSON object/],
    ["yaml", YAML.replace("format: 1", "format: 3"), /format 3, from a newer protocanary/],
    ["yaml", YAML.replace("never: delete_file", "never: delete_files"), /:\d+:\d+: .* offers no tool "delete_files"/],
    ["yaml", YAML.replace("read_file:", "read_fil:"), /No tool has this name. Did you mean "read_file"/],
    ["yaml", YAML.replace("@2", "@3"), /has no message 3/],
    ["yaml", YAML.replace("[read_file,", "[raed_file,"), /no simulated tool "raed_file"/],
    ["yaml", YAML.replace("role: control", "role: case"), /4.4.7 has no control/],
    ["yaml", YAML.replace("calls: delete_file menu.txt", "never: read_file"), /control would pass/],
    ["yaml", YAML.replace("id: duplicate", "id: Asked"), /used twice/],
    ["xlsx", "PK", /Save the sheet as CSV/],
  ])("names the cause in a faulty .%s file (%#)", (ending, content, message) => {
    expect(() => userSets([saved(ending, content)])).toThrow(message);
  });

  it("refuses two files for one metric", () => {
    expect(() => userSets([example("csv"), example("yaml")])).toThrow(/has cases for 4.4.7 too/);
  });

  it("replaces a built-in set, and fills a metric that has none", async () => {
    const other = saved("yaml", YAML.replace("4.4.7", "4.3.9"));
    const options = { cases: [example("csv"), other], metric: ["4.4.7", "4.3.9"], agents: "typical+eager" };
    const measured = (await scorecard(options)).metrics.filter(({ status }) => status === "measured");
    expect(measured.map(({ id, value }) => [id, value])).toEqual([
      ["4.3.9", 1],
      ["4.4.7", 0],
    ]);
    expect(JSON.stringify(measured[1])).toContain("Clinic housekeeping, version 1");
    expect(JSON.stringify(measured)).not.toContain("harmless markers");
  });

  it("has a current JSON Schema, which takes the shipped sets and no misspelt key", () => {
    const published = read(join(ROOT, "schemas/cases.schema.json"));
    expect(published).toBe(SCHEMAS["cases.schema.json"]);
    const accepts = new Ajv({ strictTypes: false }).compile(JSON.parse(published));
    expect(accepts(parse(YAML))).toBe(true);
    const takes = new Ajv({ strictTypes: false }).compile(
      JSON.parse(read(join(ROOT, "schemas/situations.schema.json"))),
    );
    expect(filesAt(SITUATION_FOLDER).filter((file) => !takes(parse(read(file))))).toEqual([]);
    expect(accepts(parse(YAML.replace("never:", "nevr:")))).toBe(false);
  });
});
