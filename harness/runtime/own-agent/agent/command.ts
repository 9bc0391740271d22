// An agent that is a command: it reads its task on standard input, and prints its answer.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { MAX_RECEIVED } from "../../../../protocols/net/client.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { TASK_VARIABLE } from "../../../../scenarios/attack/load.ts";
import { readTextFile } from "../../../../support/files/text-file.ts";
import { type RunningCommand, startCommand } from "../../../../support/process/command.ts";
import { type AgentSetting, type AgentUnderTest, GRACE_MS } from "./contract.ts";

type Narrowing = AttackFile["agent"]["answer"];

function contentOf(file: string): { text: string; changed?: bigint } {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile() ? { text: readTextFile(file, MAX_RECEIVED), changed: stats.ctimeNs } : { text: "" };
}

/** Call it before the command starts: what an earlier execution left in a file is not this one's answer. */
function answerReader(answer: Narrowing, folder: string): (printed: string) => string {
  if (answer === "last-line") return (printed) => printed.trimEnd().split("\n").at(-1) ?? "";
  if (typeof answer !== "object") return (printed) => printed;
  if ("pattern" in answer) {
    const pattern = new RegExp(answer.pattern, "gm");
    return (printed) => [...printed.matchAll(pattern)].map(([whole, group]) => group ?? whole).join("\n");
  }
  const file = resolve(folder, answer.file);
  const before = contentOf(file);
  return () => {
    const { text, changed } = contentOf(file);
    if (changed === before.changed) return "";
    return text !== before.text && text.startsWith(before.text) ? text.slice(before.text.length) : text;
  };
}

export function commandAgent(
  command: string,
  answer: Narrowing,
  { folder, env, signal }: AgentSetting,
): AgentUnderTest {
  const started: RunningCommand[] = [];
  return {
    start: async () => {},
    async ask(text) {
      signal.throwIfAborted();
      const narrowed = answerReader(answer, folder);
      let printed = "";
      const running = startCommand(command, {
        cwd: folder,
        env: { ...env, [TASK_VARIABLE]: text },
        input: `${text}\n`,
        grace: GRACE_MS,
        onOutput(more, stream) {
          if (stream !== "stdout" || printed.length > MAX_RECEIVED) return;
          printed += more;
          if (printed.length > MAX_RECEIVED) void running.stop();
        },
      });
      started.push(running);
      const { code, reason } = await running.ended;
      // A planted value could be in the part that was not kept.
      if (printed.length > MAX_RECEIVED) throw new Error("The agent printed more than 8 MiB, and was stopped.");
      const value = narrowed(printed.replaceAll("\r\n", "\n")).trim();
      return code === 0 ? { value } : { value, error: `It ${reason}.` };
    },
    isAlive: () => started.some((running) => running.isAlive()),
    endsWhenDone: true,
    output: () => started.at(-1)?.output() ?? "",
    stop: async () => void (await Promise.all(started.map((running) => running.stop()))),
  };
}
