import { join } from "node:path";
import { expect, it } from "vitest";
import { checkSameRun } from "../../harness/engine/resume.ts";
import { settingsNote } from "../../harness/engine/settings.ts";
import { readManifest } from "../../harness/store/manifest.ts";
import { ROOT } from "../support/cli.ts";

const manifest = { ...readManifest(join(ROOT, "test/fixtures/run-v1")), agents: "openai:m", seed: "1" };

it("resumes a run that names no autonomy step by step, and in no other way", () => {
  const resume = (agents) => () => checkSameRun("out", manifest, { ...manifest, agents });
  expect(resume("openai:m; autonomy: step")).not.toThrow();
  expect(resume("openai:m; autonomy: role")).toThrow("The cast");
});

it("leaves addresses out of the settings, whether or not the folder lists them", () => {
  const options = { repeat: 1, sample: 3, baseUrl: ["http://inside.example"] };
  const listed = { options: { ...options, seat: "coordinator=inside.example" }, withheld: ["baseUrl", "seat"] };
  for (const given of [listed, { options, withheld: undefined }])
    expect(settingsNote({ ...manifest, ...given })).toBe("Settings: --seed 1 --sample 3.");
});
