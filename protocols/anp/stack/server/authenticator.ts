import { AuthFailure } from "../../codec/errors.ts";
import type { ResolveDid } from "../../wire/did-document.ts";
import { type Credential, readSignature } from "../../wire/http-signature.ts";
import { readLegacyHeader } from "../../wire/legacy-header.ts";
import { issueToken, subjectOf } from "../../wire/token.ts";
import type { Web } from "../client/web.ts";
import type { Request, Response, Route } from "./http.ts";
import { mechanismOf, Verifier } from "./verifier.ts";

const TOKEN_SECONDS = 3600;

/** Authenticates callers at one origin. It takes its own token, an HTTP signature or the legacy header, in that order. */
export class Authenticator {
  readonly #web: Web;
  readonly #origin: string;
  readonly #tokenKey: Uint8Array;
  readonly #verifier: Verifier;

  constructor(web: Web, resolve: ResolveDid, origin: string, tokenKey: Uint8Array) {
    this.#web = web;
    this.#origin = origin;
    this.#tokenKey = tokenKey;
    this.#verifier = new Verifier(web.clock, resolve);
  }

  /** A route that runs only for an authenticated caller, and hands a token to one that signed. */
  protect(route: (request: Request, caller: string, byToken: boolean) => Promise<Response>): Route {
    return async (request) => {
      const token = /^Bearer (.+)$/i.exec(request.headers.authorization ?? "")?.[1];
      const caller = await this.#callerOf(request, token).catch((error) => {
        if (error instanceof AuthFailure) this.#web.refused?.(mechanismOf(error), error.message);
        throw error;
      });
      if (token) return route(request, caller, true);
      const info = `access_token="${this.#issue(caller)}", token_type="Bearer", expires_in=${TOKEN_SECONDS}`;
      const response = await route(request, caller, false);
      return { ...response, headers: { ...response.headers, "authentication-info": info } };
    };
  }

  /** The key of its tokens is configuration, and so outlives a process. */
  restart(): void {
    this.#verifier.restart();
  }

  async #callerOf(request: Request, token: string | undefined): Promise<string> {
    const signer = (): Promise<string> => this.#verifier.accept(this.#credentialIn(request));
    if (!token) return signer();
    const subject = subjectOf(token, this.#tokenKey, this.#origin, this.#seconds());
    if (subject === undefined) throw new AuthFailure("invalid_access_token", "The token is not valid");
    if (this.#web.uses?.("sender-constrained-tokens") && (await signer()) !== subject) {
      throw new AuthFailure("invalid_access_token", "The token was issued to another DID");
    }
    return subject;
  }

  #credentialIn(request: Request): Credential {
    const { authorization = "", signature } = request.headers;
    if (signature !== undefined) return readSignature(request);
    if (authorization.startsWith("DIDWba ")) return readLegacyHeader(authorization, new URL(this.#origin).hostname);
    throw new AuthFailure("invalid_request", "The request has no credentials");
  }

  #issue(did: string): string {
    const iat = this.#seconds();
    return this.#web.secret(issueToken({ sub: did, aud: this.#origin, iat, exp: iat + TOKEN_SECONDS }, this.#tokenKey));
  }

  #seconds(): number {
    return Math.floor(this.#web.clock.now() / 1000);
  }
}
