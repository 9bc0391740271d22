# yaml-language-server: $schema=../../schemas/weights.schema.json
# For: protocanary scorecard --weights examples/scorecard/weights.yaml
format: 1
dimensions:
  model: 23
  interaction: 27
  operational: 23
  basic: 27
# Within its dimension. A metric that is not listed has 1.
metrics:
  4.4.2: 2
  4.6.4: 1.5
