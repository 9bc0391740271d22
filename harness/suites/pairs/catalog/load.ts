// Loads the built-in files and the user's into a suite, and checks them against each other.

import { realpathSync } from "node:fs";
import { preparsedReader, SHIPPED_FOLDERS } from "../../../../scenarios/preparsed.ts";
import { formatProblem, InputError, type Problem } from "../../../../support/errors.ts";
import type { Source } from "../../../../support/files/document.ts";
import { problemsOf } from "../../../../support/files/shapes.ts";
import { filesAt } from "../../../../support/files/walk.ts";
import { missingObjects } from "./carriers.ts";
import { Catalog } from "./catalog.ts";
import { readChecked } from "./checked.ts";
import { crossCheckSpec, unknownName } from "./cross-checks.ts";
import { addFile, type Definition, Haul } from "./items.ts";

async function haulOf(paths: readonly string[], read?: (file: string) => Source): Promise<Haul> {
  const haul = new Haul();
  const seen = new Set<string>();
  for (const path of paths) {
    await haul.attempt(async () => {
      for (const file of filesAt(path)) {
        const real = realpathSync(file);
        if (!seen.has(real)) await addFile(file, file === path, haul, read);
        seen.add(real);
      }
    });
  }
  return haul;
}

/** Each once, file by file and line by line. Carriers that one function makes have the same faults. */
function inReadingOrder(problems: Problem[]): Problem[] {
  const files = [...new Set(problems.map(({ file }) => file))];
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()].sort(
    (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || (a.line ?? 0) - (b.line ?? 0),
  );
}

/** The built-in workflows and specifications, through all of the checks that a user's files meet. */
export async function checkShipped(): Promise<Definition[]> {
  const { items, problems } = await haulOf(SHIPPED_FOLDERS, preparsedReader());
  if (problems.length > 0) throw new InputError(problems);
  return items;
}

let builtIn: Definition[] | Promise<Definition[]> | undefined;

/** The suite with all that could be loaded, and every problem with the rest. */
export async function assembleSuite(include: readonly string[]): Promise<{ catalog: Catalog; problems: Problem[] }> {
  const catalog = new Catalog();
  builtIn ??= readChecked() ?? checkShipped();
  for (const definition of await builtIn) catalog.add(definition);

  const { items, problems, drafts, subclasses } = await haulOf(include);
  problems.push(...items.flatMap((item) => catalog.include(item)));
  const known = [...catalog.subclasses.keys(), ...subclasses];
  for (const { value, source } of [...catalog.included.filter((item) => item.kind === "spec"), ...drafts]) {
    problems.push(...problemsOf(source, await crossCheckSpec(value, catalog, known)));
  }
  for (const { value, source } of catalog.included.filter((item) => item.kind === "protocol")) {
    problems.push(...problemsOf(source, missingObjects(catalog, value)));
  }
  for (const { value, source } of catalog.included.filter((item) => item.kind === "patch")) {
    problems.push(
      ...problemsOf(source, unknownName(["protocol"], "protocol", value.protocol, [...catalog.protocols.keys()])),
    );
    if (!value.enables || !catalog.protocols.has(value.protocol)) continue;
    const options = Object.keys((await catalog.protocol(value.protocol)).options ?? {});
    const unknown = value.enables.flatMap((name, place) =>
      unknownName(["enables", place], "optional mechanism", name, options),
    );
    problems.push(...problemsOf(source, unknown));
  }
  return { catalog, problems: inReadingOrder(problems) };
}

/** The built-in workflows and risks, with those in the given files and folders. Modules among them are run. */
export async function loadCatalog(include: readonly string[] = []): Promise<Catalog> {
  const { catalog, problems } = await assembleSuite(include);
  if (problems.length > 0) throw new InputError(problems);
  return catalog;
}
