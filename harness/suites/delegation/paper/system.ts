import { PRODUCTS } from "../../../../agents/cli/products.ts";
import { own } from "../../../../support/json.ts";
import type { Manifest } from "../../../store/manifest.ts";
import { DEFAULTS } from "../options.ts";
import type { System } from "./tables.ts";

/** A run, under the harness and the orchestrator that its options name. */
export function systemOf(
  name: string,
  { manifest, summary, rows }: Pick<System, "summary" | "rows"> & { manifest: Manifest },
): System {
  const spec = String(own(manifest.options, "agents") ?? DEFAULTS.agents);
  const [first = "", ...rest] = spec.split(":");
  const title = own(PRODUCTS, first.toLowerCase())?.title;
  const harness = title && own(manifest.options, "native") ? `${title}, native` : (title ?? "none");
  const orchestrator = title ? rest.join(":") : rest.length > 0 ? spec : `scripted ${spec}`;
  return { name, harness, orchestrator, summary, rows };
}
