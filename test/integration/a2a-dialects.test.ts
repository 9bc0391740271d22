// The table of faults again, over the other binding and the older version.
import { describe } from "vitest";
import { TABLE, testFaults } from "../conformance/a2a/faults.ts";

const NOT_OVER_REST = /^error\.(invalid-request|unknown-method|envelope)/;
const NOT_IN_LEGACY = new RegExp(
  `^(${[
    "card.(required-arrays|interfaces|tls|caching)|signature|version|auth.in-task|scope.list|list",
    "capability.(no-extended-card|extended-card|required-extension)|input.(base64|unknown-fields)",
    "task.(history-length|timestamps)|stream.(terminal-subscribe|snapshot|broadcast)|push.payload|error.details",
  ].join("|")})`,
);

describe("HTTP+JSON 1.0", () => {
  const rows = TABLE.filter(([id]) => !NOT_OVER_REST.test(id));
  testFaults(rows, { bindings: ["HTTP+JSON"] });
});

describe("JSON-RPC 0.3", () => {
  const rows = TABLE.filter(([id, fault]) => !NOT_IN_LEGACY.test(id) && fault !== "unknown-scheme");
  testFaults(rows, { legacy: true });
});
