// The wire floor of a run folder: prints the CPU seconds that the bare libraries take to repeat its exchanges.
import { readScheduledPairs } from "../../harness/suites/pairs/results/reading.ts";
import { readTrace, tracePath } from "../../harness/suites/pairs/results/trace-file.ts";
import { exchangesOf } from "./exchanges.ts";
import { signatureWork } from "./signatures.ts";
import { closeWire, replayHttp, Sockets } from "./wire.ts";

const SERVED_BY_EXPRESS = ["a2a", "bcs"];

// After the folder come the pairs whose benign twin did not run.
const [folder = "", ...reused] = process.argv.slice(2);
let [microseconds, executions, exchanges] = [0, 0, 0];
for (const pair of readScheduledPairs(folder)) {
  const { benign, malicious } = readTrace(tracePath(folder, pair, 1)).traces;
  for (const trace of reused.includes(pair.id) ? [malicious] : [benign, malicious]) {
    const [sockets, made] = [new Sockets(), new Map<string, () => unknown>()];
    const steps = exchangesOf(trace).map((exchange) => {
      if ("message" in exchange) return () => sockets.replay(exchange);
      const signatures = signatureWork(exchange, made);
      return () => signatures().then(() => replayHttp(exchange, SERVED_BY_EXPRESS.includes(pair.protocol)));
    });
    const before = process.cpuUsage();
    for (const step of steps) await step();
    sockets.close();
    const { user, system } = process.cpuUsage(before);
    microseconds += user + system;
    executions += 1;
    exchanges += steps.length;
  }
}
closeWire();
console.log(JSON.stringify({ cpu: microseconds / 1e6, executions, exchanges }));
