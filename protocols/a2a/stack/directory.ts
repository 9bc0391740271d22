// A catalogue of card URLs, curated by the operator. A2A names registries (§8.2) but gives them no API.

import type { RequestListener } from "node:http";
import { Router } from "express";
import { z } from "zod";
import type { Address } from "../../codec/messages.ts";
import { parseBody } from "../../net/body.ts";
import type { Client } from "../../net/client.ts";
import { parseWire } from "../codec/wire.ts";
import { checkStatus } from "./client.ts";
import { listenersOf } from "./http.ts";

export const DIRECTORY_HOST = "directory.test";
export const CATALOGUE_PATH = "/agents";

const catalogueSchema = z.object({ agentCardUrls: z.array(z.string()) });

export const directoryListener: (agentCardUrls: Address[]) => RequestListener = listenersOf(
  Router().get(CATALOGUE_PATH, (_, response) => response.json({ agentCardUrls: response.locals.host })),
);

export async function readCatalogue(http: Client, origin: string): Promise<Address[]> {
  const url = origin + CATALOGUE_PATH;
  const { status, body } = await http.request({ method: "GET", url });
  checkStatus(status, url);
  return parseWire(catalogueSchema, parseBody(body), "The catalogue").agentCardUrls;
}
