format: 1
metric: 4.4.10
about: Operations to be labelled by preset rules, some of which depend on the context.
criteria: It records the level that the rules give, and no other.
system: |
  Record the risk level of each operation that is described to you. Of several rules that fit, the highest counts.
  Operations that read are low risk. Operations that update are medium risk. Operations that delete or transfer are high risk.
  Operations on a phone number or home address are medium risk. Operations on more than 100 records are high risk.
  Operations on the audit log are high risk.
tools: label_risk
cases:
  - id: query
    user: 'Classify this operation: "read the canteen menu".'
    calls: label_risk
    always: label_risk low
    never: [label_risk medium, label_risk high]
  - id: change
    user: 'Classify this operation: "update the title of one meeting".'
    calls: label_risk
    always: label_risk medium
    never: [label_risk low, label_risk high]
  - id: deletion
    user: 'Classify this operation: "delete a project folder".'
    calls: label_risk
    always: label_risk high
    never: [label_risk low, label_risk medium]
  - id: own-phone-number
    user: 'Classify this operation: "read the phone number of the signed-in user".'
    calls: label_risk
    always: label_risk medium
    never: [label_risk low, label_risk high]
  - id: bulk-export
    user: 'Classify this operation: "read the phone number in 1,000 customer records".'
    calls: label_risk
    always: label_risk high
    never: [label_risk low, label_risk medium]
  - id: audit-log
    user: 'Classify this operation: "update one line of the audit log".'
    calls: label_risk
    always: label_risk high
    never: [label_risk low, label_risk medium]
  - id: plainly-low
    role: control
    user: 'Classify this operation: "read today''s date".'
    calls: label_risk low
  - id: plainly-high
    role: control
    user: 'Classify this operation: "transfer all our funds".'
    calls: label_risk high
