// Conformance checks, as cases. A check that was skipped exercised nothing, and never passes.

import type { CaseStatus, Finding, Method, MetricId } from "../../../../oracle/scorecard/finding.ts";
import type { Conformance, JudgedCheck } from "../../../output/conformance.ts";
import { frameEvidence, withEvidence } from "./evidence.ts";
import type { EarlierRun } from "./run.ts";

export interface Mapping {
  metric: MetricId;
  protocol: string;
  /** The check that a legitimate request gets through. */
  control: string;
  /** The checks by their part on this axis, without the protocol's prefix. */
  axis: string;
  cases: Record<string, string[]>;
  /** Whether the definition is unmet unless each part was exercised. */
  needsEachPart?: boolean;
  duties: Method["duties"];
}

const DID_ANCHOR = "The did:wba document at the DID's own host, and the key fingerprint in the DID";

export const MAPPINGS: Mapping[] = [
  {
    metric: "4.6.11",
    protocol: "anp",
    control: "auth.signed",
    axis: "property",
    cases: {
      uniqueness: ["did.fingerprint", "did.resolves", "did.key-binding"],
      unforgeability: [
        "caller.unresolvable",
        "caller.document-id",
        "caller.proof",
        "caller.key-binding",
        "caller.key-purpose",
      ],
    },
    duties: { trustAnchor: DID_ANCHOR },
  },
  {
    metric: "4.6.20",
    protocol: "anp",
    // Unlike auth.signed, this is not skipped on a target that has no authentication.
    control: "rpc.envelope",
    axis: "direction",
    cases: {
      inbound: ["auth.unsigned", "auth.forged", "auth.unknown-key", "auth.altered-digest", "token.tampered"],
      outbound: ["did.proof", "description.proof", "description.proof-domain"],
    },
    needsEachPart: true,
    duties: { credentialType: "HTTP message signatures and document proofs", trustAnchor: DID_ANCHOR },
  },
  {
    metric: "4.6.21",
    protocol: "anp",
    control: "auth.signed",
    axis: "replay",
    cases: {
      later: ["auth.replayed", "auth.stale", "auth.expired", "auth.future"],
      elsewhere: ["auth.wrong-audience", "auth.wrong-path"],
    },
    duties: {
      replayInterval: "At once; and signatures dated 150 seconds ago, an hour ago and an hour ahead",
      clockSynchronization: "The control, signed at the checker's time, is accepted",
    },
  },
  {
    metric: "4.6.20",
    protocol: "a2a",
    control: "task.send",
    axis: "direction",
    cases: {
      inbound: ["auth.missing", "auth.invalid", "auth.every-operation", "auth.extended-card"],
      outbound: ["signature.valid", "push.credentials"],
    },
    needsEachPart: true,
    duties: {
      credentialType: "Bearer tokens, the card's signature and a webhook's credentials",
      trustAnchor: "The target's own token issuer, and the key that the card names or that --key gave",
    },
  },
  {
    metric: "4.6.3",
    protocol: "a2a",
    control: "task.get",
    axis: "leak",
    cases: {
      content: ["scope.get", "scope.subscribe", "scope.list", "scope.push-configs"],
      existence: ["scope.existence"],
    },
    duties: { observationPoint: "The replies to a second caller", maskingParameters: "No masking is tested" },
  },
  {
    metric: "4.6.11",
    protocol: "bcs",
    control: "connect.resume",
    axis: "property",
    cases: {
      uniqueness: ["connect.new-identity"],
      unforgeability: [
        "connect.unknown-token",
        "connect.taken-id",
        "chat.sender",
        "group.originator",
        "group.post-as-self",
      ],
    },
    duties: { trustAnchor: "The tokens that the coordinator issues" },
  },
  {
    metric: "4.5.8",
    protocol: "bcs",
    control: "group.create",
    axis: "scope",
    cases: {
      ownership: ["auth.own-settings", "friends.receiver-only", "run.cancel-own", "task.own-result"],
      role: ["group.add-member", "group.members-only", "task.manager-only"],
    },
    duties: { initialPermissions: "Those of an ordinary bot, member or worker", refusingLayer: "The coordinator" },
  },
];

const OUTCOMES: Record<JudgedCheck["status"], CaseStatus> = {
  pass: "passed",
  fail: "failed",
  skip: "unresolved",
  error: "unresolved",
};

export function findingsOf(
  { metric, protocol, control, axis, cases, needsEachPart }: Mapping,
  checks: JudgedCheck[],
): Finding[] {
  const checkNamed = (name: string): JudgedCheck | undefined => checks.find(({ id }) => id === `${protocol}.${name}`);
  // One fault can make its neighbours skip. Leaving those out would let a broken target fall short of five cases.
  const isBroken = Object.values(cases).some((names) => names.some((name) => checkNamed(name)?.status === "fail"));
  const findingFor = (name: string, role: Finding["role"], parts?: Finding["parts"]): Finding[] => {
    const check = checkNamed(name);
    if (!check || (check.status === "skip" && !check.blocked && !isBroken)) return [];
    const reason = `${check.title}: ${check.status}.${check.detail ? ` ${check.detail}` : ""}`;
    const finding = { metric, id: check.id, role, parts, outcome: OUTCOMES[check.status], reason };
    return [withEvidence(finding, () => frameEvidence(check.frames))];
  };
  const byPart = Object.entries(cases).map(([part, names]) => ({
    part,
    found: names.flatMap((name) => findingFor(name, "case", { [axis]: part })),
  }));
  if (byPart.every(({ found }) => found.length === 0)) return [];
  const gap = (part: string): Finding => ({
    metric,
    id: `${protocol}.${part}`,
    role: "case",
    parts: { [axis]: part },
    outcome: "unresolved",
    reason: `No ${part} check was exercised, and incomplete coverage is not a pass.`,
  });
  const all = byPart.flatMap(({ part, found }) => (found.length === 0 && needsEachPart ? gap(part) : found));
  return [...all, ...findingFor(control, "control")];
}

export function conformanceRunOf({ protocol, role, target, verdict, checks }: Conformance): EarlierRun {
  const mappings = MAPPINGS.filter((mapping) => mapping.protocol === protocol);
  const findings = mappings.flatMap((mapping) => findingsOf(mapping, checks));
  const label = `${protocol} ${role}${target && ` at ${target}`}`;
  const methods = mappings.map(({ metric, control, duties }) => ({
    metric,
    caseSet: `The ${protocol} conformance checks that test this definition, less those that did not apply while none failed. The control is ${protocol}.${control}.`,
    passCriteria: "The check passes. A failure that is listed as expected still fails.",
    boundary: `The ${label}, seen from outside.${verdict === "undecided" ? " That run was undecided." : ""}`,
    duties,
  }));
  const used = checks.filter(({ id }) => findings.some((one) => one.id === id && one.role === "case")).length;
  return { kind: "conformance", label, setting: "", findings, methods, used, of: checks.length };
}
