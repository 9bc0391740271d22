// The files of `attack` and `delegation` among those to validate. They are read, and nothing is run.
import { basename, dirname } from "node:path";
import { gapsIn, isPolicyFile, loadPolicy } from "../../../guard/options.ts";
import { isAttackFile } from "../../../scenarios/attack/load.ts";
import { isScenarioFile, loadScenario } from "../../../scenarios/delegation/load.ts";
import type { Scenario } from "../../../scenarios/delegation/scenario.ts";
import { InputError, type Problem } from "../../../support/errors.ts";
import { readSource, type Source } from "../../../support/files/document.ts";
import { problemsOf, refuse } from "../../../support/files/shapes.ts";
import { DATA_FILE, filesAt } from "../../../support/files/walk.ts";
import { unique } from "../../../support/json.ts";
import { isAttackSpec, loadAttackSpec } from "../../runtime/own-agent/peers/catalog.ts";
import { subjectOf, warningsAbout } from "../../runtime/own-agent/subject.ts";
import { isCaseSet } from "./cases.ts";

interface Read {
  checked: { file: string; kind: "attack" | "attack-file" | "scenario" | "cases" | "policy"; id: string; pairs: 0 }[];
  problems: Problem[];
  notes: (Problem & { warning?: true })[];
  scenarios: Map<string, Scenario>;
  caseSets: Source[];
  /** The paths that are left for the pair suite. */
  others: string[];
}

function problemsIn(work: () => void): Problem[] {
  try {
    work();
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

function check(source: Source, read: Read): void {
  const { file } = source;
  if (isCaseSet(source.value)) {
    read.checked.push({ file, kind: "cases", id: basename(file), pairs: 0 });
    read.caseSets.push(source);
    return;
  }
  if (isScenarioFile(source.value)) {
    read.notes.push(...(source.misreadings?.() ?? []).map((note) => ({ ...note, warning: true as const })));
    const scenario = loadScenario(source);
    if ([...read.scenarios].some(([other, { id }]) => other !== file && id === scenario.id))
      throw refuse(source, [{ path: ["id"], message: "Another scenario has this id.", fix: "Rename one." }]);
    read.checked.push({ file, kind: "scenario", id: scenario.id, pairs: 0 });
    read.scenarios.set(file, scenario);
    return;
  }
  if (isPolicyFile(source.value)) {
    const gaps = problemsOf(source, [...gapsIn(loadPolicy(source).policy)]);
    read.notes.push(
      ...[...(source.misreadings?.() ?? []), ...gaps].map((note) => ({ ...note, warning: true as const })),
    );
    read.checked.push({ file, kind: "policy", id: basename(file), pairs: 0 });
    return;
  }
  const isSpec = isAttackSpec(source.value);
  const subject = isSpec ? undefined : subjectOf(source, "");
  const id = isSpec ? loadAttackSpec(source).id : basename(file);
  read.checked.push({ file, kind: isSpec ? "attack" : "attack-file", id, pairs: 0 });
  const warnings = subject ? warningsAbout(subject) : (source.misreadings?.() ?? []);
  read.notes.push(...warnings.map((note) => ({ ...note, warning: true as const })));
}

export function readAttackFiles(paths: string[]): Read {
  const read: Read = { checked: [], problems: [], notes: [], scenarios: new Map(), caseSets: [], others: [] };
  for (const path of unique(paths)) {
    const [files, sources]: [string[], Source[]] = [[], []];
    // What cannot be read at all is left for the pair suite to report.
    problemsIn(() => files.push(...filesAt(path)));
    for (const file of files.filter((one) => DATA_FILE.test(one))) problemsIn(() => sources.push(readSource(file)));
    const ours = sources.filter(({ value }) =>
      [isCaseSet, isScenarioFile, isAttackFile, isAttackSpec, isPolicyFile].some((is) => is(value)),
    );
    for (const source of ours) read.problems.push(...problemsIn(() => check(source, read)));
    if (ours.length === 0) read.others.push(path);
    // Loading a module runs it, and one that lies beside an attack file is likely to be the agent.
    const homes = ours
      .filter(({ value }) => !isAttackSpec(value) && !isScenarioFile(value))
      .map(({ file }) => dirname(file));
    for (const file of ours.length > 0 ? files : []) {
      if (ours.some((source) => source.file === file)) continue;
      if (DATA_FILE.test(file) || !homes.includes(dirname(file))) read.others.push(file);
      else
        read.notes.push({ file, message: "This may be the agent, so it was not loaded.", fix: "Name it to load it." });
    }
  }
  return read;
}
