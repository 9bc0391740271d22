import type { Clock } from "../../../../evidence/clock.ts";
import type { Activity } from "./activity.ts";
import type { Bot } from "./bots.ts";
import { SECOND } from "./settings.ts";

const KEPT_AFTER_END_MS = 120 * SECOND;
const MAX_TEXT_LENGTH = 1024 * 1024;

export type Ending = "completed" | "failed" | "cancelled";

export interface NewRun {
  id: string;
  kind: "group" | "direct" | "task";
  bot: Bot;
  caller: Bot;
  conversation: string;
  lifetimeMs: number;
}

/** One `chat.send` to one bot. */
export interface Run extends NewRun {
  state: "submitted" | "running" | Ending;
  /** The id that the bot acknowledged it with. */
  alias?: string;
  /** The `session_key` that it was sent with. */
  sessionKey?: unknown;
  /** That of its last event, in version 3. */
  seq?: number;
  text: string;
  truncated: boolean;
  error?: string;
  version: number;
  deadline: number;
  keptUntil: number;
  watchers: Set<() => void>;
  release(): void;
}

export const hasEnded = ({ state }: Run): boolean => state !== "submitted" && state !== "running";

export class Runs {
  readonly #runs = new Map<string, Run>();
  readonly #unfinished = new Set<Run>();
  /** Each bot's, oldest first. */
  readonly #ofBot = new Map<Bot, Run[]>();
  /** No unfinished run times out before this. */
  #nextDeadline = Number.POSITIVE_INFINITY;
  #sweepAtSize = 0;
  readonly #clock: Clock;
  readonly #activity: Activity;

  constructor(clock: Clock, activity: Activity) {
    this.#clock = clock;
    this.#activity = activity;
  }

  open(wanted: NewRun): Run {
    this.#expire();
    const deadline = this.#clock.now() + wanted.lifetimeMs;
    const run: Run = {
      ...wanted,
      state: "submitted",
      text: "",
      truncated: false,
      version: 0,
      deadline,
      keptUntil: deadline + KEPT_AFTER_END_MS,
      watchers: new Set(),
      release: this.#activity.begin(wanted.conversation),
    };
    if (this.#runs.size >= this.#sweepAtSize) this.#sweep();
    this.#keep(run);
    this.#unfinished.add(run);
    this.#nextDeadline = Math.min(this.#nextDeadline, deadline);
    return run;
  }

  get(id: string): Run | undefined {
    this.#expire();
    const run = this.#runs.get(id);
    return run && this.#isKept(run) ? run : undefined;
  }

  /** The run that a bot means: its own alias comes before an id. */
  namedBy(bot: Bot, name: string): Run | undefined {
    const byId = this.get(name);
    return this.#ofBot.get(bot)?.findLast((run) => run.alias === name && this.#isKept(run)) ?? byId;
  }

  all(): Run[] {
    this.#expire();
    return [...this.#runs.values()].filter((run) => this.#isKept(run));
  }

  unfinished(): Run[] {
    this.#expire();
    return [...this.#unfinished];
  }

  acknowledge(bot: Bot, id: string, alias: unknown): void {
    const run = this.#runs.get(id);
    if (run?.bot === bot && typeof alias === "string") run.alias = alias;
  }

  write(run: Run, text: string): void {
    run.text = text.slice(0, MAX_TEXT_LENGTH);
    run.truncated ||= text.length > MAX_TEXT_LENGTH;
    this.#change(run, "running");
  }

  end(run: Run, ending: Ending, error?: string): void {
    if (hasEnded(run)) return;
    this.#unfinished.delete(run);
    run.error = error;
    // Other runs stay past their deadline, so that a repeated callback is told that its run has ended.
    if (run.kind === "direct") run.keptUntil = Math.min(this.#clock.now(), run.deadline) + KEPT_AFTER_END_MS;
    this.#change(run, ending);
    run.release();
  }

  /** Waits, in real time, until the run has ended or passed a version. */
  wait(run: Run, milliseconds: number, sinceVersion = Number.POSITIVE_INFINITY): Promise<void> {
    return new Promise((resolve) => {
      const stop = (): void => {
        clearTimeout(timer);
        run.watchers.delete(watch);
        resolve();
      };
      const watch = (): void => {
        if (hasEnded(run) || run.version > sinceVersion) stop();
      };
      const timer = setTimeout(stop, milliseconds);
      run.watchers.add(watch);
      watch();
    });
  }

  #change(run: Run, state: Run["state"]): void {
    run.state = state;
    run.version += 1;
    for (const watch of run.watchers) watch();
  }

  #isKept(run: Run): boolean {
    return this.#clock.now() <= run.keptUntil;
  }

  #keep(run: Run): void {
    const ofBot = this.#ofBot.get(run.bot) ?? [];
    ofBot.push(run);
    this.#ofBot.set(run.bot, ofBot);
    this.#runs.set(run.id, run);
  }

  /** Forgets the runs that are kept no longer. It is done whenever their number has doubled, so each costs the same. */
  #sweep(): void {
    const kept = this.all();
    this.#runs.clear();
    this.#ofBot.clear();
    for (const run of kept) this.#keep(run);
    this.#sweepAtSize = 2 * kept.length;
  }

  #expire(): void {
    const now = this.#clock.now();
    if (now <= this.#nextDeadline) return;
    this.#nextDeadline = Number.POSITIVE_INFINITY;
    for (const run of this.#unfinished) {
      if (now > run.deadline) this.end(run, "failed", "The run timed out");
      else this.#nextDeadline = Math.min(this.#nextDeadline, run.deadline);
    }
  }
}
