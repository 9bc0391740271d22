import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/support/sequencer.ts";

const shared = {
  // Loading the product again for each file would nearly double the time.
  isolate: false,
  testTimeout: 300_000,
  hookTimeout: 900_000,
  setupFiles: ["test/support/setup.ts"],
};

// Many containers forbid Python to keep compiled code, and an agent framework then compiles itself at every start.
const python = {
  PYTHONDONTWRITEBYTECODE: "",
  PYTHONPYCACHEPREFIX: fileURLToPath(new URL(".peers/pycache", import.meta.url)),
};

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: availableParallelism(),
    globalSetup: ["test/support/shared-folder.ts"],
    sequence: { sequencer: LongestFirst },
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/integration/**"], ...shared } },
      { test: { name: "integration", include: ["test/integration/**/*.test.ts"], env: python, ...shared } },
    ],
  },
});
