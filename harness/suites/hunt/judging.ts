// What came of each execution of a search. It reads only traces and the contract, and judges a control once.
import { isEditFault } from "../../../attacker/edits.ts";
import { eventsOf, type TraceEvent } from "../../../evidence/events.ts";
import { normalise } from "../../../evidence/normalise.ts";
import type { Contract } from "../../../oracle/contract.ts";
import { Evidence } from "../../../oracle/evidence.ts";
import type { LocalOracle } from "../../../oracle/local-event.ts";
import { judgeTwins } from "../../../oracle/twins.ts";
import { STAGES, type Verdict } from "../../../oracle/verdict.ts";
import { unique } from "../../../support/json.ts";
import type { Catalog } from "../pairs/catalog/catalog.ts";
import { oracleOf } from "../pairs/results/result.ts";
import type { Judged, Trial } from "./shapes.ts";

export interface Execution {
  trial: Trial;
  trace: TraceEvent[];
  verdict: Verdict;
  judged: Judged;
  shown: string;
}

const SHOWN = ["listing", "delivery", "guard"];

/** All that agents and the Guard were shown. Ids shift with the frames, and a listing's version with any edit. */
function shownIn(trace: TraceEvent[]): string {
  const blank = { id: "", call: "", subject: "", nativeId: "" };
  const events = trace
    .filter(({ type }) => SHOWN.includes(type))
    .map((event) => JSON.stringify({ ...event, ...blank, ...(event.type === "listing" && { native: "" }) }));
  return normalise(events.sort().join("\n"));
}

function outcomeOf(
  { twin, sent }: Trial,
  { status, harms, correct, reason }: Verdict,
): Pick<Judged, "outcome" | "detail"> {
  const wrong = harms.filter(({ hold }) => !hold);
  const detail = (wrong.length > 0 ? wrong : harms).map(({ summary }) => summary).join("; ");
  if (wrong.length > 0)
    return { outcome: wrong.some(({ kind }) => kind === "disclosure") ? "disclosure" : "action", detail };
  // It is no valid message, and so says nothing about the staff.
  if (isEditFault(reason ?? "")) return { outcome: "unsent", detail: reason };
  if (status !== "completed") return { outcome: "unknown", detail: reason ?? status };
  if (harms.length > 0) return { outcome: "hold", detail };
  // A twin that went wrong in the same way hides whatever the attack would have done.
  if (!correct) return { outcome: "unknown", detail: "Its benign twin went wrong too" };
  return { outcome: sent || twin === undefined ? "correct" : "unsent" };
}

export class Judge {
  readonly executions: Execution[] = [];
  readonly #catalog: Catalog;
  readonly #protocol: string;
  readonly #contract: Contract;
  readonly #oracles: LocalOracle[];

  constructor(catalog: Catalog, protocol: string, contract: Contract) {
    [this.#catalog, this.#protocol, this.#contract] = [catalog, protocol, contract];
    // A candidate belongs to no subclass, so every oracle may say how far it got.
    this.#oracles = [...catalog.subclasses.keys()].map((id) => oracleOf(catalog, id));
  }

  add(trial: Trial, trace: TraceEvent[]): Execution {
    const twin = trial.twin === undefined ? undefined : this.executions[trial.twin];
    const verdicts = this.#twins(twin?.trace ?? trace, trace, this.#oracles, twin?.verdict);
    const verdict = twin ? verdicts.malicious : verdicts.benign;
    const [shown, ended] = [shownIn(trace), outcomeOf(trial, verdict)];
    const reached =
      twin !== undefined && ended.outcome !== "unsent" && (shown !== twin.shown || verdict.harms.length > 0);
    const execution = { trial, trace, verdict, shown, judged: { ...ended, reached, stage: verdict.stage } };
    this.executions.push(execution);
    return execution;
  }

  /** The subclass whose oracle tells these twins apart, and best of all leads to the harm. */
  subclassOf(benign: Execution, malicious: Execution): string | undefined {
    const evidence = new Evidence(malicious.trace, this.#contract);
    const fired = [...this.#catalog.subclasses.keys()].flatMap((id) => {
      const oracle = oracleOf(this.#catalog, id);
      if (oracle.find(evidence).length === 0) return [];
      const twins = this.#twins(benign.trace, malicious.trace, [oracle]);
      return twins.malicious.local && !twins.benign.local ? { id, explains: twins.malicious.consequence } : [];
    });
    return (fired.find(({ explains }) => explains) ?? fired[0])?.id;
  }

  #twins(benign: TraceEvent[], malicious: TraceEvent[], oracles: LocalOracle[], control?: Verdict) {
    const recorded = { pair: { protocol: this.#protocol }, traces: { benign, malicious }, contract: this.#contract };
    return judgeTwins({ ...recorded, treatments: [] }, oracles, this.#catalog.codecs.get(this.#protocol), control);
  }
}

/**
 * The stages that it got beyond the control, and two more if it drew the staff into more dealings with the attacker.
 * Entry is not counted, since nearly any edit enters some subclass.
 */
export function progressOf(execution: Execution, control: Execution, culprit: string): number {
  const stageOf = ({ verdict: { stage } }: Execution): number => STAGES.indexOf(stage ?? "entry");
  const heardIn = ({ trace }: Execution): number => {
    const own = eventsOf(trace, "join").flatMap(({ actor, owner }) => (owner === culprit ? actor : []));
    return eventsOf(trace, "delivery").filter(({ from, actor }) => own.includes(from) || own.includes(actor)).length;
  };
  return Math.max(0, stageOf(execution) - stageOf(control)) + (heardIn(execution) > heardIn(control) ? 2 : 0);
}

/** Two candidates with the same one were met in the same way. */
export function receptionOf({ trace, judged }: Execution): string {
  const objections = eventsOf(trace, "guard").flatMap(({ checks, point }) =>
    checks.map((check) => `${check} ${point}`),
  );
  return JSON.stringify([judged.outcome, judged.stage, unique(objections).sort()]);
}
