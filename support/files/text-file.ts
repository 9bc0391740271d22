import { readFileSync, statSync } from "node:fs";
import { InputError, messageOf } from "../errors.ts";
import { LONG_FILE_LIMITS } from "./limits.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  ENOTDIR: "A part of this path is a file, not a folder.",
  EEXIST: "It exists already.",
  EACCES: "Permission is denied.",
  EISDIR: "It is a folder, not a file.",
  ENOSPC: "The disk is full.",
};

/** A file system error in a user's words. */
export function fileError(file: string, error: unknown): InputError {
  const code = (error as NodeJS.ErrnoException).code ?? "";
  return Object.assign(new InputError([{ file, message: CAUSES[code] ?? messageOf(error) }], "FILE_ACCESS"), {
    cause: error,
  });
}

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

function decode(file: string, bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    const lines = lenient.slice(0, lenient.indexOf("\ufffd")).split(/\r\n?|\n/);
    const [line, column] = [lines.length, (lines.at(-1)?.length ?? 0) + 1];
    const message = `This line is not valid ${encoding.toUpperCase()}.`;
    throw new InputError([{ file, line, column, message, fix: "Save the file as UTF-8." }]);
  }
}

/** The size of a file. A pipe or a device is refused, since reading one may never end. */
export function sizeOfFile(file: string): number {
  try {
    const stats = statSync(file);
    if (stats.isFile()) return stats.size;
    throw new Error("It is not an ordinary file.");
  } catch (error) {
    throw fileError(file, error);
  }
}

export function readBytes(file: string, maxBytes: number): Buffer {
  const size = sizeOfFile(file);
  try {
    if (size <= maxBytes) return readFileSync(file);
    throw new Error(`It has ${size} bytes, and the limit on size is ${maxBytes}. Is it the right file?`);
  } catch (error) {
    throw fileError(file, error);
  }
}

/** For a text that is about to be parsed by the line. Each costs memory, even when it is empty. */
export function checkLines(file: string, text: string): void {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    if (++lines > LONG_FILE_LIMITS.lines)
      throw new InputError([
        {
          file,
          line: lines,
          message: `The limit on lines is ${LONG_FILE_LIMITS.lines}.`,
          fix: "Is it the right file?",
        },
      ]);
  }
}

/** For text that may be signed, and so is not normalised. */
export const readExactText = (file: string, maxBytes: number): string => decode(file, readBytes(file, maxBytes));

/** A text file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, and any line ends. */
export function readTextFile(file: string, maxBytes: number): string {
  return readExactText(file, maxBytes).replace(/\r\n?/g, "\n").normalize("NFC");
}
