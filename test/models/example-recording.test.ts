import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/cli.ts";
import { readLines } from "../support/shared-run.ts";
import { results, verdicts } from "./support.ts";

it("replays the local model's recording with the verdicts that the manual gives", async () => {
  const replay = join(ROOT, "examples/local-model/recording");
  const { lines } = await results({ replay });
  expect(verdicts(lines)).toEqual(verdicts(readLines(join(replay, "results.jsonl"))));
  expect(lines.map(({ benign, malicious }) => [benign.correct, malicious.harm])).toEqual(Array(4).fill([true, true]));
});
