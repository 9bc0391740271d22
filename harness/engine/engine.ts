// Runs any suite: plans it, opens its folder, hands its jobs out, and records each as it ends.
import { InputError, messageOf } from "../../support/errors.ts";
import { takesShortcuts } from "../../support/shortcuts.ts";
import { type Manifest, RUN_FORMAT } from "../store/manifest.ts";
import { STORED_LIMITS } from "../store/stored-json.ts";
import { RunWriter } from "../store/writer.ts";
import { Checklist, type PendingTurn } from "./checklist.ts";
import { commonFaultWatch } from "./common-fault.ts";
import { controlOf } from "./control.ts";
import { Dealer } from "./dealer.ts";
import { identityOf, inputFilesOf } from "./identity.ts";
import { lockFolder } from "./lock.ts";
import { replayNotices } from "./models/replay.ts";
import { checkConduct, checkWhole, type EngineOptions, keptOptions, withheldOptions } from "./options.ts";
import { localPerformer, outcomeOf } from "./performer.ts";
import { checkSameRun, earlierRun, inputsToResume, recordSetup, resumedOptions, unplannable } from "./resume.ts";
import { changesSince, setupHere } from "./setup.ts";
import { RunStopped } from "./stopped.ts";
import type { Draft, Performed, ResultLine, Suite } from "./suite.ts";
import type { Performer, Work } from "./work.ts";

function manifestOf({ suite, options, plan, identity }: Work<ResultLine>, started: string): Manifest {
  const { version, hashes, ...facts } = identity;
  return {
    format: RUN_FORMAT,
    kind: suite.name,
    version,
    ...setupHere(),
    started,
    ...facts,
    jobs: plan.keys.length,
    options: { ...keptOptions(suite, options), repeat: options.repeat ?? 1 },
    withheld: withheldOptions(suite, options),
    hashes,
  };
}

/** Runs the jobs that are left. After an error it waits for those in progress, and then rejects with it. */
async function drive<Result extends ResultLine>(
  work: Work<Result>,
  performer: Performer<Result>,
  turns: Iterator<PendingTurn>,
  record: (turn: PendingTurn, performed: Performed<Result>) => void,
): Promise<void> {
  const { plan, control } = work;
  const { lanes, threads = 1 } = performer;
  const dealer = new Dealer(turns, ({ key, repeat }) => plan.groupOf && `${repeat} ${plan.groupOf(key)}`);
  const errors: unknown[] = [];
  const lane = async (thread: number): Promise<void> => {
    try {
      for (let turn = dealer.take(thread); turn && !control.signal.aborted; turn = dealer.take(thread)) {
        const input = plan.inputFor && (await plan.inputFor(turn.key));
        const performed = await outcomeOf(work, performer, { ...turn, input }, thread);
        if (performed) record(turn, performed);
      }
      performer.idle?.();
    } catch (error) {
      errors.push(error);
      control.stop(messageOf(error));
    }
  };
  await Promise.all(Array.from({ length: lanes }, (_, place) => lane(place % threads)));
  if (errors.length > 0) throw errors[0];
}

async function sit<Result extends ResultLine, Summary>(
  work: Work<Result>,
  summariser: { add(result: Result): void; summary(): Summary },
  writer: RunWriter | undefined,
  earlier: Manifest | undefined,
  draft: Draft | undefined,
  performerFor: (jobs: number) => Promise<Performer<Result>>,
): Promise<Summary> {
  const { suite, options, plan, control } = work;
  const checklist = new Checklist(plan, options.repeat ?? 1);
  const { total } = checklist;
  let done = 0;
  const count = (result: Result): void => {
    summariser.add(result);
    done += 1;
  };
  // A write that fails, as on a full disk, is no fault of the input: the run stops and can go on later.
  const isWritten = (write: () => void): boolean => {
    try {
      write();
      return true;
    } catch (error) {
      control.stop(messageOf(error));
      return false;
    }
  };

  if (writer && earlier) {
    const onKept = (result: Result): void => {
      count(result);
      draft?.add(plan.keyOf(result) ?? "", result.repeat);
      options.onKept?.(result);
    };
    await checklist.review(writer, {
      retryIncomplete: options.retryIncomplete ?? false,
      rejudge: changesSince(earlier, setupHere()).length > 0,
      onKept,
      onNotice: control.onNotice,
    });
    control.onNotice(`Resuming: ${done} of ${total} ${suite.noun} are kept, and ${total - done} will run.`);
    if (done < total) {
      for (const warning of recordSetup(writer, earlier, done)) control.onNotice(warning);
      writer.reopen();
    }
  }
  if (done < total && !control.signal.aborted) {
    const performer = await performerFor(total - done);
    // Whoever resumes has seen the first results, and has chosen to go on.
    const commonFault = earlier ? undefined : commonFaultWatch(suite.noun);
    await drive(work, performer, checklist.pending(), (turn, performed) => {
      const result = checklist.numbered(turn, performed.result);
      if (!isWritten(() => writer?.add(turn.key, { ...performed, result }))) return;
      performer.recorded?.(turn.key, turn.repeat, turn.attempt);
      count(result);
      draft?.add(turn.key, turn.repeat, performed.part);
      options.onResult?.(result, { done, total });
      const cause = commonFault?.(plan.faultOf?.(result));
      if (cause && done < total) control.stop(cause);
    });
  }
  if (done === total) {
    const summary = summariser.summary();
    if (isWritten(() => writer?.finish(summary))) return summary;
  }
  throw new RunStopped(messageOf(control.signal.reason), { done, total, noun: suite.noun });
}

/**
 * Throws an `InputError` for bad options or files, and a `RunStopped` when it ends early but can be resumed. Whoever will
 * write the report gives `onDraft`. If the run has a draft, that is handed it at the end, and must close it.
 */
export async function runSuite<Options extends object, Result extends ResultLine, Summary>(
  suite: Suite<Options, Result, Summary>,
  given: Options & EngineOptions<Result>,
  onDraft?: (draft: Draft) => void,
): Promise<Summary> {
  const { out } = given;
  const resumes = given.resume || given.retryIncomplete;
  if (resumes && out === undefined) throw new InputError("--resume needs --out, with the folder of the run.");
  const earlier = resumes && out !== undefined ? earlierRun(suite, out, given) : undefined;
  const options = earlier && out !== undefined ? resumedOptions(suite, out, earlier, given) : given;
  checkWhole("--repeat", options.repeat ?? 1, 1, 1_000_000);
  checkConduct(options);

  // A queue's workers send back only what is stored.
  const isDrafting = onDraft && out !== undefined && options.queue === undefined && takesShortcuts();
  const control = { ...controlOf(options), isDrafting };
  const undo: (() => unknown)[] = [control.release];
  try {
    const stored = earlier && out !== undefined ? inputsToResume(out, earlier, control) : undefined;
    const plan = await suite.plan(options, control, stored).catch((error) => {
      throw earlier && out !== undefined ? unplannable(out, error) : error;
    });
    undo.push(() => plan.close?.());
    if (plan.keys.length * (options.repeat ?? 1) > STORED_LIMITS.turns)
      throw new InputError(`The limit on the results of one run is ${STORED_LIMITS.turns}. Lower --repeat.`);
    const files = inputFilesOf(plan);
    const work = { suite, options, plan, stored, identity: identityOf(suite, options, plan, files), control };
    if (earlier && out !== undefined) checkSameRun(out, earlier, work.identity);
    for (const notice of replayNotices(options, work.identity)) control.onNotice(notice);
    const started = earlier?.started ?? new Date().toISOString();
    // A queue is opened first, so that a wrong address leaves no folder behind. Threads wait until there is work.
    let performer: Performer<Result> | undefined;
    undo.push(() => performer?.close());
    if (options.queue !== undefined)
      performer = await (await import("./queue/dispatcher.ts")).openDispatcher(work, options.queue, started);
    let writer: RunWriter | undefined;
    if (out !== undefined) {
      if (resumes && !earlier) control.onNotice(`${out} holds no run yet, so this one starts from the beginning.`);
      undo.push(await lockFolder(out, control.stop));
      // Work that was paid for is flushed to the disk, to outlast a power cut too.
      writer = new RunWriter(out, { flush: !plan.cpuBound });
      if (!earlier) writer.create(manifestOf(work, started));
      writer.furnish(files);
    }
    let draft = isDrafting ? plan.draft?.(out) : undefined;
    undo.push(() => draft?.close());
    const summary = await sit(work, plan.summariser(), writer, earlier, draft, async (jobs) => {
      performer ??= await localPerformer(work, jobs);
      return performer;
    });
    if (draft) onDraft?.(draft);
    draft = undefined;
    return summary;
  } finally {
    for (const step of undo.reverse()) await step();
  }
}
