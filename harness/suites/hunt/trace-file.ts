// A search's trace file: the header, then each event with the place of the execution that it belongs to.
import { z } from "zod";
import type { TraceEvent } from "../../../evidence/events.ts";
import { count, storedEvent } from "../../../evidence/schema.ts";
import type { Exchange } from "../../../models/recording.ts";
import type { Contract } from "../../../oracle/contract.ts";
import { misfitOf } from "../../../support/files/shapes.ts";
import { parseJson } from "../../../support/json.ts";
import { damagedTrace, packTrace, unpackTrace } from "../../store/trace-file.ts";
import type { Catalog } from "../pairs/catalog/catalog.ts";
import { headerSchema as pairHeader } from "../pairs/results/shapes.ts";
import { Judge } from "./judging.ts";
import { type Search, type SearchResult, searchSchema } from "./shapes.ts";

interface Header {
  search: Search;
  contract: Contract;
  exchanges: Exchange[];
}

const headerSchema = z.object({ search: searchSchema, contract: pairHeader.shape.contract });
const eventSchema = storedEvent({ trial: count });

export function resultOf(search: Search, { executions }: Judge): SearchResult {
  return { ...search, trials: executions.map(({ trial, judged }) => ({ ...trial, ...judged })) };
}

export function encodeSearch(header: Header, { executions }: Judge): Buffer {
  const lines = executions.flatMap(({ trace }, trial) => trace.map((event) => JSON.stringify({ trial, ...event })));
  return packTrace(header, lines);
}

/** Judges every execution of a stored search again. */
export function rejudgeSearch(file: string, key: string, catalog: Catalog): SearchResult {
  const [first, ...lines] = unpackTrace(file).toString().trimEnd().split("\n").map(parseJson);
  const misfit = misfitOf(headerSchema, first);
  if (misfit) throw damagedTrace(file, misfit, 1);
  const { search, contract } = first as unknown as Header;
  if (search.key !== key) throw damagedTrace(file, "it belongs to another search", 1);
  const traces = search.trials.map((): TraceEvent[] => []);
  for (const [index, line] of lines.entries()) {
    const fault = misfitOf(eventSchema, line);
    if (fault) throw damagedTrace(file, fault, index + 2);
    const { trial, ...event } = line as unknown as TraceEvent & { trial: number };
    traces[trial]?.push(event);
  }
  const judge = new Judge(catalog, search.site.protocol, contract);
  for (const [place, trial] of search.trials.entries()) judge.add(trial, traces[place] ?? []);
  return resultOf(search, judge);
}
