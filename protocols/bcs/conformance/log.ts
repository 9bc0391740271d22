const MAX_ENTRIES = 20_000;
const MAX_CHARACTERS = 16 * 1024 * 1024;

/** What a peer has sent, in order, for a check to look through or wait on. It has a size, and a wait has an end. */
export class Log<T> {
  readonly entries: T[] = [];
  readonly #watchers = new Set<() => void>();
  #characters = 0;
  #ended = false;

  get isFull(): boolean {
    return this.entries.length >= MAX_ENTRIES || this.#characters >= MAX_CHARACTERS;
  }

  get hasEnded(): boolean {
    return this.#ended;
  }

  add(entry: T, characters: number): void {
    if (this.isFull) return;
    this.entries.push(entry);
    this.#characters += characters;
    for (const watch of this.#watchers) watch();
  }

  /** Nothing more will come, so nobody need wait. */
  end(): void {
    this.#ended = true;
    for (const watch of this.#watchers) watch();
  }

  /** The first entry that fits, past or future. Undefined when none has come in time. */
  async find(fits: (entry: T) => boolean, milliseconds: number): Promise<T | undefined> {
    let next = 0;
    const found = await new Promise<T | undefined>((resolve) => {
      const stop = (entry?: T): void => {
        clearTimeout(timer);
        this.#watchers.delete(watch);
        resolve(entry);
      };
      const watch = (): void => {
        const entry = this.entries.slice(next).find(fits);
        next = this.entries.length;
        if (entry !== undefined || this.#ended || this.isFull) stop(entry);
      };
      const timer = setTimeout(stop, milliseconds);
      this.#watchers.add(watch);
      watch();
    });
    if (found === undefined && this.isFull) throw new Error("The target sent more than the checker keeps, with no end");
    return found;
  }
}
