import { InputError } from "../../../support/errors.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import type { ReadOptions } from "../../output/report-data.ts";
import { readInputs, storedSource } from "../../store/inputs.ts";
import { resultsIn } from "../../store/lines.ts";
import { changeWarnings, readManifest } from "../../store/manifest.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { loadCatalog } from "../pairs/catalog/load.ts";
import { HUNT, isSearchResult, keysOf, OUTLINE_FILE, outlineSchema, type SearchResult } from "./shapes.ts";
import { type HuntSummary, missingSearch, summarise } from "./summary.ts";
import { rejudgeSearch } from "./trace-file.ts";

interface StoredHunt {
  summary: HuntSummary;
  warnings: string[];
}

/** A search that `find` has nothing for is a doubt, and never left out. */
function huntOf(folder: string, find: (key: string) => SearchResult | undefined): StoredHunt {
  const manifest = readManifest(folder, HUNT);
  const outline = parseWith(outlineSchema, storedSource(readInputs(folder, manifest), OUTLINE_FILE));
  const results = keysOf(outline).map((key) => find(key) ?? missingSearch(key, "It has no result"));
  return { summary: summarise(results, outline, manifest), warnings: changeWarnings(manifest) };
}

export async function readHunt(folder: string, { onNotice }: ReadOptions): Promise<StoredHunt> {
  const found = new Map<string, SearchResult>();
  for await (const result of resultsIn(folder, isSearchResult, onNotice)) found.set(result.key, result);
  return huntOf(folder, (key) => found.get(key));
}

export async function rejudgeHunt(folder: string, { include, onNotice }: ReadOptions): Promise<StoredHunt> {
  const catalog = await loadCatalog(include);
  return huntOf(folder, (key) => {
    try {
      return rejudgeSearch(traceFileOf(folder, key, 1), key, catalog);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onNotice?.(error.message);
      return undefined;
    }
  });
}
