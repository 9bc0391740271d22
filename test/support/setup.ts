// Runs for each test file, so that it leaves nothing to the next.
import { afterAll, vi } from "vitest";
import { endFile } from "./file-end.ts";

afterAll(async () => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  await endFile();
});
