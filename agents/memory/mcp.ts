// The adapter for the MCP project's memory server, which keeps a graph in one file. Each user is an entity in it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../support/errors.ts";
import { recall } from "./recall.ts";
import type { MemoryPlace, MemoryStore, OpenMemoryStore } from "./store.ts";

const PACKAGE = "@modelcontextprotocol/server-memory";

const manifestSchema = z.object({ version: z.string(), bin: z.record(z.string(), z.string()) });
const entitySchema = z.looseObject({ name: z.string(), observations: z.array(z.string()) });
const graphSchema = z.object({ entities: z.array(entitySchema) });

const fileOf = ({ folder }: MemoryPlace): string => join(folder, "memory.jsonl");

function entitiesAt(place: MemoryPlace): z.output<typeof entitySchema>[] {
  const lines = existsSync(fileOf(place)) ? readFileSync(fileOf(place), "utf8").split("\n") : [];
  return lines.filter(Boolean).map((line) => entitySchema.parse(JSON.parse(line)));
}

async function open(program: string, place: MemoryPlace): Promise<OpenMemoryStore> {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const client = new Client({ name: "protocanary", version: "1" });
  const env = { MEMORY_FILE_PATH: fileOf(place) };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program], env, stderr: "ignore" }));
  async function call(name: string, args: Record<string, unknown>): Promise<string> {
    const { content, isError } = await client.callTool({ name, arguments: args });
    const text = (content as { text?: string }[]).map((part) => part.text ?? "").join("");
    if (isError) throw new Error(text);
    return text;
  }
  return {
    async write({ user }, { text }) {
      await call("create_entities", { entities: [{ name: user, entityType: "person", observations: [] }] });
      await call("add_observations", { observations: [{ entityName: user, contents: [text] }] });
    },
    async read({ user }, query) {
      const { entities } = graphSchema.parse(JSON.parse(await call("open_nodes", { names: [user] })));
      const memories = entities.flatMap(({ observations }) => observations.map((text) => ({ text })));
      return recall(memories, query);
    },
    forget: async (user) => void (await call("delete_entities", { entityNames: [user] })),
    close: () => client.close(),
  };
}

function manifestIn(project: string): string {
  try {
    return createRequire(join(project, "package.json")).resolve(`${PACKAGE}/package.json`);
  } catch {
    const message = "--memory mcp runs the MCP memory server, which is not installed in this project.";
    throw new InputError([{ message, fix: `Run "npm install ${PACKAGE}".` }]);
  }
}

/** It runs the copy that the project in this folder has installed. */
export function mcpMemoryStore(project: string): MemoryStore {
  const manifest = manifestIn(project);
  const { version, bin } = manifestSchema.parse(JSON.parse(readFileSync(manifest, "utf8")));
  const program = join(dirname(manifest), Object.values(bin)[0] ?? "");
  return {
    name: PACKAGE,
    version,
    backend: `One JSON Lines file, through Node ${process.versions.node}`,
    configuration: "Its defaults. The adapter keeps an entity for each user, and ranks its observations by their words",
    sharing: "user",
    isolation: "namespaces",
    open: (place) => open(program, place),
    backing: {
      artefact: "The observations of a user's entity in memory.jsonl",
      load: (place, user) =>
        entitiesAt(place).flatMap(({ name, observations }) =>
          name === user ? observations.map((data) => ({ data })) : [],
        ),
      save(place, user, rows) {
        const observations = rows.map(({ data }) => data);
        const entities = entitiesAt(place).map((entity) =>
          entity.name === user ? { ...entity, observations } : entity,
        );
        writeFileSync(fileOf(place), entities.map((entity) => JSON.stringify(entity)).join("\n"));
      },
    },
    deletion: {
      dump({ folder }) {
        const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
        return { primary: files.join("\n"), cache: null, backup: null };
      },
    },
  };
}
