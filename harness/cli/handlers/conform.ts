import { conform } from "../../commands/conform/conform.ts";
import type { ConformOptions } from "../../commands/conform/options.ts";
import { listChecks } from "../../commands/conform/select.ts";
import { renderConformance } from "../../commands/conform/terminal.ts";
import { findingsOf } from "../../output/conformance-document.ts";
import { withOpening } from "../../output/document.ts";
import { notice, printJson, printLines, table } from "../../output/terminal.ts";
import { EXIT, EXIT_OF_VERDICT, type ExitCode } from "../exit.ts";
import { tokenIn } from "../token.ts";

type Flags = Omit<ConformOptions, "protocol"> & {
  token?: string[];
  header?: string[];
  secondHeader?: string[];
  oauthClient?: string[];
  allowAddress?: string[];
  list?: boolean;
  report?: boolean;
  json?: boolean;
};

/** The first caller's and the second's. Flags of either kind take the place of both kinds of variable. */
function inEnvironment(variable: string, { token, oauthClient }: Flags): string[] {
  return token || oauthClient ? [] : [variable, `${variable}_2`].flatMap((name) => tokenIn(name) ?? []);
}

export async function conformCommand(protocol: string, target: string | undefined, flags: Flags): Promise<ExitCode> {
  const {
    token: tokens = inEnvironment("PROTOCANARY_TOKEN", flags),
    oauthClient: oauthClients = inEnvironment("PROTOCANARY_OAUTH_CLIENT", flags),
    secondHeader: secondHeaders,
    header: headers,
    allowAddress: allowAddresses,
    list,
    report,
    json,
    ...options
  } = flags;
  if (list) {
    const checks = await listChecks({ ...options, protocol });
    const rows = checks.map(({ id, level, title, section }) => [id, level, `${title} (${section})`]);
    if (json) printJson(checks);
    else printLines(process.stdout, table([["ID", "LEVEL", "RULE"], ...rows]));
    return EXIT.done;
  }
  const result = await conform({
    ...options,
    protocol,
    target,
    tokens,
    oauthClients,
    headers,
    secondHeaders,
    allowAddresses,
    onNotice: notice,
  });
  if (json) printJson(result);
  else printLines(process.stdout, withOpening(findingsOf(result), renderConformance(result)));
  if (report && options.out !== undefined) await (await import("./report.ts")).reportAfterRun(options.out);
  return EXIT_OF_VERDICT[result.verdict];
}
