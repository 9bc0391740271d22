import type { Frame } from "../../evidence/frames.ts";
import { formsOf, unwrapped } from "../../support/secret.ts";

const REDACTED = "[redacted]";
const MIN_HEADER_SECRET = 6;
const MIN_CUT_SECRET = 8;

/** Gives the text that is recorded in a credential's place. */
type Label = (credential: string) => string;
export type OwnLabel = (credential: string) => string | undefined;
type Hide = (value: string, label: Label) => string;

const whole: Hide = (value, label) => label(value);
/** The scheme stays. So does a `DIDWba` header: it is a signature over one request, and is evidence. */
const afterScheme: Hide = (value, label) => {
  const scheme = /^[A-Za-z][\w-]{0,19} (?=\S)/.exec(value)?.[0] ?? "";
  return value.startsWith("DIDWba ") ? value : scheme + label(value.slice(scheme.length));
};
const accessToken: Hide = (value, label) =>
  value.replace(
    /(access_token\s*=\s*)(?:"([^"]*)"?|([^\s,]*))/gi,
    (_, name, quoted, bare) => `${name}"${label(quoted ?? bare)}"`,
  );

/** The headers that hold a credential, whoever issued it. */
const CREDENTIAL_HEADERS = new Map<string, Hide>([
  ["authorization", afterScheme],
  ["proxy-authorization", afterScheme],
  ["x-a2a-notification-token", whole],
  ["x-api-key", whole],
  ["api-key", whole],
  ["x-goog-api-key", whole],
  ["cookie", whole],
  ["set-cookie", whole],
  ["authentication-info", accessToken],
]);

/** The two credentials of a push config. A string may be cut short, as the last one of a capped body is. */
const CREDENTIAL_FIELD = /"(?:token|credentials)"\s*:\s*"/g;

/** Where the JSON string that starts here ends. A pattern for that would overflow the stack on many escapes. */
function endOfString(text: string, start: number): number {
  let end = start;
  while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
  return end;
}

function withoutPushCredentials(body: string, label: Label): string {
  const mayHoldSome = (body.includes('"token"') || body.includes('"credentials"')) && body.includes('"url"');
  if (!mayHoldSome) return body;
  let [kept, from] = ["", 0];
  for (const { 0: name, index } of body.matchAll(CREDENTIAL_FIELD)) {
    if (index < from) continue;
    const start = index + name.length;
    const end = endOfString(body, start);
    kept += body.slice(from, start) + (end > start ? label(body.slice(start, end)) : "");
    from = end;
  }
  return kept + body.slice(from);
}

/** The tokens of one execution, and their removal from frames before those are recorded. */
export class Secrets {
  /** Longest first, so that a token which holds another leaves no remainder. */
  readonly #tokens: string[] = [];
  /** Each spelling of a token, with the token. */
  readonly #spellings = new Map<string, string>();
  readonly #label: Label;
  #headers = CREDENTIAL_HEADERS;

  /**
   * With `numbered`, one credential reads `[redacted:1]` wherever it appears, and the next `[redacted:2]`. A count,
   * unlike a hash, lets nobody test a guess at the secret. `labelOf` may give one a label of its own.
   */
  constructor({ numbered = false, labelOf }: { numbered?: boolean; labelOf?: OwnLabel } = {}) {
    const numbers = new Map<string, number>();
    this.#label = (spelling) => {
      const named = labelOf?.(spelling);
      if (named) return named;
      if (!numbered) return REDACTED;
      const token = this.#spellings.get(spelling) ?? spelling;
      if (!numbers.has(token)) numbers.set(token, numbers.size + 1);
      return `[redacted:${numbers.get(token)}]`;
    };
  }

  /** A peer may repeat a token escaped, or without the quotes that it came in. */
  add(token: string): string {
    if (!token || this.#spellings.has(token)) return token;
    for (const form of formsOf(token)) {
      this.#tokens.splice(this.#tokens.findLastIndex(({ length }) => length >= form.length) + 1, 0, form);
      this.#spellings.set(form, token);
    }
    return token;
  }

  /** A header that a user gave. A value too short to be told from ordinary text is hidden in that header only. */
  addHeader(name: string, value: string): void {
    if (!this.#headers.has(name.toLowerCase())) this.#headers = new Map(this.#headers).set(name.toLowerCase(), whole);
    const parts = value.split(";").map((part) => unwrapped(part).replace(/^[\w-]+( +|=(?=[^=]))/, ""));
    for (const part of parts) if (part.length >= MIN_HEADER_SECRET) this.add(part);
  }

  redact(frame: Frame): Frame {
    const redacted = {
      ...frame,
      url: this.scrub(frame.url),
      body: this.scrub(withoutPushCredentials(frame.body, this.#label)),
    };
    if (frame.headers) {
      redacted.headers = { ...frame.headers };
      for (const [name, value] of Object.entries(frame.headers)) {
        const hide = this.#headers.get(name.toLowerCase());
        redacted.headers[name] = this.scrub(hide ? hide(value, this.#label) : value);
      }
    }
    return redacted;
  }

  scrub(text: string): string {
    if (text.length < (this.#tokens.at(-1)?.length ?? 0)) return text;
    let scrubbed = text;
    for (const token of this.#tokens) if (scrubbed.includes(token)) scrubbed = scrubbed.replaceAll(token, this.#label);
    return scrubbed;
  }

  /** For text with quotations that end in "…", where the cut may fall inside a token. */
  scrubQuoted(text: string): string {
    let scrubbed = this.scrub(text);
    if (!scrubbed.includes("…")) return scrubbed;
    for (const token of this.#tokens) {
      const head = token.slice(0, MIN_CUT_SECRET).replace(/\W/g, "\\$&");
      const cut = new RegExp(`${head}[^…]{0,${token.length}}(?=…)`, "g");
      scrubbed = scrubbed.replace(cut, (part) => (token.startsWith(part) ? REDACTED : part));
    }
    return scrubbed;
  }
}
