import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 300_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: availableParallelism(),
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/integration/**"], ...timeouts } },
      { test: { name: "integration", include: ["test/integration/**/*.test.ts"], ...timeouts } },
    ],
  },
});
