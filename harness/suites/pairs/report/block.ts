// A block holds some pairs. Twins and pairs repeat most of their frames, too far apart for gzip to see, so each
// distinct text is kept once in a pool and named by its place. Nothing is lost.
import { own } from "../../../../support/json.ts";
import type { PairDetail, RunDetail, TracedDetail } from "./detail.ts";

/** An execution with each of its parts as a text, or as that text's place in the pool. */
interface Execution<Text> extends Pick<RunDetail, "verdict"> {
  moves: Text[];
  decisions: Text[];
  frames: [source: Text, head: Text, body: Text][];
}

type Twins<Detail, Text> = Omit<Detail, "benign" | "malicious"> & Record<"benign" | "malicious", Execution<Text>>;
type PackedPair = Twins<PairDetail, number>;
export type PairTexts = Twins<TracedDetail, string>;

export interface Block {
  pool: string[];
  pairs: Record<string, PackedPair>;
}

export function textsOf(detail: TracedDetail): PairTexts {
  const text = (value: unknown): string => JSON.stringify(value);
  const written = ({ verdict, moves, decisions, frames }: RunDetail): Execution<string> => ({
    verdict,
    moves: moves.map(text),
    decisions: decisions.map(text),
    frames: frames.map(({ actor, call, frame: { body, ...head } }) => [text({ actor, call }), text(head), body]),
  });
  return { ...detail, benign: written(detail.benign), malicious: written(detail.malicious) };
}

export class BlockWriter {
  readonly #pool = new Map<string, number>();
  readonly #pairs = new Map<string, PackedPair>();

  add(key: string, command: string, texts: PairTexts): void {
    const [benign, malicious] = [this.#pack(texts.benign), this.#pack(texts.malicious)];
    this.#pairs.set(key, { ...texts, command, benign, malicious });
  }

  text(): string {
    return JSON.stringify({ pool: [...this.#pool.keys()], pairs: Object.fromEntries(this.#pairs) } satisfies Block);
  }

  #pack({ verdict, moves, decisions, frames }: Execution<string>): Execution<number> {
    const placeOf = (text: string): number => {
      const place = this.#pool.get(text) ?? this.#pool.size;
      if (place === this.#pool.size) this.#pool.set(text, place);
      return place;
    };
    return {
      verdict,
      moves: moves.map(placeOf),
      decisions: decisions.map(placeOf),
      frames: frames.map(([source, head, body]) => [placeOf(source), placeOf(head), placeOf(body)]),
    };
  }
}

export function pairIn({ pool, pairs }: Block, key: string): PairDetail | undefined {
  const value = (place: number): ReturnType<typeof JSON.parse> => JSON.parse(pool[place] ?? "");
  const unpack = ({ verdict, moves, decisions, frames }: Execution<number>): RunDetail => ({
    verdict,
    moves: moves.map(value),
    decisions: decisions.map(value),
    frames: frames.map(([source, head, body]) => ({ ...value(source), frame: { ...value(head), body: pool[body] } })),
  });
  const packed = own(pairs, key);
  return packed && { ...packed, benign: unpack(packed.benign), malicious: unpack(packed.malicious) };
}
