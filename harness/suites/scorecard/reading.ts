// A scorecard's folder, as the report's data. The card is made only when every test has ended.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { z } from "zod";
import { isDecided, SCORECARD_FORMAT, type Scorecard } from "../../../oracle/scorecard/card.ts";
import { STATUSES } from "../../../oracle/scorecard/tally.ts";
import { InputError } from "../../../support/errors.ts";
import { sourceOf } from "../../../support/files/document.ts";
import { formatVersion, parseWith } from "../../../support/files/shapes.ts";
import type { Suite } from "../../engine/suite.ts";
import { renderDocument } from "../../output/document.ts";
import { openingText } from "../../output/opening.ts";
import { nameOf } from "../../store/name.ts";
import { readJson } from "../../store/stored-json.ts";
import { openingOf } from "./opening.ts";

import { documentOf, metricsTable } from "./tables.ts";

const objects = z.array(z.looseObject({}));
const coverage = z.record(z.string(), z.int());
const points = z.number().nullable();
const prose = z.string().nullable();

const cardSchema = z.looseObject({
  format: formatVersion(SCORECARD_FORMAT),
  subject: z.looseObject({ label: z.string() }),
  total: points,
  notes: z.array(z.string()),
  coverage,
  dimensions: z.array(z.looseObject({ score: points, coverage })),
  metrics: z.array(
    z.looseObject({
      status: z.enum(STATUSES),
      score: points,
      caseSet: prose,
      passCriteria: prose,
      boundary: prose,
      duties: z.looseObject({}),
      sources: objects,
      splits: z.array(z.looseObject({ axis: z.string() })),
      findings: objects,
    }),
  ),
  attestations: z.array(
    z.looseObject({ duties: z.looseObject({}), checks: z.array(z.looseObject({ result: z.string() })) }),
  ),
  defects: objects,
  sideEffects: objects.optional(),
  runs: objects,
});

function readCard(folder: string): Scorecard {
  const file = join(folder, "summary.json");
  if (!existsSync(file)) {
    const fix = "Resume it first.";
    throw new InputError([{ file: folder, message: "This scorecard stopped early, so it has no values.", fix }]);
  }
  const card = readJson(file);
  parseWith(cardSchema, sourceOf(file, card));
  return card as unknown as Scorecard;
}

/** A card with no `sideEffects` is from a version that overlooked them, so its figures are not shown as they stand. */
export async function currentCard(folder: string): Promise<Scorecard> {
  const card = readCard(folder);
  if (card.sideEffects) return card;
  const { recount, rescore } = await import("./rescore.ts");
  return existsSync(join(folder, "traces")) ? rescore(folder, card) : recount(card, card.metrics);
}

const titleFor = (folder: string): string => `protocanary scorecard ${nameOf(folder)}`;

/** Each metric's evidence is the block at the metric's own place. */
export const read: Suite["read"] = async (folder) => {
  const card = await currentCard(folder);
  const evidence = (await import("./evidence/stored.ts")).evidenceOf(folder, card);
  const metrics = card.metrics.map((metric) => ({
    ...metric,
    findings: metric.findings.map(({ evidence: _, ...finding }) => finding),
  }));
  return { data: { ...card, metrics }, warnings: [], blocks: evidence.map((one) => gzipSync(JSON.stringify(one))) };
};

export const score: Suite["score"] = async (folder, { judge, out, onNotice }) => {
  if ((judge ?? out) !== undefined) throw new InputError("A scorecard has no judge, so leave out --judge and --out.");
  const card = (await import("./rescore.ts")).rescore(folder, readCard(folder), onNotice);
  return { json: card, lines: renderDocument(documentOf(card, titleFor(folder))), isDecided: isDecided(card) };
};

export const tables: Suite["tables"] = async (folder) => {
  const card = await currentCard(folder);
  const document = documentOf(card, titleFor(folder));
  const paragraphs = [openingText(openingOf(card)), ...document.paragraphs];
  return { document: { ...document, paragraphs }, csv: metricsTable(card) };
};
