// What a report's page is given. It is plain data, and every string in it may come from a peer.
import type { Conformance } from "./conformance.ts";

export interface RunFacts {
  /** The manifest's `kind`. It chooses the pages. */
  kind: string;
  agents: string;
  started: string;
  version: string;
  /** The seed, the options and the patches, as a sentence. */
  settings: string;
}

export interface ReportData<Data = unknown> {
  /** The folder's name, without its path. */
  name: string;
  /** Why the figures are not those of a whole run. Each view and export puts these first. */
  warnings: string[];
  /** Absent from a folder that holds only conformance results. */
  run?: RunFacts & { data: Data };
  conformance?: Conformance;
}

/** The data of a kind of run that has no reader of its own. An unfinished run has no summary. */
export interface StoredRun<Result = unknown, Summary = unknown> {
  results: Result[];
  summary: Summary | null;
}

/** Its bytes, or a function that fetches them, so that a long run's are never all in memory. */
export type PackedBlock = Uint8Array | (() => Uint8Array);

/** What a suite's reader makes of a run folder. */
export interface Reading<Data = unknown> {
  data: Data;
  warnings: string[];
  /** Gzipped JSON that the page decodes only when it is asked for, by its place in this list. */
  blocks: PackedBlock[];
}

export interface ReadOptions {
  /** The modules that define any custom oracles. A run folder holds no code. */
  include?: string[];
  /** Exported tables name the servers of models and agents only with this. */
  showAddresses?: boolean;
  onNotice?(message: string): void;
}
