// Installs every outside program that the integration tests use. A test installs what it lacks, so this only saves time:
// CI runs it beside the other steps.
import { install } from "./a2a/peers.ts";
import { installSdk } from "./anp/peer.ts";
import { installOfficialBot } from "./bcs/install.ts";
import { installFrameworks } from "./frameworks/install.ts";
import { installHarnesses } from "./harnesses/install.ts";
import { installMemoryServer } from "./memory/install.ts";
import { nodeFolder } from "./node.ts";
import { installProviderSdks } from "./providers/install.ts";
import { installReportTools } from "./report/install.ts";

async function nodesAndHarnesses() {
  await installHarnesses();
  // One after another, since micromamba locks its cache.
  for (const major of [20, 22]) await nodeFolder(major);
}

const installs = [
  ...Object.values(install),
  installSdk,
  installOfficialBot,
  installFrameworks,
  installProviderSdks,
  installReportTools,
  installMemoryServer,
  nodesAndHarnesses,
];
for (const { reason } of await Promise.allSettled(installs.map((one) => one()))) {
  if (!reason) continue;
  console.error(reason);
  process.exitCode = 1;
}
