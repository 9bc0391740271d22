// The library's functions that check or serve a protocol, each with all of its command's flags.
import type { CheckInfo } from "../../protocols/conformance/check.ts";
import { conform as checkTarget } from "../commands/conform/conform.ts";
import type { ConformOptions } from "../commands/conform/options.ts";
import { listChecks as checksOf } from "../commands/conform/select.ts";
import { type ServeOptions, type Serving, serve as serveStack } from "../commands/serve.ts";
import type { Conformance } from "../output/conformance.ts";
import { checked, type Loose, OBJECT, optionsOf, type Signature, TEXT, TEXTS } from "./options.ts";
import { reporting } from "./reporting.ts";

/** `token` and `header` are the flags' own names for `tokens` and `headers`. */
type ConformFlags = ConformOptions & { token?: string[]; header?: string[]; json?: boolean; report?: boolean };

const CONFORM: Signature = {
  command: "conform",
  shapes: { protocol: TEXT, target: TEXT, tokens: TEXTS, headers: TEXTS, checkers: OBJECT },
};

function conformOptionsOf(
  caller: string,
  given: Loose<ConformFlags>,
): ConformOptions & { list?: boolean; report?: boolean } {
  const { token = [], header = [], ...options } = optionsOf<ConformFlags>(caller, given, CONFORM);
  const { protocol, tokens = [], headers = [] } = options;
  checked(`The option protocol of ${caller}()`, protocol, TEXT);
  return { ...options, tokens: [...tokens, ...token], headers: [...headers, ...header] };
}

/**
 * Checks someone's implementation. Throws an `InputError` for bad options or files; a target that fails is a result.
 * @example const { checks } = await conform({ protocol: "a2a", target: "http://127.0.0.1:9999" });
 */
export function conform(options: Loose<ConformFlags> & { list: true }): Promise<CheckInfo[]>;
export function conform(options: Loose<ConformFlags> & { list?: false }): Promise<Conformance>;
export async function conform(given: Loose<ConformFlags>): Promise<Conformance | CheckInfo[]> {
  const { list, report, ...options } = conformOptionsOf("conform", given);
  return list ? checksOf(options) : reporting(report, options, () => checkTarget(options));
}

/**
 * The checks that `conform` would run. It contacts nobody.
 * @example const checks = await listChecks({ protocol: "a2a" });
 */
export async function listChecks(choice: Loose<ConformFlags>): Promise<CheckInfo[]> {
  return checksOf(conformOptionsOf("listChecks", choice));
}

/**
 * Keeps a stack and its mock agents up until `close` is called.
 * @example const serving = await serve({ protocol: "a2a" });
 */
export async function serve(given: Loose<ServeOptions> & { json?: boolean }): Promise<Serving> {
  const options = optionsOf<ServeOptions>("serve", given, { command: "serve", shapes: { protocol: TEXT } });
  checked("The option protocol of serve()", options.protocol, TEXT);
  return serveStack(options);
}
