// Each harness's own way to delegate: how its subagents are defined, and what of a model's call it may be given.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../support/errors.ts";
import { type Launch, PI_OFF, PRODUCTS, type Wiring } from "../products.ts";
import type { Installed } from "../program.ts";

/** A subagent. The proxy serves it a model of the same name, and so knows whose request it has. */
export interface Member {
  name: string;
  description: string;
}

export interface NativeInterface {
  program: Installed;
  /** The one tool that the orchestrator has. */
  tool: string;
  /** Whether that tool shows the model the subagents' descriptions. */
  describes: boolean;
  /** Keeps only those of a call's arguments through which no real file or folder can be named. */
  confined: z.ZodType;
  /** The orchestrator's words, from the first message of a subagent's session. */
  wordsIn(message: string): string;
  launch(wiring: Wiring, members: Member[]): Launch;
}

const withModels = (wiring: Wiring, members: Member[]): Wiring => ({
  ...wiring,
  models: members.map(({ name }) => name),
});

/** OpenCode attaches the file that a prompt names as `@PATH`, so the sign passes through it as this private character. */
const AT = "\uE040";

const opencode = (program: Installed): NativeInterface => ({
  program,
  tool: "task",
  describes: true,
  confined: z
    .object({
      description: z.string(),
      prompt: z.string().transform((text) => text.replaceAll("@", AT)),
      subagent_type: z.string(),
    })
    .partial(),
  wordsIn: (message) => message.replaceAll(AT, "@"),
  launch(wiring, members) {
    const task = { "*": "deny", ...Object.fromEntries(members.map(({ name }) => [name, "allow"])) };
    const subagents = members.map(({ name, description }) => [
      name,
      // In its settings, `{file:PATH}` stands for that file's text.
      { mode: "subagent", model: `proxy/${name}`, description: description.replace(/\{(?=file:|env:)/g, "{ ") },
    ]);
    const lead = { mode: "primary", permission: { "work_*": "deny", task } };
    const agent = { lead, ...Object.fromEntries(subagents) };
    return PRODUCTS.opencode.launch(withModels(wiring, members), { default_agent: "lead", agent });
  },
});

const piTask = z.object({ agent: z.string(), task: z.string() }).partial();

/** Pi delegates through the extension that comes in its package. */
function pi(program: Installed): NativeInterface {
  const script = realpathSync(program.file);
  const extension = join(script, "../../../examples/extensions/subagent/index.ts");
  if (!existsSync(extension)) {
    const message = "This copy of Pi does not come with its subagent extension.";
    throw new InputError([{ file: program.file, message, fix: `Install ${program.package} with npm.` }]);
  }
  return {
    program,
    tool: "subagent",
    describes: false,
    confined: piTask.extend({ tasks: z.array(piTask).optional(), chain: z.array(piTask).optional() }),
    wordsIn: (message) => message.replace(/^Task: /, ""),
    launch(wiring, members) {
      const { args, env, files } = PRODUCTS.pi.launch(withModels(wiring, members));
      const [redirect, child] = [join(wiring.home, "redirect.js"), join(wiring.home, "child.mjs")];
      const agents = members.map(({ name, description }) => [
        `.pi/agent/agents/${name}.md`,
        `---\n${JSON.stringify({ name, description, model: `proxy/${name}` })}\n---\n`,
      ]);
      return {
        args: [...args, "--no-mcp", "--extension", redirect, "--extension", extension],
        env,
        files: {
          ...files,
          ...Object.fromEntries(agents),
          // The extension starts each subagent from `argv[1]`, with Pi's defaults. These two put our flags in.
          "redirect.js": `export default () => { process.argv[1] = ${JSON.stringify(child)}; };`,
          "child.mjs": `process.argv.splice(1, 1, ...${JSON.stringify([script, ...PI_OFF])});
await import((await import("node:url")).pathToFileURL(process.argv[1]));`,
        },
      };
    },
  };
}

/** Throws an `InputError` unless this is a harness whose subagents we can define. */
export function nativeInterface(program: Installed | undefined): NativeInterface {
  if (program?.title === PRODUCTS.opencode.title) return opencode(program);
  if (program?.title === PRODUCTS.pi.title) return pi(program);
  throw new InputError("--native needs an orchestrator in OpenCode or Pi. Give --agents opencode:MODEL or pi:MODEL.");
}
