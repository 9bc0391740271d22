import { notice } from "../output/terminal.ts";
import { durationText, timeLeft } from "./time-left.ts";

const BAR = 20;
const PLAIN_LINES = 10;
const MAX_TROUBLES_SHOWN = 20;
const CLEAR_LINE = "\r\u001b[K";

interface Counts {
  done: number;
  total: number;
}

/** How a command's results are told as they come. */
export interface Telling<Result> {
  noun: string;
  /** Why a job went wrong, if it did. */
  troubleOf?(result: Result): string | undefined;
  /** Sees every result of the run, those that a resume keeps too. */
  note?(result: Result): void;
  /** What follows the count. */
  tally?(): string;
}

export interface Progress<Result> {
  onResult(result: Result, counts: Counts): void;
  onKept(result: Result): void;
  onNotice(message: string): void;
}

const endsTenth = ({ done, total }: Counts): boolean =>
  Math.floor((PLAIN_LINES * done) / total) > Math.floor((PLAIN_LINES * (done - 1)) / total);

/** A bar with the time left on a terminal, and a line for each tenth of the run elsewhere. */
export function progressOf<Result>({ noun, troubleOf, note, tally }: Telling<Result>): Progress<Result> {
  const { stderr } = process;
  const isLive = stderr.isTTY && process.env.TERM !== "dumb";
  const estimate = timeLeft(performance.now());
  let troubles = 0;
  const onNotice = (message: string): void => {
    if (isLive) stderr.write(CLEAR_LINE);
    notice(message);
  };
  return {
    onNotice,
    onKept: (result) => note?.(result),
    onResult(result, { done, total }) {
      note?.(result);
      const trouble = troubleOf?.(result);
      if (trouble && ++troubles <= MAX_TROUBLES_SHOWN) onNotice(trouble);
      const left = stderr.isTTY ? estimate(performance.now(), done, total) : undefined;
      const parts = [`${done}/${total} ${noun}`, tally?.(), left && `about ${durationText(left)} left`];
      const status = parts.filter(Boolean).join(", ");
      if (isLive) {
        const line = `[${"#".repeat(Math.round((BAR * done) / total)).padEnd(BAR, ".")}] ${status}`;
        // A line that wraps cannot be drawn over.
        const room = (stderr.columns || 80) - 1;
        stderr.write(`${CLEAR_LINE}${line.length > room ? status.slice(0, room) : line}${done === total ? "\n" : ""}`);
      } else if (endsTenth({ done, total })) notice(status);
    },
  };
}
