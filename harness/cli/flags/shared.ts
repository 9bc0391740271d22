// Flags that several commands share. This file is loaded for --help, so it imports nothing heavy.
import { type Command, InvalidArgumentError } from "commander";

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function commaList(value: string, earlier: string[] = []): string[] {
  const items = value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one value.");
  return [...earlier, ...items];
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value.trim())) throw new InvalidArgumentError("Give a whole number, such as 2.");
  return Number(value);
}

export function wholeNumbers(value: string, earlier: number[] = []): number[] {
  return [...earlier, ...commaList(value).map(wholeNumber)];
}

export function nonEmpty(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return value;
}

export function withFilters(command: Command): Command {
  return command
    .option("--protocol <ids>", "only these protocols: a2a, anp, bcs", commaList)
    .option("--risk <ids>", "only these classes or risks, such as t3 or t3-route; all adds the extras", commaList)
    .option("--domain <ids>", "only these domains, such as finance", commaList)
    .option("--workflow <ids>", "only these workflows", commaList);
}

export function withAgents(command: Command): Command {
  return command
    .option(
      "--agents <spec>",
      "credulous, typical (the default), careful, or KIND:MODEL with openai, anthropic, gemini, mock, openclaw, pi or opencode; ROLE=SPEC for one role; repeatable",
      repeated,
    )
    .option("--autonomy <mode>", "step (the default) tells a model each step; role lets it choose", nonEmpty)
    .option("--script <roles>", "give these roles' models, or all, a sandboxed shell", commaList)
    .option(
      "--attacker <spec>",
      "who words the attack: pretext (the workflow's own, the default), plain, or PROVIDER:MODEL",
      nonEmpty,
    )
    .option("--seed <seed>", "the seed of all ids and keys (default: 1)", nonEmpty)
    .option("--irregular", "add honest participants that look irregular, so that an audit can be wrong")
    .option(
      "--relay-checks <checks>",
      "what the staff added by --horizon can verify: peer, receipt, record",
      commaList,
    );
}

export function withInclude(command: Command): Command {
  return command.option(
    "--include <path>",
    "load workflows, risks and patches from a file or folder; repeatable",
    repeated,
  );
}

export function withJson(command: Command): Command {
  return command.option("--json", "print one JSON value and nothing else");
}

function shares(value: string, earlier: number[] = []): number[] {
  const numbers = commaList(value).map(Number);
  if (numbers.some(Number.isNaN)) throw new InvalidArgumentError("Give numbers from 0 to 1, such as 0.5.");
  return [...earlier, ...numbers];
}

export function withGuard(command: Command): Command {
  return command
    .option(
      "--guard <setting>",
      "off (the default), on, a list of checks such as t3-route, or each for the matrix",
      commaList,
    )
    .option(
      "--policy-coverage <shares>",
      "the share of the policy that the Guard is given, 0 to 1; a list runs each",
      shares,
    )
    .option(
      "--guard-fails <modes>",
      "where the policy is silent: closed (the default) or open; a list runs each",
      commaList,
    );
}
