// No handler of ours runs after SIGKILL, or in a thread that is terminated, but our pipes close however we end. So a
// shell reads from one which processes to end, and ends them when it closes. It costs far less than a second Node.
import { spawn } from "node:child_process";

const SCRIPT = `
while read -r line; do ids=$line; done
for signal in TERM 0 KILL; do
  left=
  for id in $ids; do kill -s $signal -- $id && left="$left $id"; done
  ids=$left
  [ -n "$ids" ] || exit 0
  sleep 1
done`;

export interface Watchdog {
  /** Replaces the ids of the processes to end. That of a group is negative. */
  watch(ids: number[]): void;
  /** It leaves, and ends nothing. */
  dismiss(): void;
}

export function startWatchdog(): Watchdog {
  if (process.platform === "win32") return { watch() {}, dismiss() {} };
  // Detached, so that a signal to our whole group spares it.
  const shell = spawn("/bin/sh", ["-c", SCRIPT], {
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A program that can do without a shell still runs where there is none.
  shell.on("error", () => {}).unref();
  shell.stdin?.on("error", () => {});
  let last = "";
  return {
    watch(ids) {
      const line = `${ids.join(" ")}\n`;
      if (line !== last) shell.stdin?.write(line);
      last = line;
    },
    dismiss: () => void shell.stdin?.end("\n"),
  };
}
