// Playing a stored run again, with its recorded exchanges in the place of a provider.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { TraceEvent } from "../../../evidence/events.ts";
import type { Exchange } from "../../../models/recording.ts";
import { InputError } from "../../../support/errors.ts";
import { own, parseJson, unique } from "../../../support/json.ts";
import { readManifest } from "../../store/manifest.ts";
import { unpackTrace } from "../../store/trace-file.ts";
import { difference, type Identity } from "../identity.ts";
import { type EngineOptions, flagOf, givenOf, isNeededAgain, sharedOptions } from "../options.ts";
import { changesSince, setupHere } from "../setup.ts";
import type { Suite } from "../suite.ts";

const call = z.looseObject({ id: z.string(), name: z.string(), arguments: z.string() });
const exchange = z
  .looseObject({
    execution: z.string(),
    purpose: z.string(),
    participant: z.string(),
    turn: z.int(),
    tokens: z.object({ input: z.number(), output: z.number() }),
    latency: z.number(),
    retries: z.int(),
    said: z.looseObject({ text: z.string(), calls: z.array(call) }).optional(),
    failure: z.string().optional(),
  })
  .refine(({ said, failure }) => (said === undefined) !== (failure === undefined));
const header = z.object({ exchanges: z.array(exchange).default([]) });

/** The `exchanges` of a part of a stored trace. */
export function checkedExchanges(holder: unknown, file: string): Exchange[] {
  const parsed = header.safeParse(holder === undefined ? {} : holder);
  if (parsed.success) return parsed.data.exchanges as unknown as Exchange[];
  throw new InputError([{ file, line: 1, message: "This trace is damaged: its model exchanges cannot be read." }]);
}

/** Most suites keep them in the first line of a job's trace. */
export function recordedExchanges(file: string): Exchange[] {
  const text = unpackTrace(file).toString();
  return checkedExchanges(parseJson(text.slice(0, `${text}\n`.indexOf("\n"))) ?? null, file);
}

/** A recording stops where its execution ran out of time. Its replay then fails, and is given the same ending. */
export function withRecordedTimeout(trace: TraceEvent[], recorded: () => TraceEvent[] | undefined): TraceEvent[] {
  const end = trace.at(-1);
  if (end?.type !== "end" || end.status !== "failed") return trace;
  const theirs = recorded()?.at(-1);
  if (theirs?.type !== "end" || theirs.status !== "timeout") return trace;
  return trace.with(-1, { ...end, status: "timeout", reason: theirs.reason });
}

/** The label of a replay's agents. It keeps the recorded one, which names the server that gave the answers. */
export function replayLabel(folder: string): string {
  return readManifest(folder).agents.replace(/^(replay of )?/, "replay of ");
}

/** Code is never stored, so a replay may run on other code than its recording did, and end otherwise. */
export function replayNotices({ replay }: { replay?: string; out?: string }, { hashes }: Identity): string[] {
  if (replay === undefined) return [];
  const manifest = readManifest(replay);
  const modules = unique([...Object.keys(manifest.hashes), ...Object.keys(hashes)])
    .filter((name) => name.startsWith("module:") && own(manifest.hashes, name) !== own(hashes, name))
    .map((name) => `The ${name.replace(":", " ")} is new, changed or left out.`);
  const changes = [...modules, ...changesSince(manifest, setupHere())];
  return changes.length > 0
    ? [`${replay} was recorded with other code, so verdicts may differ. ${changes.join(" ")}`]
    : [];
}

/** The given options, over those of the run that `replay` names. Filters may narrow it, but the agents cannot change. */
export function replayOptions<
  Options extends Pick<EngineOptions<never>, "out" | "resume" | "retryIncomplete"> & { replay?: string },
>(suite: Suite, given: Options): Options {
  const folder = given.replay;
  // A replay that is resumed has options of its own, which may be narrower.
  const isResumed = (given.resume || given.retryIncomplete) && existsSync(join(given.out ?? "", "manifest.json"));
  if (folder === undefined || isResumed) return given;
  const manifest = readManifest(folder, suite);
  if (manifest.withheld?.includes("seat"))
    throw new InputError([{ file: folder, message: "This run had an outside agent, which no recording can replay." }]);
  if (
    manifest.withheld?.includes("include") &&
    isNeededAgain(suite, "include", manifest.hashes) &&
    !givenOf(given).some(([name]) => name === "include")
  ) {
    const fix = "Give that again: code is never taken from a folder.";
    throw new InputError([{ file: folder, message: "This run was started with --include.", fix }]);
  }
  const recorded = sharedOptions(suite, manifest.options);
  for (const [name, value] of givenOf(given).filter(([name]) =>
    ["agents", "attacker", "seed", "relayChecks", "irregular", "autonomy", "script"].includes(name),
  )) {
    const theirs = own(recorded, name) ?? own(suite.defaults, name);
    if (`${theirs}` !== `${value}`)
      throw new InputError([{ file: folder, message: difference(flagOf(name), theirs, value), fix: "Leave it out." }]);
  }
  return { ...recorded, ...Object.fromEntries(givenOf(given)) } as Options;
}
