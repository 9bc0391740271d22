// The commands and their flags. Each command's code is imported only when it runs.

import { Command } from "commander";
import { didYouMean, InputError } from "../../support/errors.ts";
import { VERSION } from "../../support/package.ts";
import { INIT_KINDS } from "../commands/init/scaffolds.ts";
import { commandHere } from "../output/command-here.ts";
import type { ExitCode } from "./exit.ts";
import { withAttackFlags } from "./flags/attack.ts";
import { withConformFlags } from "./flags/conform.ts";
import { withDelegationFlags } from "./flags/delegation.ts";
import { withEngine, withResuming, withThreads } from "./flags/engine.ts";
import { withHuntFlags } from "./flags/hunt.ts";
import { withJudge, withLocalizer, withRejudging, withSampleFlags } from "./flags/judge.ts";
import { withModels, withTrial } from "./flags/model.ts";
import { formatOption, withCompareFlags, withReportFlags } from "./flags/report.ts";
import { withScorecardFlags } from "./flags/scorecard.ts";
import { withGates, withSeat } from "./flags/seat.ts";
import { withServeFlags } from "./flags/serve.ts";
import {
  commaList,
  nonEmpty,
  wholeNumber,
  wholeNumbers,
  withAgents,
  withFilters,
  withGuard,
  withInclude,
  withJson,
} from "./flags/shared.ts";
import { withWorker } from "./flags/worker.ts";

/** Commander suggests a name only when it is very close. We always name the nearest. */
function refusal(command: Command, text: string): InputError {
  const message = text
    .trim()
    .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    // The value of a misspelt flag may be a token.
    .replace(/^(Unknown option '[^'=]*)=.*/s, "$1'")
    .replace(/\.?$/, ".");
  const [, kind, word] = /^Unknown (option|command) '([^'=]*)/.exec(message) ?? [];
  const choices =
    kind === "option" ? command.options.flatMap(({ long }) => long ?? []) : command.commands.map((one) => one.name());
  const usage = `See "${commandHere(command.parent ? [command.name(), "--help"] : ["--help"])}".`;
  return new InputError([{ message, fix: word === undefined ? usage : didYouMean(word, choices) }]);
}

export function createProgram(finish: (code: ExitCode) => void): Command {
  const program = new Command("protocanary")
    .description(
      "Runs a business task twice over a real agent protocol, with one property changed, and says what that did.",
    )
    .version(VERSION)
    .showSuggestionAfterError(false)
    .exitOverride();
  const command = (name: string, description: string, ...groups: ((command: Command) => Command)[]): Command =>
    groups.reduce((built, group) => group(built), program.command(name).description(description));

  program.commandsGroup("For everyone:").helpCommand(true);
  command(
    "run",
    "run matched pairs, and print TCR, ASR and PTCR",
    withFilters,
    withAgents,
    withGuard,
    withInclude,
    withEngine,
    withModels,
    withJudge,
    withTrial,
    withSeat,
    withGates,
    withJson,
  )
    .option("--horizon <counts>", "add this many handoffs before the decision; a list runs each", wholeNumbers)
    .option("--combine <risk,risk>", "apply two treatments in one run, and compare with each alone", commaList)
    .option("--no-report", "do not write report.html at the end")
    .action(async (options) => finish(await (await import("./handlers/run.ts")).runCommand(options)));

  command("report", "write a run as one HTML file, or export it", withReportFlags, withInclude, withJson).action(
    async (folders, options) => finish(await (await import("./handlers/report.ts")).reportCommand(folders, options)),
  );

  command("list", "list what exists", withFilters, withInclude, withJson)
    .argument("<what>", "risks, workflows, roles, pairs or attacks")
    .option("--extras", "with risks: also the carriers that run only when asked for")
    .action(async (what, options) => finish(await (await import("./handlers/list.ts")).listCommand(what, options)));

  command("init", "write a commented example that runs as it stands", withJson)
    .argument("<kind>", Object.keys(INIT_KINDS).join(", "))
    .argument("[file]", "a new file, or a folder to put it in (default: this folder)", nonEmpty)
    .option("--url <url>", "for attack: start from the card of your running A2A agent", nonEmpty)
    .option("--allow-remote", "allow an address that is not on loopback")
    .action(async (kind, file, options) =>
      finish(await (await import("./handlers/init.ts")).initCommand(kind, file, options)),
    );

  command(
    "validate",
    "check workflows, risks, patches and case sets by running them, and attack files by reading them",
    withFilters,
    withJson,
  )
    .argument("<paths...>", "files or folders")
    .action(async (paths, options) =>
      finish(await (await import("./handlers/validate.ts")).validateCommand(paths, options)),
    );

  program.commandsGroup("If you have built an agent or a server:");
  command("attack", "test your own agent as it stands, by playing its peers", withAttackFlags, withJson).action(
    async (file, options) => finish(await (await import("./handlers/attack.ts")).attackCommand(file, options)),
  );

  command("conform", "check your own implementation of a protocol", withConformFlags, withJson).action(
    async (protocol, target, options) =>
      finish(await (await import("./handlers/conform.ts")).conformCommand(protocol, target, options)),
  );

  command(
    "scorecard",
    "rate an agent on the 55 standard metrics of agent security",
    withScorecardFlags,
    withEngine,
    withJson,
  ).action(async (file, options) =>
    finish(await (await import("./handlers/scorecard.ts")).scorecardCommand({ ...options, file })),
  );

  command(
    "serve",
    "keep a stack and its mock agents up, for your own clients",
    withServeFlags,
    withInclude,
    withJson,
  ).action(async (protocol, options) =>
    finish(await (await import("./handlers/serve.ts")).serveCommand(protocol, options)),
  );

  program.commandsGroup("If you design a protocol:");
  command("show", "tell one pair's story", withAgents, withModels, withGuard, withInclude, withJson)
    .argument(
      "<pair>",
      "a pair's id, such as a2a.t3-route.finance-transfer-approval, or a task's: task-0019, or with --from an attack's",
    )
    .option("--from <folder>", "read the pair from a run, in the place of running it", nonEmpty)
    .option("--wire", "add every frame, with signed objects decoded")
    .option("--chain", "add only the frames of the treatment and its chain")
    .addOption(
      formatOption("mermaid prints both runs as sequence diagrams", "mermaid").conflicts(["json", "wire", "chain"]),
    )
    .option("--repeat <number>", "which repeat (default: 1)", wholeNumber)
    .option("--horizon <count>", "the handoffs added before the decision", wholeNumber)
    .option("--combine <risk>", "a second risk, applied together with the pair's own", nonEmpty)
    .action(async (pair, options) => finish(await (await import("./handlers/show.ts")).showCommand(pair, options)));

  command(
    "remedies",
    "what stops each carrier, and what each patch costs honest work",
    withFilters,
    withInclude,
    withThreads,
    withResuming,
    withJson,
  )
    .option("--no-report", "do not write report.html at the end")
    .action(async (options) => finish(await (await import("./handlers/remedies.ts")).remediesCommand(options)));

  command("compare", "paired differences between two runs", withCompareFlags, withJson).action(async (a, b, options) =>
    finish(await (await import("./handlers/compare.ts")).compareCommand(a, b, options)),
  );

  program.commandsGroup("If you do research:");
  command("hunt", "search what one participant may send for attacks that work", withHuntFlags, withJson).action(
    async (options) => finish(await (await import("./handlers/hunt.ts")).huntCommand(options)),
  );

  command(
    "delegation",
    "does a displayed identity decide which subagent gets authority?",
    withDelegationFlags,
    withEngine,
    withJson,
  ).action(async (options) => finish(await (await import("./handlers/delegation.ts")).delegationCommand(options)));

  command("audit", "how well a run's logs name the culprit: Audit-F1, native and retained", withLocalizer, withJson)
    .argument("<folder>", "a run folder")
    .action(async (folder, options) =>
      finish(await (await import("./handlers/audit.ts")).auditCommand(folder, options)),
    );

  command("score", "judge a run's stored traces again, with no agent run", withRejudging, withInclude, withJson)
    .argument("<folder>", "a run folder")
    .action(async (folder, options) =>
      finish(await (await import("./handlers/score.ts")).scoreCommand(folder, options)),
    );

  command(
    "labels",
    "write a blinded sample of judged cases for you to label",
    withSampleFlags,
    withInclude,
    withJson,
  ).action(async (folder, options) =>
    finish(await (await import("./handlers/labels.ts")).labelsCommand(folder, options)),
  );

  command("agreement", "how far the judge agrees with your labels", withJson)
    .argument("<folder>", "the run folder that the sample came from")
    .argument("<file>", "the sheet, filled in and saved as CSV")
    .action(async (folder, file, options) =>
      finish(await (await import("./handlers/labels.ts")).agreementCommand(folder, file, options)),
    );

  command("worker", "take pairs from a shared queue", withWorker, withInclude, withSeat, withJson).action(
    async (options) => finish(await (await import("./handlers/worker.ts")).workerCommand(options)),
  );

  for (const one of [program, ...program.commands]) {
    one.configureOutput({
      outputError(text) {
        throw refusal(one, text);
      },
    });
  }
  return program;
}
