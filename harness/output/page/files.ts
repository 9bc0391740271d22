import { useLayoutEffect, useState } from "preact/hooks";

/** The gzipped JSON in one of the page's inert script elements. */
export async function decode<Value>(id: string): Promise<Value> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A link can open a pair while the blocks at the end of the file are still being read. */
const parsed = (): Promise<unknown> =>
  document.readyState === "loading"
    ? new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))
    : Promise.resolve();

let last: { index: number; block: Promise<unknown> } | undefined;

/** Only the last block that was opened stays decoded. */
export function blockAt<Block>(index: number): Promise<Block> {
  if (last?.index !== index) last = { index, block: parsed().then(() => decode(`block-${index}`)) };
  return last.block as Promise<Block>;
}

/** One job's detail, out of the block that holds it. It is undefined while the block is being opened. */
export function useDetail<Block, Detail>(
  index: number | undefined,
  pick: (block: Block) => Detail | undefined,
): Detail | "lost" | undefined {
  const [detail, setDetail] = useState<Detail | "lost" | undefined>(index === undefined ? "lost" : undefined);
  useLayoutEffect(() => {
    if (index === undefined) return;
    blockAt<Block>(index)
      .then((block) => setDetail(pick(block) ?? "lost"))
      .catch(() => setDetail("lost"));
  }, [index]);
  return detail;
}

export function download(name: string, type: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}
