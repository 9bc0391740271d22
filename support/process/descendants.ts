// A child that makes a process group of its own escapes the signals sent to its parent's. On Linux we follow it down
// from the command that we started. One that starts and loses its parent between two looks is missed.
import { readdirSync, readFileSync } from "node:fs";

const LOOK_MS = 100;
/** In `/proc/PID/stat`, counted from after the program's name. */
const START_TIME_FIELD = 19;

function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** It tells a process from a later one with the same id. */
function startOf(pid: number): string | undefined {
  return unlessGone(
    () =>
      readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ")[START_TIME_FIELD],
  );
}

function childrenOf(pid: number): number[] {
  const listed = (unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []).map((thread) =>
    unlessGone(() => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8")),
  );
  return listed.join(" ").split(" ").filter(Boolean).map(Number);
}

/** `onLook` is told the ids of those that live, at each look. */
export function watchDescendants(
  root: number | undefined,
  onLook: (pids: number[]) => void,
): { look(): void; kill(): void } {
  const known = new Map<number, string>();
  const add = (pid: number): void => {
    const start = known.has(pid) ? undefined : startOf(pid);
    if (start !== undefined) known.set(pid, start);
  };
  const look = (): void => {
    for (const [pid, start] of known) {
      if (startOf(pid) === start) childrenOf(pid).forEach(add);
      else known.delete(pid);
    }
    onLook([...known.keys()]);
  };
  if (root !== undefined) add(root);
  const timer = setInterval(look, LOOK_MS).unref();
  return {
    look,
    kill() {
      clearInterval(timer);
      look();
      for (const pid of known.keys()) unlessGone(() => process.kill(pid, "SIGKILL"));
      known.clear();
    },
  };
}
