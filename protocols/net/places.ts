const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

/** By the URL alone: a name that only DNS would lead to loopback does not count. */
export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK_NAMES.includes(hostname) || /^127(\.\d+){3}$/.test(hostname);
}

/** The place that a URL leads to. The names of loopback are one place, and a socket is where its HTTP is. */
export function placeOf(url: URL): string {
  const host = LOOPBACK_NAMES.includes(url.hostname) ? "loopback" : url.hostname;
  return `${url.protocol.replace("ws", "http")}//${host}:${url.port}`;
}

/** A peer's text as one segment of a path. Half a surrogate pair, which `encodeURIComponent` throws on, is replaced. */
export const segmentOf = (text: string): string => encodeURIComponent(Buffer.from(text).toString());
