// Whether a run may go on, and with which options.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../support/errors.ts";
import { own, unique } from "../../support/json.ts";
import { VERSION } from "../../support/package.ts";
import { readInputs, type StoredInputs } from "../store/inputs.ts";
import { changeWarnings, hasAgents, type Manifest, readManifest } from "../store/manifest.ts";
import type { RunWriter } from "../store/writer.ts";
import { difference, differencesOf, type Identity } from "./identity.ts";
import { flagOf, givenOf, isNeededAgain, keptOptions, sharedOptions, withheldOptions } from "./options.ts";
import { changesSince, setupHere } from "./setup.ts";
import type { Control, Suite } from "./suite.ts";

function refusal(folder: string, differences: string[]): InputError {
  const message = "This run cannot be resumed, because it would no longer be the same run.";
  const fix = "Undo these changes, or start a new run in another folder.";
  return new InputError([{ file: folder, message, fix }, ...differences.map((text) => ({ message: `  ${text}` }))]);
}

/** The run to go on with. There is none when the first invocation was killed before it wrote anything. */
export function earlierRun(suite: Suite, folder: string, given: object): Manifest | undefined {
  const saysWhatToRun = Object.keys(keptOptions(suite, given)).length + withheldOptions(suite, given).length > 0;
  if (!existsSync(join(folder, "manifest.json")) && saysWhatToRun) return undefined;
  return readManifest(folder, suite);
}

/** The given options, over those of the run. */
export function resumedOptions<Options extends object>(
  suite: Suite,
  folder: string,
  manifest: Manifest,
  given: Options,
): Options {
  const options = { ...sharedOptions(suite, manifest.options), ...Object.fromEntries(givenOf(given)) };
  const needed = unique([...(manifest.withheld ?? []), ...withheldOptions(suite, manifest.options)]);
  const missing = needed.filter((name) => !Object.hasOwn(options, name) && isNeededAgain(suite, name, manifest.hashes));
  if (missing.length > 0) {
    const message = `This run was started with ${missing.map(flagOf).join(" and ")}.`;
    const fix = "Give that again: code, addresses and secrets are never taken from a folder.";
    throw new InputError([{ file: folder, message, fix }]);
  }
  const [before, now] = [manifest.options, keptOptions(suite, options)];
  const defaults: Record<string, unknown> = { repeat: 1, ...suite.defaults };
  // A value and a list of that one value are the same choice, and so are 1 and "1".
  const spelled = (value: unknown): string =>
    JSON.stringify([value].flat().map((item) => (typeof item === "object" ? item : String(item))));
  const changed = unique([...Object.keys(before), ...Object.keys(now)]).flatMap((name) => {
    const [theirs, ours] = [own(before, name) ?? own(defaults, name), own(now, name) ?? own(defaults, name)];
    const isSame = own(suite.rules, name) === "adjustable" || spelled(theirs) === spelled(ours);
    return isSame ? [] : difference(flagOf(name), theirs, ours);
  });
  if (changed.length > 0) throw refusal(folder, changed);
  return options as Options;
}

/** If the stored inputs are damaged, the current ones are used. `checkSameRun` then compares their hashes. */
export function inputsToResume(folder: string, manifest: Manifest, { onNotice }: Control): StoredInputs | undefined {
  try {
    return readInputs(folder, manifest);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onNotice(`${error.message} Today's inputs will serve if they are the same as the run's.`);
    return undefined;
  }
}

/** A different version of protocanary is not in itself a reason to refuse a resume. */
export function checkSameRun(folder: string, manifest: Manifest, planned: Identity): void {
  const identity = hasAgents(manifest, planned.agents) ? { ...planned, agents: manifest.agents } : planned;
  if (differencesOf(manifest, { ...identity, version: manifest.version }).length > 0)
    throw refusal(folder, differencesOf(manifest, identity));
}

/** Options from a manifest have been through no command line, so a plan that fails may be the manifest's fault. */
export function unplannable(folder: string, error: unknown): InputError {
  const problems = error instanceof InputError ? error.problems : [{ message: messageOf(error) }];
  if (problems.some(({ file }) => file !== undefined)) return new InputError(problems);
  const message = "The options that were not given again came from this file.";
  return new InputError([...problems, { file: join(folder, "manifest.json"), message }]);
}

/**
 * Other code is no ground for a refusal: a long run may have stopped on the very fault that was then mended. So a change
 * is recorded before anything is added under it, and the warnings for all changes so far are returned.
 */
export function recordSetup(writer: RunWriter, manifest: Manifest, kept: number): string[] {
  const now = setupHere();
  const what = changesSince(manifest, now);
  if (what.length === 0) return changeWarnings(manifest);
  const changes = [...(manifest.changes ?? []), { at: new Date().toISOString(), kept, what, version: VERSION, ...now }];
  writer.writeManifest({ ...manifest, changes });
  return changeWarnings({ changes });
}
