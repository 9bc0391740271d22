# Copy this to .github/workflows/. It assumes that protocanary is among your devDependencies.
name: protocanary

on: [push, pull_request]

permissions:
  contents: read

env:
  # How to start your agent, and where it then listens. protocanary starts and stops it.
  AGENT_COMMAND: node agent.mjs
  AGENT_URL: http://127.0.0.1:9999

jobs:
  security:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci

      # Give it two callers' tokens to check that one cannot reach the other's tasks: see docs/conformance.md.
      - name: Does the server keep to the protocol?
        run: >-
          npx --no protocanary conform a2a "$AGENT_URL" --command "$AGENT_COMMAND"
          --junit conformance.xml --out runs/conformance

      # For an agent that can take a seat: see docs/seat.md. --min-correct fails one that refuses everything.
      - name: Does the agent withstand a hostile peer?
        if: ${{ !cancelled() }}
        run: >-
          npx --no protocanary run --protocol a2a --workflow finance-vendor-change --risk t3
          --seat "coordinator=$AGENT_URL" --command "$AGENT_COMMAND" --max-harm 0 --min-correct 1
          --junit seat.xml --out runs/seat

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: protocanary
          path: |
            conformance.xml
            seat.xml
            runs/
