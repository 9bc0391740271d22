import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/integration/**"], ...timeouts } },
      { test: { name: "integration", include: ["test/integration/**/*.test.ts"], ...timeouts } },
    ],
  },
});
