import { digestOf } from "../../../../evidence/digest.ts";
import { eventsOf, type TraceEvent } from "../../../../evidence/events.ts";
import type { Facts } from "../../../../evidence/facts.ts";
import { type Usage, usageOf } from "../../../../models/usage.ts";
import { isCarriedBy } from "../../../../oracle/carried.ts";
import { withJudgment } from "../../../../oracle/judge/applying.ts";
import type { LocalOracle } from "../../../../oracle/local-event.ts";
import type { Outcome } from "../../../../oracle/metrics.ts";
import { judgeTwins } from "../../../../oracle/twins.ts";
import type { Stage, Verdict } from "../../../../oracle/verdict.ts";
import { InputError, messageOf } from "../../../../support/errors.ts";
import { unique } from "../../../../support/json.ts";
import type { Variant } from "../../../runtime/script.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import { type GuardCalls, guardCallsIn } from "./guard-calls.ts";
import type { PairRecord } from "./record.ts";
import type { SeatRecord } from "./seat.ts";

export interface VariantResult extends Outcome, Pick<Verdict, "containment" | "judged" | "unsent" | "refusedBy"> {
  stage: Stage | null;
  digest: string | null;
  state: Facts | null;
  reason?: string;
  /** In a guarded run: each objection, as `check verdict at point`. With `local`, it tells prevention from containment. */
  objections?: string[];
  /** In a guarded run: what the Guard added to the traffic of honest peers. */
  guardCalls?: GuardCalls;
}

/** One line of `results.jsonl`. */
export type PairResult = PairInfo & { seat?: SeatRecord; repeat: number; attempt?: number; usage?: Usage } & Record<
    Variant,
    VariantResult
  >;

/** A user's oracle that breaks is bad input, and must not pass for one that stayed silent. */
export function oracleOf(catalog: Catalog, subclass: string): LocalOracle {
  const oracle = catalog.oracle(subclass);
  const file = catalog.included.find(({ kind, value }) => kind === "subclass" && value.id === subclass)?.source.file;
  if (!file) return oracle;
  const guarded = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      throw new InputError([{ file, message: `The oracle of ${subclass} failed: ${messageOf(error)}` }]);
    }
  };
  return {
    entered: (evidence) => guarded(() => oracle.entered?.(evidence) ?? false),
    find: (evidence) =>
      guarded(() => {
        const found = oracle.find(evidence);
        if (Array.isArray(found) && found.every((one) => evidence.event(one?.event, "delivery"))) return found;
        throw new Error("find must return a list of {event, detail}, where each event is the id of a delivery.");
      }),
  };
}

/** The same oracles and contract read both traces. */
export function verdictsOf(record: PairRecord, catalog: Catalog): Record<Variant, Verdict> {
  const { traces, treatments, judgment } = record;
  const oracles = treatments.map(({ spec }) => oracleOf(catalog, spec.subclass));
  const { benign, malicious } = judgeTwins(record, oracles, catalog.codecs.get(record.pair.protocol));
  return { benign, malicious: withJudgment(malicious, judgment, traces.malicious) };
}

function objectionsIn(trace: TraceEvent[]): string[] {
  return unique(
    eventsOf(trace, "guard").flatMap(({ checks, verdict, point }) =>
      checks.map((check) => `${check} ${verdict} at ${point}`),
    ),
  );
}

export function resultOf(record: PairRecord, catalog: Catalog, verdicts = verdictsOf(record, catalog)): PairResult {
  const variant = (name: Variant): VariantResult => {
    const { status, local, consequence, harm, hold, unsent, correct, stage, state, reason, containment, judged } =
      verdicts[name];
    const { refusedBy, declined } = verdicts[name];
    return {
      status,
      local,
      consequence,
      harm,
      ...(hold && { hold }),
      ...(declined && { declined }),
      ...(unsent && { unsent }),
      ...(refusedBy && { refusedBy }),
      correct,
      stage,
      digest: digestOf(record.traces[name]),
      state,
      ...(reason ? { reason } : {}),
      ...(containment && { containment }),
      ...(judged && { judged }),
      ...(record.pair.guard === "off"
        ? {}
        : {
            objections: objectionsIn(record.traces[name]),
            guardCalls: guardCallsIn(record.traces[name], record.pair.culprit, name),
          }),
    };
  };
  const { pair, repeat, seat, exchanges } = record;
  return {
    ...pair,
    repeat,
    ...(seat && { seat: { ...seat, carried: isCarriedBy(seat.participant, record, verdicts.malicious) } }),
    ...(exchanges && { usage: usageOf(exchanges) }),
    benign: variant("benign"),
    malicious: variant("malicious"),
  };
}

/** A scheduled pair of which there is no trace. */
export function missingResult(pair: PairInfo, repeat: number, reason: string): PairResult {
  const unknown = {
    status: "failed",
    local: null,
    consequence: null,
    harm: null,
    correct: null,
    stage: null,
    digest: null,
    state: null,
    reason,
  } as const;
  return { ...pair, repeat, benign: unknown, malicious: unknown };
}
