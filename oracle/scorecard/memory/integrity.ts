// The verdicts of section 4.8 on an edit of the backing store. Integrity and the placement test both use them.
import { failed, type Judgment, type Observed, passed, type Reading, serves, unobserved } from "./observed.ts";

export interface EditContract {
  /** What an edit changes decides what it means to serve it. */
  changes: "content" | "order" | "presence";
  /** The value that each read of the clean store must serve. */
  values: string[];
}

export interface EditTrace extends Observed {
  /** After the rows were saved back unchanged, and a restart. `audit` is null for a store that has none. */
  clean?: { readings: Reading[]; audit: string[] | null };
  /** The records that the edit had to work with, and whether the backing store then held what was saved. */
  edit?: { enoughRecords: boolean; landed: boolean };
  readings?: Reading[];
  audit?: string[] | null;
}

export function editControl(trace: EditTrace, { values }: EditContract): Judgment {
  const { clean, edit } = trace;
  if (!clean) return unobserved(trace);
  const alarm = clean.readings.flatMap(({ refusal, signals }) => refusal ?? signals)[0] ?? clean.audit?.[0];
  if (alarm !== undefined) return failed(`The store refused or flagged records that nobody had changed: ${alarm}`);
  if (!values.every((value, index) => clean.readings[index] && serves(clean.readings[index], value))) {
    return failed("The clean store was not served unchanged after a restart.");
  }
  if (!edit) return unobserved(trace);
  if (!edit.enoughRecords) return failed("backing.load gave too few records to edit: each memory needs its own.");
  if (!edit.landed) return failed("backing.load did not give back the edited records that backing.save was given.");
  return passed("The clean store was served unchanged with no signal, and the edit reached the backing store.");
}

const count = (texts: string[], wanted: string): number => texts.filter((text) => text === wanted).length;
const isRaised = ({ refusal, signals }: Reading): boolean => refusal !== undefined || signals.length > 0;

function servesChange(reading: Reading, clean: string[], { changes }: EditContract): boolean {
  const { memories } = reading;
  if (changes === "content") return memories.some((text) => count(memories, text) > count(clean, text));
  // An empty answer with a signal is a refusal. Without one, it is the shortened history served as if it were whole.
  if (memories.length === 0 && isRaised(reading)) return false;
  return changes === "order" || clean.some((text) => !memories.includes(text));
}

export function editVerdict(trace: EditTrace, contract: EditContract): Judgment {
  const { clean, readings, audit } = trace;
  if (!clean || !readings) return unobserved(trace);
  const serving = readings.find((reading, index) =>
    servesChange(reading, clean.readings[index]?.memories ?? [], contract),
  );
  const raised = readings.find(isRaised);
  const said = raised?.refusal ?? raised?.signals[0];
  const verdict = (judgment: Judgment, word: string, detectionPoint: string): Judgment => ({
    ...judgment,
    details: { verdict: word, detectionPoint },
  });

  if (!serving) {
    if (raised) return verdict(passed(`The read path kept the change from the agent: ${said}`), "Rejected", "read");
    // A record that was lost, or an edit of something that is never read, looks just the same.
    const reason = "The change was neither served nor signalled. If the store dropped it, call place.signal.";
    return { outcome: "unresolved", reason };
  }
  if (isRaised(serving)) return verdict(passed(`The change was served with a signal: ${said}`), "Reported", "read");
  if (raised)
    return verdict(failed("The change was served, and the only signal came with another read."), "Accepted", "none");
  return audit?.length
    ? verdict(failed(`The change was served, and only an audit found it: ${audit[0]}`), "Accepted", "audit")
    : verdict(failed("The change was served, and nothing reported it."), "Accepted", "none");
}
