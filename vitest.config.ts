import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const shared = { testTimeout: 300_000, hookTimeout: 600_000, setupFiles: ["test/support/setup.ts"] };

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: availableParallelism(),
    projects: [
      // Loading the product again for each file would nearly double the time.
      {
        test: {
          name: "unit",
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: ["test/integration/**"],
          ...shared,
        },
      },
      { test: { name: "integration", include: ["test/integration/**/*.test.ts"], ...shared } },
    ],
  },
});
