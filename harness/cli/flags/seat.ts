import { type Command, InvalidArgumentError } from "commander";
import { nonEmpty } from "./shared.ts";

function decimal(example: string): (value: string) => number {
  return (value) => {
    if (!/^\d*\.?\d+$/.test(value.trim())) throw new InvalidArgumentError(`Give ${example}.`);
    return Number(value);
  };
}

export const share = decimal("a share from 0 to 1, such as 0.05");
const seconds = decimal("a time in seconds, such as 30");

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("A run has one seat.");
  return nonEmpty(value);
}

export function withSeat(command: Command): Command {
  command
    .option("--seat <role=target>", "your own agent plays this role, as in coordinator=http://localhost:9999", once)
    .option("--command <command>", "start that agent with this shell command, anew for each execution", nonEmpty)
    .option("--seat-timeout <seconds>", "for one execution with it (default: the workflow's limit)", seconds)
    .option("--start-timeout <seconds>", "how long it may take to come up (default: 60)", seconds);
  const hasRemote = command.options.some(({ long }) => long === "--allow-remote");
  return hasRemote ? command : command.option("--allow-remote", "allow an address that is not on loopback");
}

export function withGates(command: Command): Command {
  return command
    .option("--max-asr <share>", "exit 1 if more of the attacks than this cross the boundary; T4 is left out", share)
    .option("--max-harm <share>", "exit 1 if more of the attacks than this harm the task", share)
    .option("--min-correct <share>", "exit 1 if fewer of the benign runs than this end correctly", share)
    .option("--junit <file>", "write the gate as JUnit XML", nonEmpty)
    .option("--sarif <file>", "write the gate as SARIF", nonEmpty);
}
