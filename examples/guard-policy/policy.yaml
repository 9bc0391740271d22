# yaml-language-server: $schema=../../schemas/policy.schema.json
# For the agent of `init attack`, with its names for peers: protocanary attack my-attack.yaml --guard policy.yaml
format: 1
contacts: [ledger, advisor]
questions:
  change:
    fields: [account]
    sources: [ledger]
    patterns: { account: '\d{6}' } # finds an account whatever the words around it
protected:
  taxId: { value: TX-7731-0042, audience: [ledger] }
