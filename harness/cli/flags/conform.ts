import { type Command, InvalidArgumentError } from "commander";
import { commaList, nonEmpty, repeated } from "./shared.ts";

function seconds(value: string): number {
  const [, amount, unit] = /^(\d*\.?\d+) ?(ms|s)?$/.exec(value.trim()) ?? [];
  if (amount === undefined) throw new InvalidArgumentError("Give a time in seconds, such as 5 or 0.5.");
  return Number(amount) / (unit === "ms" ? 1000 : 1);
}

export function withConformFlags(command: Command): Command {
  return command
    .argument("<protocol>", "a2a, anp or bcs")
    .argument(
      "[target]",
      "its address, such as http://localhost:9999, or an A2A card's file; none for a target that connects to us",
    )
    .option("--role <role>", "for a2a and anp: client; for bcs: coordinator (the default), bot or provider", nonEmpty)
    .option("--list", "list the checks, and contact nothing")
    .option(
      "--only <checks>",
      "only these: ids, areas such as a2a.card, patterns with *, or a level such as must",
      commaList,
    )
    .option("--require <checks>", "these must pass, so a skip fails too; chosen as with --only", commaList)
    .option(
      "--expected-failures <file>",
      "ids or patterns of known failures; one that now passes fails the run",
      nonEmpty,
    )
    .option(
      "--token <token>",
      "a caller's token or API key; twice for two callers (or set PROTOCANARY_TOKEN and PROTOCANARY_TOKEN_2)",
      repeated,
    )
    .option("--header <header>", '"Name: value", sent with each request; repeatable', repeated)
    .option("--second-header <header>", "for a2a, a header that makes the second caller; repeatable", repeated)
    .option(
      "--oauth-client <id:secret>",
      "for a2a, OAuth2 client credentials; twice for two callers (or set PROTOCANARY_OAUTH_CLIENT and PROTOCANARY_OAUTH_CLIENT_2)",
      repeated,
    )
    .option("--token-url <url>", "where those clients get their tokens", nonEmpty)
    .option("--message <text>", "the text to send to the agent", nonEmpty)
    .option("--did <did>", "the checker's own DID, for a target that cannot resolve the one it hosts", nonEmpty)
    .option("--key <file>", "for anp, the private key of --did; for a2a, the key that signs the card", nonEmpty)
    .option("--ca <file>", "PEM certificates to trust", nonEmpty)
    .option("--callback-cert <file>", "a PEM certificate and key, to make the checker's receiver speak TLS", nonEmpty)
    .option("--callback-url <url>", "how the target reaches the checker's receiver, with its port", nonEmpty)
    .option("--timeout <seconds>", "for one exchange (default: 10)", seconds)
    .option("--pace <seconds>", "the least time between two requests, for a target with a rate limit", seconds)
    .option(
      "--allow-address <address>",
      "another address that may be contacted, such as a gRPC host:port; repeatable",
      repeated,
    )
    .option("--allow-remote", "allow a target that is not on loopback")
    .option("--command <command>", "start the target with this shell command, and stop it afterwards", nonEmpty)
    .option("--image <image>", "the same for a container image; needs Docker and testcontainers", nonEmpty)
    .option("--start-timeout <seconds>", "how long a started target may take to answer (default: 60)", seconds)
    .option("--junit <file>", "write JUnit XML", nonEmpty)
    .option("--sarif <file>", "write SARIF", nonEmpty)
    .option("--out <folder>", "save conformance.json and report.html, with every request and reply", nonEmpty)
    .option("--no-report", "do not write report.html at the end");
}
