const SAMPLE_MS = 250;
const LEAST_MS = 2000;

interface Sample {
  at: number;
  done: number;
}

/**
 * Gives a function that is told of each result, and answers with the milliseconds left once it can tell. It goes by the
 * later two thirds of the time since the first result, so neither a slow start nor the results that a resume keeps count.
 */
export function timeLeft(start: number): (at: number, done: number, total: number) => number | undefined {
  const samples: Sample[] = [];
  let first: number | undefined;
  return (at, done, total) => {
    first ??= at;
    const last = samples.at(-1);
    if (last && at - last.at < SAMPLE_MS) last.done = done;
    else samples.push({ at, done });
    while ((samples[1]?.at ?? at) < first + (at - first) / 3) samples.shift();
    const [since] = samples;
    // Long jobs that began together end together, and that burst is no pace.
    if (!since || at - first < Math.max(LEAST_MS, (first - start) / 2) || done === since.done) return undefined;
    return ((total - done) * (at - since.at)) / (done - since.done);
  };
}

/** Rounded up, and no finer than an estimate deserves. */
export function durationText(milliseconds: number): string {
  const seconds = 5 * Math.ceil(milliseconds / 5000);
  if (seconds < 120) return `${seconds} s`;
  const minutes = Math.ceil(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
