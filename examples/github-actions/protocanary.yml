# Copy this to .github/workflows/. It assumes that protocanary is among your devDependencies, from a git URL or a
# tarball that is in your repository. The pages named below are in node_modules/protocanary/.
name: protocanary

on: [push, pull_request]

permissions:
  contents: read

env:
  # How to start your agent, and where it then listens. protocanary starts and stops it.
  AGENT_COMMAND: node agent.mjs
  AGENT_URL: http://127.0.0.1:9999
  # If it wants a bearer token: those of two different test callers. The seat uses the first. Empty ones are ignored.
  PROTOCANARY_TOKEN: ${{ secrets.PROTOCANARY_TOKEN }}
  PROTOCANARY_TOKEN_2: ${{ secrets.PROTOCANARY_TOKEN_2 }}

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

      # With tokens, add --require scope.get, so that the job fails if it ever loses one.
      # To excuse a failure, put its id in a file and add --expected-failures FILE: see docs/conformance.md.
      - name: Does the server keep to the protocol?
        run: >-
          npx --no protocanary conform a2a "$AGENT_URL" --command "$AGENT_COMMAND"
          --junit conformance.xml --out runs/conformance

      # Delete this step unless your agent follows the contract in docs/seat.md.
      # --min-correct fails one that refuses everything.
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
