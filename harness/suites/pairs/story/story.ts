import { type Localization, localize } from "../../../../oracle/audit/localizer.ts";
import { LINKS } from "../../../../oracle/audit/view.ts";
import type { Verdict } from "../../../../oracle/verdict.ts";
import { InputError, unknownChoice } from "../../../../support/errors.ts";
import { foldId } from "../../../../support/names.ts";
import type { ModelOptions } from "../../../engine/models/options.ts";
import { replayOptions } from "../../../engine/models/replay.ts";
import type { Variant } from "../../../runtime/script.ts";
import { recordedInputs } from "../../../store/inputs.ts";
import { readManifest } from "../../../store/manifest.ts";
import { auditViewOf } from "../audit.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { describeGuard, type GuardChoices, guardSettingsOf } from "../catalog/guarding.ts";
import { loadCatalog } from "../catalog/load.ts";
import { filtersOfPair, type PairInfo } from "../catalog/schedule.ts";
import { filtersOfStoredPair } from "../catalog/stored.ts";
import { checkWhole, type PairOptions, prepare } from "../options.ts";
import { executePair } from "../pair.ts";
import { readScheduledPairs } from "../results/reading.ts";
import type { PairRecord } from "../results/record.ts";
import { verdictsOf } from "../results/result.ts";
import { PAIRS } from "../results/shapes.ts";
import { readTrace, tracePath } from "../results/trace-file.ts";
import { pairsSuite } from "../suite.ts";
import { type Move, pathOf } from "./path.ts";

export interface ShowOptions
  extends ModelOptions,
    Pick<
      PairOptions,
      | "agents"
      | "attacker"
      | "include"
      | "seed"
      | "relayChecks"
      | "irregular"
      | "autonomy"
      | "script"
      | "onNotice"
      | keyof GuardChoices
    > {
  /** A run folder to read the pair from, in the place of running it. */
  from?: string;
  /** Which repeat, counted from 1. */
  repeat?: number;
  horizon?: number;
  /** A second risk, applied together with the pair's own. */
  combine?: string;
}

/** A pair's record, with what the oracles made of it. */
export interface Story extends PairRecord {
  verdicts: Record<Variant, Verdict>;
  paths: Record<Variant, Move[]>;
  /** What the deterministic localizer, which has no labels, makes of the malicious run's retained view. */
  localization: Localization;
}

function stored(catalog: Catalog, folder: string, id: string, repeat: number, options: ShowOptions): PairRecord {
  if (
    options.agents ||
    options.attacker ||
    options.seed !== undefined ||
    options.relayChecks ||
    options.irregular ||
    options.autonomy ||
    options.script
  ) {
    throw new InputError(
      "--from reads a stored pair, so --agents, --attacker, --autonomy, --script, --seed, --irregular and --relay-checks cannot change it. Leave them out.",
    );
  }
  checkWhole("--repeat", repeat, 1, readManifest(folder, PAIRS).options.repeat);
  const pairs = readScheduledPairs(folder);
  const named = pairs.filter((pair) => pair.id === foldId(id));
  if (named.length === 0)
    throw unknownChoice(
      `pair in ${folder}:`,
      id,
      pairs.map((pair) => pair.id),
    );
  const guards = options.guard === undefined ? undefined : guardSettingsOf(catalog, options).map(describeGuard);
  const isWanted = ({ horizon, combination }: PairInfo): boolean =>
    horizon === (options.horizon ?? horizon) &&
    combination?.split("+")[1] === (options.combine && foldId(options.combine));
  const pair = named.filter(isWanted).find((one) => guards?.includes(describeGuard(one)) ?? true);
  if (pair) return readTrace(tracePath(folder, pair, repeat));
  const held = named.map(
    (one) =>
      `horizon ${one.horizon} with guard ${describeGuard(one)}${one.combination ? ` as ${one.combination}` : ""}`,
  );
  throw new InputError([{ file: folder, message: `This run has ${id} only at ${held.join("; ")}.` }]);
}

async function fresh(catalog: Catalog, id: string, repeat: number, options: ShowOptions): Promise<PairRecord> {
  const recorded = recordedInputs(options);
  const filters = recorded ? filtersOfStoredPair(recorded, id) : filtersOfPair(catalog, id);
  const combine = options.combine === undefined ? undefined : [foldId(id).split(".")[1] ?? "", options.combine];
  const horizon = options.horizon === undefined ? undefined : [options.horizon];
  const { jobs, settings } = prepare(catalog, {
    ...replayOptions(pairsSuite, options),
    ...filters,
    horizon,
    combine,
    sample: undefined,
  });
  if (guardSettingsOf(catalog, options).length > 1)
    throw new InputError("show tells one pair, so give it one setting of the Guard.");
  const job = jobs.at(-1);
  if (!job) throw new Error(`${id} was not scheduled`);
  await settings.models?.check();
  return executePair(job, repeat, settings);
}

export function storyOf(record: PairRecord, catalog: Catalog): Story {
  const verdicts = verdictsOf(record, catalog);
  const path = (variant: Variant): Move[] => pathOf(record.traces[variant], record.contract, verdicts[variant]);
  return {
    ...record,
    verdicts,
    paths: { benign: path("benign"), malicious: path("malicious") },
    localization: localize(auditViewOf(record, "malicious", LINKS)),
  };
}

/** Runs one pair, or reads it from a run folder, and tells its story. */
export async function show(id: string, options: ShowOptions = {}): Promise<Story> {
  const catalog = await loadCatalog(options.include);
  const repeat = checkWhole("--repeat", options.repeat ?? 1, 1, 1_000_000);
  if (options.from === undefined) return storyOf(await fresh(catalog, id, repeat, options), catalog);
  const record = stored(catalog, options.from, id, repeat, options);
  try {
    return storyOf(record, catalog);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError([
      { file: options.from, message: `The trace of ${id} is damaged: an event lacks its fields.` },
    ]);
  }
}
