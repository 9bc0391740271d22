// The run's side of the queue. It keeps a window of jobs in Redis and looks for their answers. Looking, and not
// listening for events, is what lets it lose its connection, or Redis its data, at any moment.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { InputError } from "../../../support/errors.ts";
import { sha256 } from "../../../support/hash.ts";
import type { Json } from "../../../support/json.ts";
import { sharedOptions, threadOptions, withheldOptions } from "../options.ts";
import { codeHash } from "../setup.ts";
import type { Performed, ResultLine } from "../suite.ts";
import type { Performer, Work } from "../work.ts";
import { type Offer, PREFIX, publishOffer, replySchema, type Task, takeRefusals, withdrawOffer } from "./messages.ts";
import { briefly, complainer, connect, type Link, unlessAborted } from "./redis.ts";

const DEFAULT_WINDOW = 256;
const LOOK_EVERY = 100;
const RENEW_EVERY = 2000;

/**
 * BullMQ refuses an id that is a number or holds a colon, and ignores a job whose id it already has. With the attempt in
 * the id, an answer that a killed run left behind cannot pass for that of a retry.
 */
const idOf = (key: string, repeat: number, attempt: number): string =>
  `job-${sha256(`${attempt} ${repeat} ${key}`).slice(0, 32)}`;

interface Waiter<Result> {
  task: Task;
  isSent: boolean;
  resolve(performed: Performed<Result>): void;
  reject(error: unknown): void;
}

class Dispatcher<Result extends ResultLine> implements Performer<Result> {
  readonly lanes: number;
  readonly #work: Work<Result>;
  readonly #link: Link;
  readonly #offer: Offer;
  readonly #queue: Queue;
  readonly #waiting = new Map<string, Waiter<Result>>();
  /** The jobs to remove from Redis. An answer joins them only once the folder has it. */
  readonly #taken = new Set<string>();
  readonly #closing = new AbortController();
  #watching: Promise<void> | undefined;
  #renewed = 0;

  constructor(work: Work<Result>, link: Link, offer: Offer) {
    this.lanes = work.options.concurrency ?? DEFAULT_WINDOW;
    [this.#work, this.#link, this.#offer] = [work, link, offer];
    this.#queue = new link.bullmq.Queue(offer.queue, { connection: link.redis, prefix: PREFIX });
    this.#queue.on("error", () => {});
    work.control.signal.addEventListener("abort", () => {
      for (const { reject } of this.#waiting.values()) reject(work.control.signal.reason);
      this.#waiting.clear();
    });
  }

  perform(key: string, repeat: number, attempt: number, input?: Json): Promise<Performed<Result>> {
    this.#watching ??= this.#watch();
    return new Promise((resolve, reject) => {
      this.#waiting.set(idOf(key, repeat, attempt), { task: { key, repeat, input }, isSent: false, resolve, reject });
    });
  }

  recorded(key: string, repeat: number, attempt: number): void {
    this.#taken.add(idOf(key, repeat, attempt));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#watching;
    const tidy = async (): Promise<void> => {
      // A run that never began, as when its folder was locked, must not clear the queue of the one that holds it.
      if (!this.#watching) return;
      await withdrawOffer(this.#link.redis, this.#offer);
      await this.#forgetTaken();
      // After a stop, answers that are in or on their way stay for the resumed run.
      if (this.#work.control.signal.aborted) await this.#queue.drain();
      else await this.#queue.obliterate({ force: true });
    };
    await briefly(tidy().finally(() => this.#queue.close()));
    this.#link.redis.disconnect();
  }

  async #watch(): Promise<void> {
    const { signal } = this.#closing;
    const { onNotice } = this.#work.control;
    onNotice(`Waiting for workers on Redis at ${this.#link.place}.`);
    const complain = complainer(this.#link, onNotice);
    while (!signal.aborted) {
      await unlessAborted(this.#look(), signal).catch(complain);
      await sleep(LOOK_EVERY);
    }
  }

  async #forgetTaken(): Promise<void> {
    for (const id of this.#taken) {
      await this.#queue.remove(id);
      this.#taken.delete(id);
    }
  }

  async #look(): Promise<void> {
    await this.#forgetTaken();
    for (const id of await this.#queue.getRanges(["completed", "failed"], 0, -1, true)) await this.#take(id);
    const renews = Date.now() - this.#renewed > RENEW_EVERY;
    // A job that Redis still has is not added twice, so sending all again only replaces those that it lost.
    const unsent = [...this.#waiting].filter(([, { isSent }]) => renews || !isSent);
    await this.#queue.addBulk(unsent.map(([jobId, { task }]) => ({ name: "job", data: task, opts: { jobId } })));
    for (const [, waiter] of unsent) waiter.isSent = true;
    if (!renews || this.#closing.signal.aborted) return;
    await publishOffer(this.#link.redis, this.#offer, this.#work.stored);
    for (const refusal of await takeRefusals(this.#link.redis, this.#offer)) this.#work.control.onNotice(refusal);
    this.#renewed = Date.now();
  }

  async #take(id: string): Promise<void> {
    const waiter = this.#waiting.get(id);
    if (!waiter) return;
    const job = await this.#queue.getJob(id).catch((error) => {
      if (!(error instanceof SyntaxError)) throw error;
      // BullMQ could not parse it. Once it is removed, it is sent again.
      this.#taken.add(id);
    });
    if (!job) return;
    const { plan, control } = this.#work;
    const reply = replySchema.safeParse(job.returnvalue).data;
    if (reply && "stop" in reply) {
      this.#taken.add(id);
      if (reply.invocation === this.#offer.invocation) control.stop(reply.stop);
      return;
    }
    this.#waiting.delete(id);
    const result = reply?.result as Result;
    const isItsOwn = reply && plan.keyOf(result) === waiter.task.key && result.repeat === waiter.task.repeat;
    if (isItsOwn && (reply.trace !== undefined || !plan.isComplete(result)))
      waiter.resolve({ result, trace: reply.trace === undefined ? undefined : Buffer.from(reply.trace, "base64") });
    else waiter.reject(new Error(`No worker finished it: ${job.failedReason ?? "the answer was not its result"}`));
  }
}

/** `started` is when the run's first invocation began: a resumed run finds its old queue by it. */
export async function openDispatcher<Result extends ResultLine>(
  work: Work<Result>,
  url: string,
  started: string,
): Promise<Performer<Result>> {
  const { suite, options, identity, control } = work;
  if (!threadOptions(suite, options))
    throw new InputError("A runtime object cannot travel through a queue. Name the agents, or leave --queue out.");
  const offer = {
    queue: `run-${sha256(JSON.stringify([started, identity, codeHash()])).slice(0, 24)}`,
    invocation: randomUUID(),
    suite: suite.name,
    options: sharedOptions(suite, options),
    withheld: withheldOptions(suite, options),
    hasInputs: work.stored && true,
    identity,
    code: codeHash(),
  };
  return new Dispatcher(work, await connect(url, control.onNotice), offer);
}
