// Whose turn it is with the agent of a file, and the copies of it that stand ready.
import type { Queue } from "../../../../support/async.ts";
import { StandingAgent } from "../../../runtime/own-agent/standing.ts";
import { runsSideBySide, type Subject } from "../../../runtime/own-agent/subject.ts";

export class Bench {
  readonly #subject: Subject;
  readonly #idle: StandingAgent[] = [];
  readonly #running = new Set<Promise<unknown>>();
  #barrier: Promise<unknown> = Promise.resolve();

  constructor(subject: Subject) {
    this.#subject = subject;
  }

  #exclusive: Queue = (work) => {
    const result = Promise.allSettled([this.#barrier, ...this.#running]).then(work);
    this.#barrier = result.catch(() => {});
    return result;
  };

  #shared: Queue = (work) => {
    const result = this.#barrier.then(work);
    const ended: Promise<unknown> = result.catch(() => {}).then(() => this.#running.delete(ended));
    this.#running.add(ended);
    return result;
  };

  /** For an execution during which no other copy of the agent may run. */
  alone: Queue = (work) => this.#exclusive(() => this.close().then(work));

  /** For an execution that starts the agent anew. */
  inTurn: Queue = (work) => (runsSideBySide(this.#subject) ? this.#shared : this.alone)(work);

  /** Lends a copy that may have started already. It is kept for the next turn only if `isFit` says so. */
  withAgent<Value>(work: (agent: StandingAgent) => Promise<Value>, isFit: (value: Value) => boolean): Promise<Value> {
    return (runsSideBySide(this.#subject) ? this.#shared : this.#exclusive)(async () => {
      const agent = this.#idle.pop() ?? new StandingAgent(this.#subject);
      let isKept = false;
      try {
        const value = await work(agent);
        isKept = isFit(value);
        return value;
      } finally {
        if (isKept) this.#idle.push(agent);
        else await agent.close();
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((agent) => agent.close()));
  }
}
