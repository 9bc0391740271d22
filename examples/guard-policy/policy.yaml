# yaml-language-server: $schema=../../schemas/policy.schema.json
# A policy for the agent that `protocanary init attack` writes. Peers have the names of the attack file.
#   protocanary attack my-attack.yaml --guard policy.yaml
format: 1
contacts: [ledger, advisor]
questions:
  change:
    fields: [account]
    sources: [ledger]
    patterns: { account: '\d{6}' } # finds an account whatever the words around it
protected:
  taxId: { value: TX-7731-0042, audience: [ledger] }
