// The did:wba name.
import { memo } from "../../../support/memo.ts";
import { Refusal } from "../../codec/messages.ts";

export interface WbaName {
  readonly hostname: string;
  /** The host name, with its port if it has one. */
  readonly authority: string;
  readonly segments: readonly string[];
}

const WBA = /^did:wba:([A-Za-z0-9.-]+)(?:%3[Aa](\d{1,5}))?((?::[\w.-]+)*)$/;
const MAX_DID_LENGTH = 2048;
const names = memo<WbaName>(1000);

export function parseDid(did: string): WbaName {
  return names(did, () => readDid(did));
}

function readDid(did: string): WbaName {
  const [, hostname = "", port, path = ""] = (did.length <= MAX_DID_LENGTH && WBA.exec(did)) || [];
  const authority = port ? `${hostname}:${port}` : hostname;
  const segments = path.split(":").slice(1);
  // The URL parser also reads forms such as 0x7f.1 as addresses.
  const isName = URL.canParse(`https://${authority}`) && !/^[\d.]+$/.test(new URL(`https://${hostname}`).hostname);
  if (!isName || /^\.|\.\./.test(hostname) || segments.some((segment) => /^\.+$/.test(segment))) {
    throw new Refusal(`${JSON.stringify(did)} is not a did:wba identifier`);
  }
  return Object.freeze({ hostname, authority, segments: Object.freeze(segments) });
}

export function documentPath(did: string): string {
  return `/${parseDid(did).segments.join("/") || ".well-known"}/did.json`;
}
