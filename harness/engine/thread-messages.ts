// What passes between the pool and its threads.
import type { InputError } from "../../support/errors.ts";
import type { Json } from "../../support/json.ts";
import type { StoredInputs } from "../store/inputs.ts";
import type { Identity } from "./identity.ts";
import type { Performed, ResultLine } from "./suite.ts";

export interface ThreadSetup {
  module: string;
  options: object;
  stored?: StoredInputs;
  identity: Identity;
  isDrafting?: boolean;
}

export interface ThreadTask {
  key: string;
  repeat: number;
  input?: Json;
  /** Shared memory. It counts up for as long as the thread's event loop turns. */
  pulse: Int32Array;
}

export type ThreadReply =
  Performed<ResultLine> | Pick<InputError, "problems" | "code"> | { stop: string } | { error: string };
