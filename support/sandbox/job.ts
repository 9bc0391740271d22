// What goes into the sandbox, and what comes out.

/** A file's content is a text where it is UTF-8. With neither `content` nor `link`, it is a folder. */
export interface Entry {
  content?: string | Uint8Array;
  link?: string;
  mode?: number;
}

/** By absolute path. A text stands for a file, which can be run if it starts with `#!`. */
export type Files = Record<string, string | Entry>;

export interface Limits {
  seconds: number;
  /** The shell's heap. Its files, and any one value, may each take a sixteenth of this. */
  megabytes: number;
  /** The characters that are kept of each output stream. */
  output: number;
  /** Commands, and the rounds of any one loop. Unlike time, this stops a script at the same place on any machine. */
  commands: number;
}

export const DEFAULT_LIMITS: Limits = { seconds: 10, megabytes: 128, output: 16_000, commands: 5000 };

export interface SandboxRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
}

export interface SandboxResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export interface Job {
  script: string;
  files?: Files;
  /** Folders and files that cannot be changed. `/` makes it all a read-only view, apart from `/tmp`. */
  readOnly?: string[];
  /** By default, `/work`. */
  cwd?: string;
  env?: Record<string, string>;
  /** Stops the clock at this time, and seeds `$RANDOM`, so that a script gives the same result in every run. */
  now?: number;
  limits?: Partial<Limits>;
}

export interface Outcome {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** The limit that ended it. `work` is any of the shell's own counts, such as that of commands or of a value's size. */
  stopped?: "time" | "memory" | "work";
  /** Set when output was left out. */
  isCut?: true;
  /** All that is there afterwards, apart from `/tmp`. A script that time or memory stopped changes nothing. */
  files: Record<string, Entry>;
}

/** From the shell's thread. `started` follows the loading of the shell, which is not the script's time. */
export type Report = "started" | { id: number; request: SandboxRequest };
export type Answer = { id: number; response?: SandboxResponse; refusal?: string };

export const entryOf = (file: string | Entry): Entry =>
  typeof file === "string" ? { content: file, mode: file.startsWith("#!") ? 0o755 : 0o644 } : file;
