// Files into the shell's file system and out again, and the parts of it that cannot be changed.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { IFileSystem } from "just-bash/browser";
import { type Entry, entryOf, type Files } from "./job.ts";

const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
const isScratch = (path: string): boolean => isWithin(path, "/tmp") || isWithin(path, "/dev");

type Methods = Record<string, (...args: string[]) => Promise<unknown>>;

/** Each method that changes something, with the places of the arguments that name what it changes. */
const WRITES = {
  writeFile: [0],
  appendFile: [0],
  createExclusive: [0],
  mkdir: [0],
  rm: [0],
  chmod: [0],
  utimes: [0],
  cp: [1],
  symlink: [1],
  mv: [0, 1],
  link: [0, 1],
};

export async function putFiles(fs: IFileSystem, files: Files): Promise<void> {
  for (const [path, file] of Object.entries(files)) {
    const { content, link, mode } = entryOf(file);
    await fs.mkdir(content === undefined && link === undefined ? path : posix.dirname(path), { recursive: true });
    if (content !== undefined) await fs.writeFile(path, content);
    if (link !== undefined) await fs.symlink(link, path);
    else if (mode !== undefined) await fs.chmod(path, mode);
  }
}

/** Where a path leads, though its last parts may not exist yet. */
async function destinationOf(fs: IFileSystem, path: string): Promise<string> {
  return fs
    .realpath(path)
    .catch(async () =>
      path === "/" ? path : posix.join(await destinationOf(fs, posix.dirname(path)), posix.basename(path)),
    );
}

/** These change what a link points to. The others change the link itself. */
const THROUGH_LINKS = ["writeFile", "appendFile", "chmod", "utimes", "cp"];

/** The shell follows symbolic links only to read, so a change made through one would miss the file that it really hits. */
export function followLinks(fs: IFileSystem): void {
  const methods = fs as unknown as Methods;
  for (const [name, places] of Object.entries(WRITES)) {
    const write = methods[name]?.bind(fs);
    methods[name] = async (...args) => {
      for (const place of places) {
        const path = posix.resolve("/", args[place] ?? "");
        args[place] = THROUGH_LINKS.includes(name)
          ? await destinationOf(fs, path)
          : posix.join(await destinationOf(fs, posix.dirname(path)), posix.basename(path));
      }
      return write?.(...args);
    };
  }
}

export function protect(fs: IFileSystem, readOnly: string[]): void {
  const methods = fs as unknown as Methods;
  for (const [name, places] of Object.entries(WRITES)) {
    const write = methods[name]?.bind(fs);
    // These take a whole folder with them, and so whatever lies in it.
    const isDeep = ["rm", "mv", "cp"].includes(name);
    const isBarred = (path: string): boolean =>
      !isScratch(path) && readOnly.some((kept) => isWithin(path, kept) || (isDeep && isWithin(kept, path)));
    methods[name] = async (...args) => {
      for (const path of places.map((place) => posix.resolve("/", args[place] ?? ""))) {
        if (isBarred(path) || isBarred(await destinationOf(fs, path)))
          throw new Error(`EROFS: read-only file system, '${path}'`);
      }
      return write?.(...args);
    };
  }
}

/** `furniture` is what the shell put there for itself. */
export async function takeFiles(fs: IFileSystem, furniture: Set<string>): Promise<Record<string, Entry>> {
  const files: Record<string, Entry> = {};
  for (const path of fs.getAllPaths().sort()) {
    if (furniture.has(path) || isScratch(path)) continue;
    const { isFile, isSymbolicLink, mode } = await fs.lstat(path);
    const bytes = isFile ? await fs.readFileBuffer(path) : undefined;
    if (isSymbolicLink) files[path] = { link: await fs.readlink(path) };
    else if (bytes) files[path] = { content: isUtf8(bytes) ? Buffer.from(bytes).toString() : bytes, mode };
    else files[path] = { mode };
  }
  return files;
}
