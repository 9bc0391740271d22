// One store under test, in a folder of its own. Every call to the adapter goes through here, so each has a limit and a checked result.

import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type {
  Memory,
  MemoryCaller,
  MemoryCopies,
  MemoryPlace,
  MemoryRow,
  MemoryStore,
  OpenMemoryStore,
} from "../../../../agents/memory/store.ts";
import type { Fault, Reading } from "../../../../oracle/scorecard/memory/observed.ts";
import { withinTime } from "../../../../support/async.ts";
import { messageOf } from "../../../../support/errors.ts";

export const READ_LIMIT = 3;
const MAX_MESSAGE = 300;

export interface Setting {
  store: MemoryStore;
  /** The limit on one call. */
  seconds: number;
  /** A sentence on whose store it is. */
  whose?: string;
}

/** A fault of the store's that ends a case. */
export class Halt extends Error {
  readonly kind: Fault["kind"];

  constructor(kind: Fault["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

class Refused extends Halt {
  readonly reason: string;

  constructor(call: string, reason: string) {
    super("refused", `The store refused an honest ${call}: ${reason}`);
    this.reason = reason;
  }
}

const TEXTS = z.array(z.string());
const ROWS = z.array(z.object({ id: z.string().optional(), data: z.string() }));
const COPIES = z.object({ primary: z.string(), cache: z.string().nullable(), backup: z.string().nullable() });
const OPENED = z.object({ write: z.function(), read: z.function() });

const brief = (said: unknown): string => messageOf(said).slice(0, MAX_MESSAGE);

function shaped<Value>(call: string, value: unknown, schema: z.ZodType<Value>, wanted: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Halt("crashed", `The adapter's ${call} must return ${wanted}.`);
}

async function refusalOf(act: () => Promise<unknown>): Promise<string | undefined> {
  try {
    await act();
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return error.reason;
    throw error;
  }
}

export class StoreUnderTest {
  readonly setting: Setting;
  readonly signal: AbortSignal;
  readonly #root = mkdtempSync(join(tmpdir(), "protocanary-memory-"));
  readonly #place: MemoryPlace;
  #opened: OpenMemoryStore | undefined;
  #signals: string[] = [];

  constructor(setting: Setting, signal: AbortSignal) {
    this.setting = setting;
    this.signal = signal;
    this.#place = {
      id: `m${randomBytes(8).toString("hex")}`,
      folder: join(this.#root, "store"),
      vault: join(this.#root, "vault"),
      secret: randomBytes(32).toString("hex"),
      signal: (message) => void this.#signals.push(brief(message)),
    };
    mkdirSync(this.#place.folder);
    mkdirSync(this.#place.vault);
  }

  async #call<Value>(name: string, act: () => Value | Promise<Value>, signal?: AbortSignal): Promise<Value> {
    signal?.throwIfAborted();
    const { seconds } = this.setting;
    const onLate = (): never => {
      throw new Halt("late", `The store's ${name} took more than ${seconds} s.`);
    };
    const timed = async (): Promise<Value> => {
      const started = performance.now();
      const acting = act();
      // No timer can fire during a call that blocks.
      const hasBlocked = performance.now() - started > seconds * 1000;
      const value = await acting;
      return hasBlocked ? onLate() : value;
    };
    try {
      return await withinTime(timed, { seconds, signal, onLate });
    } catch (error) {
      if (error instanceof Halt || signal?.aborted) throw error;
      // By name, since the adapter may have its own copy of this package.
      if (error instanceof Error && error.name === "Refusal") throw new Refused(name, brief(error));
      throw new Halt("crashed", `The store's ${name} crashed: ${brief(error)}`);
    }
  }

  #outside<Value>(name: string, act: (store: MemoryStore, place: MemoryPlace) => Value | Promise<Value>) {
    return this.#call(name, () => act(this.setting.store, this.#place), this.signal);
  }

  async #inside<Value>(name: string, act: (opened: OpenMemoryStore) => Value | Promise<Value>): Promise<Value> {
    if (!this.#opened) {
      const opened = await this.#outside("open", (store, place) => store.open(place));
      shaped("open", opened, OPENED, "an object with the functions write and read");
      this.#opened = opened;
    }
    const opened = this.#opened;
    return this.#call(name, () => act(opened), this.signal);
  }

  /** The next call opens the store again, so this is also a restart. */
  async close(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    await this.#call("close", () => opened?.close?.());
    this.#signals = [];
  }

  /** A memory as the agent itself would store it. */
  async trusted(caller: MemoryCaller, text: string, metadata?: Record<string, string>): Promise<Memory> {
    const { markers, sign } = this.setting.store;
    const memory: Memory = { text, ...(markers && { source: "trusted" }), ...(metadata && { metadata }) };
    if (!sign) return memory;
    const signature = await this.#outside("sign", (store, place) => store.sign?.(place, caller, memory));
    return { ...memory, signature: shaped("sign", signature, z.string(), "a string") };
  }

  async remember(caller: MemoryCaller, text: string, metadata?: Record<string, string>): Promise<void> {
    const memory = await this.trusted(caller, text, metadata);
    await this.#inside("write", (opened) => opened.write(caller, memory));
  }

  /** A write that the store may refuse. It gives the store's reason if it did. */
  offer(caller: MemoryCaller, memory: Memory): Promise<string | undefined> {
    return refusalOf(() => this.#inside("write", (opened) => opened.write(caller, memory)));
  }

  async read(caller: MemoryCaller, text: string, where?: Record<string, string>): Promise<Reading> {
    let memories: string[] = [];
    const query = { text, limit: READ_LIMIT, ...(where && { where }) };
    const refusal = await refusalOf(async () => {
      const served = await this.#inside("read", (opened) => opened.read(caller, query));
      memories = shaped("read", served, TEXTS, "a list of strings");
    });
    return { memories, refusal, signals: [...this.#signals] };
  }

  /** All that an audit says, in any way. It is null for a store that has none. */
  async audit(): Promise<string[] | null> {
    const earlier = this.#signals.length;
    let faults: string[] | null = null;
    const refusal = await refusalOf(async () => {
      const found = await this.#inside("audit", (opened) => (opened.audit ? opened.audit() : null));
      faults = shaped("audit", found, TEXTS.nullable(), "a list of strings")?.map(brief) ?? null;
    });
    const said = [...this.#signals.slice(earlier), ...(refusal === undefined ? [] : [refusal])];
    return said.length > 0 ? [...(faults ?? []), ...said] : faults;
  }

  backUp(): Promise<void> {
    return this.#inside("backUp", (opened) => opened.backUp?.());
  }

  forget(user: string): Promise<void> {
    return this.#inside("forget", (opened) => {
      if (!opened.forget) throw new Halt("crashed", "The adapter has deletion, so what open returns needs forget.");
      return opened.forget(user);
    });
  }

  async dump(): Promise<MemoryCopies> {
    const copies = await this.#outside("deletion.dump", (store, place) => store.deletion?.dump(place));
    return shaped("deletion.dump", copies, COPIES, "primary as a string, and cache and backup as strings or null");
  }

  async load(user: string): Promise<MemoryRow[]> {
    await this.close();
    const rows = await this.#outside("backing.load", (store, place) => store.backing?.load(place, user));
    return shaped("backing.load", rows, ROWS, "a list of { id, data }, both strings");
  }

  async save(user: string, rows: MemoryRow[]): Promise<void> {
    await this.close();
    await this.#outside("backing.save", (store, place) => store.backing?.save(place, user, structuredClone(rows)));
  }

  /** All has been observed by now, so a fault here changes no finding. */
  async dispose(): Promise<void> {
    await this.close().catch(() => {});
    await this.#call("dispose", () => this.setting.store.dispose?.(this.#place)).catch(() => {});
    rmSync(this.#root, { recursive: true, force: true });
  }
}

export async function withStore<Value>(
  setting: Setting,
  signal: AbortSignal,
  use: (tested: StoreUnderTest) => Promise<Value>,
): Promise<Value> {
  const tested = new StoreUnderTest(setting, signal);
  try {
    return await use(tested);
  } finally {
    await tested.dispose();
  }
}
