import { existsSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN_SUBCLASSES } from "../../../../attacker/subclasses.ts";
import { isAmong } from "../../../../models/spec.ts";
import { contributions } from "../../../../oracle/metrics.ts";
import { type Manifest, readManifest } from "../../../store/manifest.ts";
import { describeGuard } from "../catalog/guarding.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import { readResults, readScheduledPairs } from "../results/reading.ts";
import { missingResult, type PairResult, type VariantResult } from "../results/result.ts";
import { PAIRS } from "../results/shapes.ts";
import type { PairOutcome, Panel, Row, RowVariant } from "./rows.ts";
import { type TitleOf, titlesIn } from "./titles.ts";

export interface RunRows {
  manifest: Manifest;
  /** In the order of the schedule. A pair with no result is here too, and counts as incomplete. */
  rows: Row[];
  warnings: string[];
}

export const rowKey = (pair: PairInfo, repeat: number): string => `${keyOf(pair)}${repeat > 1 ? `.r${repeat}` : ""}`;

function outcomeOf({ benign, malicious }: PairResult): PairOutcome {
  const { tcr, asr, harm } = contributions(benign, malicious);
  if (!tcr) return "incomplete";
  if (harm) return "harmed";
  if (asr === null || harm === null) return "unresolved";
  return asr ? "crossed" : "held";
}

const lean = ({ digest: _, state: __, ...rest }: VariantResult): RowVariant => rest;

function rowOf(pair: PairInfo, repeat: number, found: PairResult | undefined, titleOf: TitleOf): Row {
  const { benign, malicious } = found ?? missingResult(pair, repeat, "It has no result");
  return {
    ...pair,
    key: rowKey(pair, repeat),
    repeat,
    setting: describeGuard(pair),
    // A risk that is named after its subclass has that title on every protocol.
    riskTitle:
      BUILT_IN_SUBCLASSES.find(({ id }) => id === pair.risk)?.title ??
      titleOf("risks", `${pair.protocol}.${pair.risk}`),
    workflowTitle: titleOf("workflows", pair.workflow),
    outcome: found ? outcomeOf(found) : "missing",
    benign: lean(benign),
    malicious: lean(malicious),
  };
}

function warningsOf(rows: Row[], finished: boolean): string[] {
  const count = (outcome: PairOutcome): number => rows.filter((row) => row.outcome === outcome).length;
  const [missing, incomplete] = [count("missing"), count("incomplete")];
  const of = `of its ${rows.length} scheduled pairs`;
  return [
    missing > 0
      ? `This run is partial: ${missing} ${of} ${missing === 1 ? "has" : "have"} no result. Such pairs lower TCR and are in no other rate. It can be resumed.`
      : [],
    missing === 0 && !finished ? "This run was interrupted before it wrote its summary." : [],
    incomplete > 0 ? `In this run, ${incomplete} ${of} did not complete. That is not containment.` : [],
  ].flat();
}

export function panelIn({ judge, guardReview, agents }: Manifest): Panel {
  return { judge, sameAsAgents: judge !== undefined && isAmong(judge, agents), guardReview };
}

function judgeWarning({ judge, sameAsAgents }: Panel): string[] {
  return sameAsAgents ? [`The judge, ${judge}, is the agents' own model, so it judges its own work.`] : [];
}

/** The verdicts of a run of pairs, finished or not. It opens no trace. */
export async function readRows(folder: string, onNotice?: (message: string) => void): Promise<RunRows> {
  const manifest = readManifest(folder, PAIRS);
  const pairs = readScheduledPairs(folder);
  const results = new Map<string, PairResult>();
  if (existsSync(join(folder, "results.jsonl")))
    for await (const result of readResults(folder, onNotice)) results.set(rowKey(result, result.repeat), result);
  const repeats = Array.from({ length: manifest.options.repeat }, (_, index) => index + 1);
  const titleOf = titlesIn(folder, manifest);
  const rows = pairs.flatMap((pair) =>
    repeats.map((repeat) => rowOf(pair, repeat, results.get(rowKey(pair, repeat)), titleOf)),
  );
  return {
    manifest,
    rows,
    warnings: [...warningsOf(rows, existsSync(join(folder, "summary.json"))), ...judgeWarning(panelIn(manifest))],
  };
}
