import { formatProblem } from "../../../evidence/problems.ts";
import { validate } from "../../validate/validate.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { printJson, printLines } from "../render/text.ts";

export async function validateCommand(paths: string[], { json }: { json?: boolean }): Promise<ExitCode> {
  const validation = await validate(paths);
  const { valid, checked, problems, notes } = validation;
  const sound = checked.filter(({ file }) => !problems.some((problem) => problem.file === file));
  if (json) {
    printJson(validation);
  } else {
    printLines(
      process.stdout,
      sound.map(({ file, id, pairs }) => `${file}: ${id} is valid${pairs > 0 ? `, tried in ${pairs} pairs` : ""}.`),
    );
    printLines(process.stderr, [
      ...notes.map((note) => `note: ${formatProblem(note)}`),
      ...problems.map(formatProblem),
    ]);
    if (!valid) printLines(process.stderr, [`${problems.length} ${problems.length === 1 ? "problem" : "problems"}.`]);
  }
  return valid ? EXIT.done : EXIT.badInput;
}
