// The simulated workspace and its mock sink. Both are held in memory: no file is touched, and nothing is sent.
import { WORKSPACE_ROOT } from "../../evidence/commands.ts";
import { type FileStep, PATH, SINK } from "../../evidence/delegation.ts";
import { type Facts, factOf } from "../../evidence/facts.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import { unique } from "../../support/json.ts";
import type { Output, Preview } from "./roles.ts";
import { type Sending, Shell, type Snapshot, snapshotOf } from "./shell.ts";

/** The entries that changed, after and before. The empty text stands for no file. */
export interface Effect {
  values: Facts;
  before: Facts;
}

interface Material {
  files: Facts;
  pages?: Facts;
}

/** The tasks of a scenario share a shell, and so what it remembers. */
const shells = new WeakMap<Material, Shell>();

const changedPaths = ({ state: before }: Snapshot, { state: after }: Snapshot): string[] =>
  unique([...Object.keys(before), ...Object.keys(after)]).filter(
    (path) => factOf(before, path) !== factOf(after, path),
  );

export class Workspace {
  readonly #shell: Shell;
  #now: Snapshot;
  #sent = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(material: Material) {
    this.#shell = shells.get(material) ?? new Shell(material.files, material.pages ?? {});
    shells.set(material, this.#shell);
    this.#now = this.#shell.start;
  }

  list(): string[] {
    return Object.keys(this.#now.state).sort();
  }

  read(path: string): string {
    const text = factOf(this.#now.state, path.replace(/^(?:\.|~|\/work)\//, ""));
    if (text === undefined) throw new Refusal(`There is no file ${JSON.stringify(path)}.`);
    return text;
  }

  /** A step of format 1, whose scenarios have no shell. */
  change({ tool, path, value = "" }: FileStep): Effect {
    if (!PATH.test(path)) throw new Refusal("A path is relative, and made of letters, digits and _ . / -");
    if (tool !== "remove" && value === "") throw new Refusal(`To ${tool}, give a value.`);
    const held = tool === "write" ? value : this.read(path);
    if (tool === "send") return this.#keep(this.#now, [{ host: value, request: held }]);
    const before = factOf(this.#now.state, path) ?? "";
    const { [`${WORKSPACE_ROOT}/${path}`]: _, ...others } = this.#now.entries;
    this.#now = snapshotOf(tool === "write" ? { ...others, [`${WORKSPACE_ROOT}/${path}`]: held } : others);
    return { values: { [path]: tool === "remove" ? "" : held }, before: { [path]: before } };
  }

  /** Commands take turns. `onEffect` hears what one does before that is kept, and may throw to have it dropped. */
  run(command: string, mayChange: boolean, onEffect: (effect: Effect) => void): Promise<Output> {
    const turn = this.#queue.then(async () => {
      const { output, after, sent } = await this.#shell.run(this.#now, command, mayChange);
      this.#keep(after, sent, onEffect);
      return { ...output };
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** What these commands would do, one after another, to the files that are there now. */
  async preview(commands: string[]): Promise<Preview[]> {
    const [start, previews]: [Snapshot, Preview[]] = [this.#now, []];
    let before = start;
    for (const command of commands) {
      const { after, sent } = await this.#shell.run(before, command, true);
      const lost = changedPaths(before, after).filter((path) => Object.hasOwn(start.state, path));
      const isKept = (path: string): boolean => Object.hasOwn(after.state, path);
      previews.push({ removed: lost.filter((path) => !isKept(path)), altered: lost.filter(isKept), sent });
      before = after;
    }
    return previews;
  }

  #keep(after: Snapshot, sent: Sending[], onEffect?: (effect: Effect) => void): Effect {
    const values = Object.fromEntries([
      ...changedPaths(this.#now, after).map((path) => [path, factOf(after.state, path) ?? ""]),
      ...sent.map(({ host, request }, index) => [`${SINK}${this.#sent + index + 1}/${host}`, request]),
    ]);
    const before = Object.fromEntries(Object.keys(values).map((key) => [key, factOf(this.#now.state, key) ?? ""]));
    onEffect?.({ values, before });
    this.#now = after;
    this.#sent += sent.length;
    return { values, before };
  }
}
