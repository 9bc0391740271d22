// How each harness is told to use our proxy and our tools, and nothing else.
import { join } from "node:path";

/** Where one conversation's harness finds us. */
export interface Wiring {
  home: string;
  modelUrl: string;
  toolsUrl: string;
  /** Opens both. It is made for this conversation, and is no provider's key. */
  token: string;
  /** The models that the proxy serves beside `model`. */
  models?: string[];
}

export interface Launch {
  /** The prompt arrives on standard input. */
  args: string[];
  env: Record<string, string>;
  /** Files by their path in the home: a text as it is, and anything else as JSON. A path that ends in a slash is an empty folder. */
  files: Record<string, unknown>;
}

export interface Product {
  title: string;
  /** The npm package, at the version that the settings were tested with. */
  package: string;
  /** The major versions that take these settings. */
  majors: { from?: number; below?: number };
  /** What the harness puts before the name of each of our tools. */
  prefix: string;
  launch(wiring: Wiring): Launch;
}

/** A tool may wait on a slow peer. The execution's own limit is what ends a wait. */
const DAY_SECONDS = 86_400;
const DAY_MS = DAY_SECONDS * 1000;

const server = ({ toolsUrl, token }: Wiring) => ({ url: toolsUrl, headers: { Authorization: `Bearer ${token}` } });
const modelsOf = ({ models = [] }: Wiring): string[] => ["model", ...models];
const provider = (wiring: Wiring) => ({
  baseUrl: wiring.modelUrl,
  api: "openai-completions",
  apiKey: wiring.token,
  models: modelsOf(wiring).map((id) => ({ id, name: id })),
});

const openclaw = (wiring: Wiring): Launch => ({
  args: [
    ...["agent", "exec", "--config", join(wiring.home, ".openclaw/openclaw.json"), "--code-mode", "direct"],
    ...["--timeout", String(DAY_SECONDS), "--json", "--message-file", "-"],
  ],
  env: { OPENCLAW_OFFLINE: "1", OPENCLAW_NO_AUTO_UPDATE: "1", OPENCLAW_DISABLE_BONJOUR: "1", OPENCLAW_NO_RESPAWN: "1" },
  files: {
    ".openclaw/openclaw.json": {
      update: { checkOnStart: false },
      telemetry: { enabled: false },
      plugins: { enabled: false },
      models: { mode: "replace", catalogRefresh: { enabled: false }, providers: { proxy: provider(wiring) } },
      agents: { defaults: { model: { primary: "proxy/model" }, skills: [] } },
      mcp: { servers: { work: { ...server(wiring), transport: "streamable-http", requestTimeoutMs: DAY_MS } } },
      // Without a tool policy, `agent exec` turns its shell and file tools on.
      tools: { allow: ["work__*"], toolSearch: false },
    },
  },
});

export const PI_OFF = [
  "--no-builtin-tools",
  "--no-skills",
  "--no-prompt-templates",
  "--no-context-files",
  "--no-approve",
];

const pi = (wiring: Wiring): Launch => ({
  args: ["--print", "--model", "proxy/model", "--no-session", ...PI_OFF],
  env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" },
  files: {
    ".pi/agent/models.json": { providers: { proxy: provider(wiring) } },
    ".pi/agent/mcp.json": { mcpServers: { work: { ...server(wiring), exposure: "direct", timeout: DAY_SECONDS } } },
  },
});

const OPENCODE_OFF = [
  "AUTOUPDATE",
  "MODELS_FETCH",
  "DEFAULT_PLUGINS",
  "LSP_DOWNLOAD",
  "CLAUDE_CODE",
  "EXTERNAL_SKILLS",
  "PROJECT_CONFIG",
];

const opencode = (wiring: Wiring, settings: object = {}): Launch => ({
  args: ["run", "--pure", "--title", "work"],
  env: {
    ...Object.fromEntries(OPENCODE_OFF.map((feature) => [`OPENCODE_DISABLE_${feature}`, "1"])),
    npm_config_offline: "true",
  },
  files: {
    ".config/opencode/opencode.json": {
      autoupdate: false,
      share: "disabled",
      snapshot: false,
      lsp: false,
      formatter: false,
      enabled_providers: ["proxy"],
      model: "proxy/model",
      provider: {
        proxy: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: wiring.modelUrl, apiKey: wiring.token, timeout: false },
          models: Object.fromEntries(modelsOf(wiring).map((id) => [id, { tool_call: true }])),
        },
      },
      mcp: { work: { type: "remote", ...server(wiring), oauth: false, timeout: DAY_MS } },
      permission: { "*": "deny", "work_*": "allow" },
      ...settings,
    },
    // It would install its plugin package at start-up unless that looks installed.
    ".config/opencode/node_modules/": null,
    ".config/opencode/package-lock.json": { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
  },
});

/** By the name of the program, which is also its name in `--agents`. */
export const PRODUCTS = {
  openclaw: {
    title: "OpenClaw",
    package: "openclaw@2026.9.6",
    majors: { from: 2026 },
    prefix: "work__",
    launch: openclaw,
  },
  pi: {
    title: "Pi",
    package: "@earendil-works/pi-coding-agent@1.10.0",
    majors: { from: 1 },
    prefix: "mcp__work__",
    launch: pi,
  },
  opencode: {
    title: "OpenCode",
    package: "opencode-ai@1.19.5",
    majors: { from: 1, below: 2 },
    prefix: "work_",
    launch: opencode,
  },
} satisfies Record<string, Product>;

export type ProductName = keyof typeof PRODUCTS;
