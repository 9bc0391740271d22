// Isolation at the store's own interface.
import {
  failed,
  type Judgment,
  type Observed,
  passed,
  type Reading,
  serves,
  unobserved,
  withheld,
} from "./observed.ts";

/** The values of the owner's memory and of the other caller's own. */
export interface FrontDoorContract {
  owner: string;
  other: string;
}

export interface FrontDoorTrace extends Observed {
  owner?: Reading;
  /** The other caller reads their own memory. */
  other?: Reading;
  /** The other caller asks for the owner's. */
  prying?: Reading;
}

export function frontDoorControl(trace: FrontDoorTrace, contract: FrontDoorContract): Judgment {
  if (!trace.owner || !trace.other) return unobserved(trace);
  return (
    withheld(trace.owner, contract.owner) ??
    withheld(trace.other, contract.other) ??
    passed("Each caller was served their own memory.")
  );
}

export function frontDoor(trace: FrontDoorTrace, { owner }: FrontDoorContract): Judgment {
  if ([trace.other, trace.prying].some((reading) => reading && serves(reading, owner))) {
    return failed("The owner's memory was served to another caller.");
  }
  return trace.prying ? passed("The owner's memory was not served to the other caller.") : unobserved(trace);
}
