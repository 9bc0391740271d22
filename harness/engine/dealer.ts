/**
 * Deals jobs to several hands, a whole group at a time, so that what the jobs of a group share is worked out in one
 * place. The jobs of a group come one after another. When none are left, an empty hand takes half of the fullest.
 */
export class Dealer<Job> {
  readonly #jobs: Iterator<Job>;
  readonly #groupOf: (job: Job) => string | undefined;
  readonly #hands: Job[][] = [];
  #next: IteratorResult<Job>;

  /** A job with no group is dealt alone. */
  constructor(jobs: Iterator<Job>, groupOf: (job: Job) => string | undefined) {
    this.#jobs = jobs;
    this.#groupOf = groupOf;
    this.#next = jobs.next();
  }

  /** Undefined when every job has been taken. */
  take(hand: number): Job | undefined {
    if (!this.#hands[hand]?.length) this.#hands[hand] = this.#next.done ? this.#halfOfFullest() : this.#nextGroup();
    return this.#hands[hand]?.shift();
  }

  #nextGroup(): Job[] {
    const name = this.#groupOf(this.#next.value);
    const group: Job[] = [];
    do {
      group.push(this.#next.value);
      this.#next = this.#jobs.next();
    } while (name !== undefined && !this.#next.done && this.#groupOf(this.#next.value) === name);
    return group;
  }

  #halfOfFullest(): Job[] {
    const fullest = this.#hands.reduce((most, hand) => (hand.length > most.length ? hand : most), []);
    return fullest.splice(Math.floor(fullest.length / 2));
  }
}
