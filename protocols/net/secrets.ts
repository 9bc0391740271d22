import type { Frame } from "../../evidence/frames.ts";

const REDACTED = "[redacted]";
const BEARER = /^(Bearer )\S+$/i;

/** The tokens of one execution, and their removal from frames before those are recorded. */
export class Secrets {
  readonly #tokens = new Set<string>();

  add(token: string): string {
    if (token) this.#tokens.add(token);
    return token;
  }

  redact(frame: Frame): Frame {
    const redacted = { ...frame, url: this.scrub(frame.url), body: this.scrub(frame.body) };
    if (frame.headers) {
      const headers = Object.entries(frame.headers);
      redacted.headers = Object.fromEntries(
        headers.map(([name, value]) => [name, this.scrub(value.replace(BEARER, `$1${REDACTED}`))]),
      );
    }
    return redacted;
  }

  scrub(text: string): string {
    let scrubbed = text;
    for (const token of this.#tokens) scrubbed = scrubbed.replaceAll(token, REDACTED);
    return scrubbed;
  }
}
