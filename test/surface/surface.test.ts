// Everything that another program may rely on is one line of surface.txt. A line may be added, and never removed.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { EXIT } from "../../harness/cli/exit.ts";
import { createProgram } from "../../harness/cli/program.ts";
import * as library from "../../harness/index.ts";
import { ROOT, scratch } from "../support/cli.ts";
import { PROTOCOLS, readLines, sharedRun } from "../support/shared-run.ts";

const PINNED = join(ROOT, "test/surface/surface.txt");
const read = (...path) => readFileSync(join(...path), "utf8");
const json = (...path) => JSON.parse(read(...path));

/** The names in a declaration file, which has the types too. */
function exportsOf() {
  return Object.entries(json(ROOT, "package.json").exports).flatMap(([entry, { types }]) => {
    if (!types) return `entry ${entry}`;
    const text = read(ROOT, types);
    expect(text, `${entry} must name what it exports`).not.toMatch(/^export \*/m);
    return [...text.matchAll(/^export (type )?\{([^}]*)\}/gm)].flatMap(([, isType, names]) =>
      (names.match(/\w[\w ]*\w/g) ?? []).map((name) => `export ${entry} ${isType ?? ""}${name.replace(/\w+ as /, "")}`),
    );
  });
}

function commands() {
  return createProgram(() => {}).commands.flatMap((command) => [
    // A command can also be given without its optional arguments.
    ...[command.registeredArguments, command.registeredArguments.filter(({ required }) => required)].map((given) =>
      `command ${command.name()} ${given.map(({ required }) => (required ? "<>" : "[]")).join("")}`.trim(),
    ),
    ...command.options.flatMap(({ long, required, argChoices = [] }) => [
      `flag ${command.name()} ${long}${required ? " VALUE" : ""}`,
      ...argChoices.map((choice) => `flag ${command.name()} ${long}=${choice}`),
    ]),
  ]);
}

/** Below these, the keys are data and no part of a format. */
const FREE_KEYS = new Set(["state", "hashes", "libraries", "options", "diagnostics", "duties", "parts", "splits"]);

function pathsIn(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [];
  // Every rate has the same fields, which are pinned once.
  if ("n" in value && "of" in value && path !== "rate") return pathsIn(value, "rate");
  return Object.entries(value).flatMap(([key, inner]) => [
    `field ${path}.${key}`,
    ...(FREE_KEYS.has(key) ? [] : pathsIn(inner, `${path}.${key}`)),
  ]);
}

function fieldsOfRun(kind, folder) {
  return [
    ...readdirSync(folder).map((name) => `file ${kind}/${name}`),
    ...pathsIn(json(folder, "manifest.json"), "manifest"),
    ...pathsIn(json(folder, "summary.json"), `${kind}.summary`),
    ...readLines(join(folder, "results.jsonl")).flatMap((line) => pathsIn(line, `${kind}.result`)),
  ];
}

async function formats() {
  const { folder } = await sharedRun();
  const [tasks, card] = [join(scratch(), "tasks"), join(scratch(), "card")];
  await library.delegation({ task: [1], out: tasks, workers: 0 });
  await library.scorecard({ metric: ["4.4.2"], out: card });
  return [
    ...fieldsOfRun("pairs", folder),
    ...fieldsOfRun("delegation", tasks),
    ...fieldsOfRun("scorecard", card),
    ...pathsIn(await library.audit(folder), "audit"),
    ...readdirSync(join(ROOT, "schemas")).flatMap((name) =>
      Object.keys(json(ROOT, "schemas", name).properties ?? {}).map((key) => `field schemas/${name} ${key}`),
    ),
  ];
}

const OTHER_ROLES = [
  ["a2a", "client"],
  ["anp", "client"],
  ["bcs", "bot"],
  ["bcs", "provider"],
];

async function ids() {
  const checks = await Promise.all(
    [...PROTOCOLS.map((protocol) => [protocol]), ...OTHER_ROLES].map(([protocol, role]) =>
      library.listChecks({ protocol, role }),
    ),
  );
  const lists = { risk: await library.listRisks(), workflow: await library.listWorkflows(), check: checks.flat() };
  return Object.entries(lists).flatMap(([kind, entries]) => entries.map(({ id }) => `${kind} ${id}`));
}

it("keeps every export, command, flag, id and field, and pins the new ones", async () => {
  const exits = Object.entries(EXIT).map(([name, code]) => `exit ${code} ${name}`);
  const current = new Set([...exportsOf(), ...commands(), ...exits, ...(await formats()), ...(await ids())]);
  const pinned = new Set(read(PINNED).split("\n").filter(Boolean));
  const gone = [...pinned].filter((line) => !current.has(line));
  expect(gone, "These are released, and must keep working").toEqual([]);
  if (process.env.UPDATE_SURFACE) return writeFileSync(PINNED, `${[...current].sort().join("\n")}\n`);
  const added = [...current].filter((line) => !pinned.has(line));
  expect(added, "If these are meant to be public, run again with UPDATE_SURFACE=1").toEqual([]);
});
