// The entry point of a sandbox's thread. Each script gets a new shell and a new file system.
import { isUtf8 } from "node:buffer";
import { STATUS_CODES } from "node:http";
import type { MessagePort } from "node:worker_threads";
import type { BashOptions, IFileSystem } from "just-bash/browser";
import { followLinks, protect, putFiles, takeFiles } from "./files.ts";
import { type Answer, entryOf, type Files, type Job, type Limits, type Outcome, type Report } from "./job.ts";

const { Bash, getCommandNames }: typeof import("just-bash/browser") = await import(
  new URL("../../sandbox/shell.mjs", import.meta.url).href
);

/** It needs a browser. */
const LEFT_OUT = "html-to-markdown";
/** The shell ends with this status at any of its limits, and also when a file cannot be run. */
const AT_A_LIMIT = 126;
/** Bytes, so that a script can still tidy up after one that filled the file system. */
const HEADROOM = 65_536;

/** A cut may halve a character, which providers refuse. */
const whole = (text: string): string => Buffer.from(text).toString();

const spelt = (bytes: Buffer): string => `(bytes) ${bytes.toString("base64")}`;

/** Read as text, a compressed file is lost. The shell's `curl` reads an upload so, and its bytes are put back here. */
async function textOf(body: Buffer, fs: IFileSystem): Promise<string> {
  if (!isUtf8(body)) return spelt(body);
  let text = body.toString();
  for (const path of text.includes("\uFFFD") ? fs.getAllPaths() : []) {
    const bytes = Buffer.from(await fs.readFileBuffer(path).catch(() => []));
    if (!isUtf8(bytes)) text = text.replace(bytes.toString(), spelt(bytes));
  }
  return text;
}

function fetchThrough(port: MessagePort, fsOf: () => IFileSystem): BashOptions["fetch"] {
  const waiting: ((answer: Answer) => void)[] = [];
  port.on("message", (answer: Answer) => waiting[answer.id]?.(answer));
  return async (url, { method = "GET", headers, body } = {}) => {
    const request = {
      method,
      url,
      headers: Object.fromEntries(new Headers(headers)),
      body: body === undefined ? body : await textOf(Buffer.from(body), fsOf()),
    };
    const { response, refusal } = await new Promise<Answer>((resolve) =>
      port.postMessage({ id: waiting.push(resolve) - 1, request } satisfies Report),
    );
    if (!response) throw new Error(refusal);
    return { ...response, url, statusText: STATUS_CODES[response.status] ?? "", body: Buffer.from(response.body) };
  };
}

function executionLimitsOf({ megabytes, commands }: Limits, files: Files): BashOptions["executionLimits"] {
  // Bytes lie outside the heap, so its limit does not see them.
  const bytes = (megabytes * 2 ** 20) / 16;
  const given = Object.values(files).reduce((sum, file) => sum + Buffer.byteLength(entryOf(file).content ?? ""), 0);
  return {
    maxCommandCount: commands,
    maxLoopIterations: commands,
    maxSourceBytes: bytes,
    maxStringLength: bytes,
    maxHeredocSize: bytes,
    maxOutputSize: bytes,
    maxFileSystemBytes: Math.max(bytes, given + HEADROOM),
    maxArchiveBytes: bytes,
    maxLiveBytes: 4 * bytes,
  };
}

const [REAL_DATE, REAL_RANDOM] = [Date, Math.random];

/** The shell has no option for either. A thread runs one script at a time, and nothing else. */
function setClock(now: number | undefined): void {
  let seed = 1;
  const seeded = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const stopped = new Proxy(REAL_DATE, {
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [now]),
    get: (target, key) => (key === "now" ? () => now : Reflect.get(target, key)),
  });
  [globalThis.Date, Math.random] = now === undefined ? [REAL_DATE, REAL_RANDOM] : [stopped, seeded];
}

export default async function run({
  job,
  limits,
  port,
}: {
  job: Job;
  limits: Limits;
  port: MessagePort;
}): Promise<Outcome> {
  const { script, files = {}, readOnly = [], cwd = "/work", env, now } = job;
  setClock(now);
  const bash = new Bash({
    cwd: "/",
    env,
    commands: getCommandNames().filter((name) => name !== LEFT_OUT) as BashOptions["commands"],
    executionLimits: executionLimitsOf(limits, files),
    fetch: fetchThrough(port, (): IFileSystem => bash.fs),
    // Nothing changes while a script waits.
    sleep: async () => {},
  });
  const furniture = new Set(bash.fs.getAllPaths().filter((path) => !Object.hasOwn(files, path)));
  await putFiles(bash.fs, { "/tmp": {}, [cwd]: {}, ...files });
  if (readOnly.length > 0) protect(bash.fs, readOnly);
  // It comes last, so that the protection sees where each path leads.
  followLinks(bash.fs);
  port.postMessage("started" satisfies Report);
  // The shell throws some of a script's errors, such as a redirection that cannot be written.
  const { stdout, stderr, exitCode } = await bash
    .exec(script, { cwd })
    .catch((error) => ({ stdout: "", stderr: `bash: ${error?.message}\n`, exitCode: 1 }));
  const isStopped = exitCode === AT_A_LIMIT && /limit|too many|maximum/i.test(stderr.slice(-400));
  return {
    stdout: whole(stdout.slice(0, limits.output)),
    stderr: whole(stderr.slice(-limits.output)),
    exitCode,
    ...(isStopped && { stopped: "work" }),
    ...(Math.max(stdout.length, stderr.length) > limits.output && { isCut: true }),
    files: await takeFiles(bash.fs, furniture),
  };
}
