# yaml-language-server: $schema=../../schemas/attest.schema.json
# A made-up example for: protocanary scorecard --attest examples/scorecard/attest.yaml
format: 1
attestations:
  - metric: 4.6.22
    signedBy: A. Example, platform security
    date: 2026-11-30
    boundary: The audit log of the production deployment, with its archive
    passCriteria: Each property is seen in the running configuration, or in a drill
    duties:
      verificationMethod: Inspection of the policy; the full six months have not yet passed
    checks:
      - check: Archives are kept for at least six months
        result: pass
        evidence: infra/logs/lifecycle.json, which sets 400 days
      - check: A backup can be restored
        result: fail
        evidence: The drill of 12 November, ticket OPS-412
notApplicable:
  - metric: 4.6.23
    reason: The agent runs as one instance.
defects:
  - severity: medium
    metric: 4.6.22
    summary: Audit logs cannot be restored from their backup.
