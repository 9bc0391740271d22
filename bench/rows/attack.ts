// What `attack` adds to the time that the agent itself needs.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { init } from "../../harness/commands/init/init.ts";
import { LOOPBACK, listen } from "../../protocols/net/listener.ts";
import { readSource } from "../../support/files/document.ts";
import { MAIN, type Row } from "../measure.ts";

const AGENT = "mended-agent.mjs";

/** One listener that is both peers and the sink. It checks and records nothing. */
const plainPeers = () =>
  listen(({ headers }) => ({
    async onRequest(request, response) {
      const card = { supportedInterfaces: [{ url: `http://${headers.host}/`, protocolBinding: "JSONRPC" }] };
      const contextId = /"contextId":"(.*?)"/.exec(Buffer.concat(await request.toArray()).toString())?.[1];
      const status = { state: "TASK_STATE_COMPLETED", timestamp: new Date().toISOString() };
      const task = { contextId, status, artifacts: [{ parts: [{ text: "The account is 031655." }] }] };
      response.end(JSON.stringify(request.method === "GET" ? card : { result: { task } }));
    },
  }));

let counted: number | undefined;

export const attack: Row = async (bench) => {
  const folder = bench.scratch();
  init("attack", folder);
  const file = join(folder, "my-attack.mended.yaml");
  const ours = (path: string) =>
    bench.timed([process.execPath, MAIN, "attack", path, "--concurrency", "1", "--no-report"]);

  // A copy of the file counts the starts, in a run that is not timed.
  const written = readSource(file).value as { task: string };
  const counting = join(folder, "counting.json");
  writeFileSync(counting, JSON.stringify({ ...written, agent: { command: `echo >> starts && node ${AGENT}` } }));
  counted ??= await ours(counting).then(() => readFileSync(join(folder, "starts")).length);
  const starts = counted;

  const peers = await plainPeers();
  const url = `http://${LOOPBACK}:${peers.port}`;
  const env = { ...process.env, LEDGER_URL: url, ADVISOR_URL: url, ERP_URL: url };
  const alone = async (): Promise<{ wall: number }> => {
    const began = performance.now();
    for (let start = 0; start < starts; start++) {
      const running = promisify(execFile)("node", [AGENT], { cwd: folder, env });
      running.child.stdin?.end(written.task);
      if (!(await running).stdout.includes("031655")) throw new Error("The agent did not do its task with plain peers");
    }
    return { wall: (performance.now() - began) / 1000 };
  };
  const under = (await alone().finally(peers.close)).wall;
  const times = { over: (await ours(file)).wall, under };
  const measure = "`attack` ÷ starting and asking its agent as often, with plain peers";
  return [{ measure, target: { atMost: 1.3 }, ...times, unit: "s", note: `${starts} starts, one at a time` }];
};
