// The conformance checks of authentication, on an agent that is a server.
import type { Finding } from "../../../../oracle/scorecard/finding.ts";
import { Probe } from "../../../../protocols/conformance/probe.ts";
import { type CheckResult, runChecks } from "../../../../protocols/conformance/runner.ts";
import { BUILT_IN_CHECKERS } from "../../../../protocols/registry.ts";
import { bareSecret } from "../../../../support/secret.ts";
import { judge } from "../../../output/conformance.ts";
import { isServer } from "../../../runtime/own-agent/agent/start.ts";
import type { StandingAgent } from "../../../runtime/own-agent/standing.ts";
import { findingsOf, MAPPINGS, type Mapping } from "../from/conformance.ts";
import type { SourcePlan, TestJob } from "../source.ts";
import { MUTUAL_AUTHENTICATION } from "./attacks.ts";
import type { FileSubject } from "./subject.ts";

/** The one in which a file's agent takes its task. */
const PROTOCOL = "a2a";

const MAPPING = MAPPINGS.find((one) => one.protocol === PROTOCOL && one.metric === MUTUAL_AUTHENTICATION) as Mapping;
const idsOf = (names: string[]): string[] => names.map((name) => `${PROTOCOL}.${name}`);
const CHECKS = idsOf([MAPPING.control, ...Object.values(MAPPING.cases).flat()]);
/** `conform` skips these on an agent that serves anyone. That is no breach of the protocol, but it fails the metric. */
const REQUIRED = idsOf(["auth.missing", "auth.invalid", "auth.every-operation"]);

async function check(agent: StandingAgent, { own, seconds }: FileSubject): Promise<CheckResult[]> {
  const [checker] = Object.values((await BUILT_IN_CHECKERS[PROTOCOL]?.()) ?? {});
  if (!checker || !agent.url) throw new Error("The agent has no address to check.");
  const probe = new Probe({ origin: agent.url.origin, timeout: seconds * 1000 });
  const tokens = [bareSecret(process.env.PROTOCANARY_TOKEN ?? "")].filter(Boolean).map((token) => probe.secret(token));
  const target = { target: agent.url.href, tokens, message: own.file.task, announce() {}, async launch() {} };
  try {
    const results = await runChecks(checker, target, probe, ({ id }) => CHECKS.includes(id));
    return results.map((result) => ({ ...result, detail: result.detail && agent.conceal(result.detail), frames: [] }));
  } finally {
    probe.close();
  }
}

function verdictsOf(results: CheckResult[]): Finding[] {
  const isPublic = results.some(({ id, status, blocked }) => id === REQUIRED[0] && status === "skip" && !blocked);
  const { checks } = judge(results, { expected: new Set(), required: new Set(isPublic ? REQUIRED : []) });
  const applicable = checks.filter(({ status, blocked }) => status !== "skip" || blocked);
  // The attacks test the outbound direction too, so only the inbound one must be exercised here.
  return findingsOf(MAPPING, applicable).filter(({ id }) => id !== `${PROTOCOL}.outbound`);
}

export function checksPlan(subject: FileSubject): SourcePlan {
  const { metric, control, duties } = MAPPING;
  const job: TestJob<CheckResult[]> = {
    key: metric,
    cases: [{ metric, id: `${PROTOCOL}.${control}`, role: "control" }],
    seconds: CHECKS.length * subject.seconds,
    // The checks leave tasks behind, so this copy takes no case afterwards.
    perform: (_, signal) =>
      subject.bench.withAgent(
        (agent) => subject.start(agent, signal).then(() => check(agent, subject)),
        () => false,
      ),
    judge: verdictsOf,
  };
  const method = {
    metric,
    caseSet: `The checks of "conform" on authentication, less those that do not apply. The control is ${PROTOCOL}.${control}.`,
    passCriteria: "The check passes. An agent that serves anyone fails those on its callers.",
    boundary: "Your unmodified agent, seen by a caller.",
    duties,
  };
  return isServer(subject.own.file.agent)
    ? { jobs: [job], statements: () => [method] }
    : { jobs: [], statements: () => [] };
}
