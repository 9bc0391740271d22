export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
}

const EPOCH = Date.UTC(2026, 0, 15, 9);

/** Time that moves only when the harness moves it, so that expiry and signatures repeat exactly. */
export class VirtualClock implements Clock {
  #now = EPOCH;

  now(): number {
    return this.#now;
  }

  advance(seconds: number): void {
    this.#now += seconds * 1000;
  }
}

/** RFC 3339 in whole seconds. */
export function timestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, "Z");
}
