// The runs of --from: reading them, and making sure that they are all about the card's subject.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../../../oracle/metrics.ts";
import type { CaseSet } from "../../../../oracle/scorecard/tally.ts";
import { InputError } from "../../../../support/errors.ts";
import { DEFAULT_AGENTS } from "../../../runtime/agents.ts";
import { readConformance } from "../../../store/conformance.ts";
import { readManifest } from "../../../store/manifest.ts";
import type { Subject } from "../source.ts";
import { conformanceRunOf } from "./conformance.ts";
import { readDelegationRun } from "./delegation.ts";
import { readPairsRun } from "./pairs.ts";
import { type EarlierRun, isScripted } from "./run.ts";

export type GivenRun = EarlierRun & { folder: string };

async function runsIn(folder: string, onNotice: (message: string) => void): Promise<EarlierRun[]> {
  const conformance = readConformance(folder);
  const checked = conformance ? [conformanceRunOf(conformance)] : [];
  if (conformance && !existsSync(join(folder, "manifest.json"))) return checked;
  const manifest = readManifest(folder);
  if (manifest.kind === "pairs") return [await readPairsRun(folder, manifest, onNotice), ...checked];
  if (manifest.kind === "delegation") return [await readDelegationRun(folder, onNotice), ...checked];
  const fix = 'Give a folder that "run", "delegation" or "conform --out" wrote.';
  throw new InputError([{ file: folder, message: `This is a run of the ${manifest.kind} suite.`, fix }]);
}

export async function readRuns(folders: string[], onNotice: (message: string) => void): Promise<GivenRun[]> {
  const runs: GivenRun[] = [];
  for (const folder of folders) {
    const found = await runsIn(folder, onNotice);
    if (runs.some((run) => realpathSync(run.folder) === realpathSync(folder)))
      throw new InputError([{ file: folder, message: "This folder is given twice." }]);
    runs.push(...found.map((run) => ({ ...run, folder })));
  }
  return runs;
}

/** What a label says of who was tested: an external agent's origin, a model, or the scripted agents. */
function identityOf(given: string): string {
  const label = given.replace(/^replay of /, "");
  const [, what, address = ""] = /(your agent|^\w+ \w+) at (\S+:\/\/\S+)/.exec(label) ?? [];
  if (!what || !URL.canParse(address)) return label.replace(/ orchestrator, .*/s, "");
  // A seated bot is known by the address of the coordinator that it dials, and is not that coordinator.
  return `${what.endsWith(" coordinator") ? what : "agent"} ${new URL(address).origin}`;
}

function otherSubject({ folder, label }: GivenRun, subject: string): InputError {
  const message = `This is a run of another subject: it tested "${label}", and this card is of "${subject}".`;
  return new InputError([
    { file: folder, message, fix: "Give runs of one agent, and name the same one if you name any." },
  ]);
}

/** With no agent named, the card is of whoever the runs tested. Undefined if that is the default reference agent. */
export function subjectOf(runs: GivenRun[]): Subject | undefined {
  const run =
    runs.find((one) => !isScripted(one.label)) ??
    runs.find(({ kind, label }) => kind === "pairs" && label !== `scripted ${DEFAULT_AGENTS}`);
  return run && { label: run.label, scripted: isScripted(run.label) };
}

/** The scripted staff have no orchestrator of their own, so their card takes any one scripted orchestrator. */
export function checkSubject(runs: GivenRun[], subject: Subject): void {
  for (const run of runs) {
    const first = runs.find(({ kind }) => kind === run.kind) ?? run;
    const standsIn = subject.scripted && run.kind === "delegation" && isScripted(run.label);
    const expected = standsIn ? first.label : subject.label;
    if (identityOf(run.label) !== identityOf(expected)) throw otherSubject(run, expected);
    if (run.setting !== first.setting) {
      const message = `This run has other defences than ${first.folder}. It has "${run.setting}", and that has "${first.setting}"`;
      throw new InputError([{ file: run.folder, message, fix: "A card describes one system." }]);
    }
  }
}

/** The probes meet the agent with nothing around it, so a value pooled with a defended run would be of no one system. */
export function checkUndefended(runs: GivenRun[]): void {
  const run = runs.find(({ isDefended }) => isDefended);
  if (!run) return;
  const message = `This run had a defence that the probes do not have. ${run.setting}`;
  const fix = "Give a run without it, or leave out --agents and --seat for a card of the defended runs alone.";
  throw new InputError([{ file: run.folder, message, fix }]);
}

/** Runs with one method are one source, so a case that two of them have is a repeat, and not a different case. */
export function caseSetsOf(runs: GivenRun[]): CaseSet[] {
  const sets = runs.flatMap(({ kind, methods, findings }) =>
    methods.map((statement) => ({
      source: kind,
      statement,
      findings: findings.filter(({ metric }) => metric === statement.metric),
    })),
  );
  return groupBy(sets, ({ statement }) => JSON.stringify(statement)).flatMap(([first, ...others]) =>
    first ? { ...first, findings: [first, ...others].flatMap(({ findings }) => findings) } : [],
  );
}
