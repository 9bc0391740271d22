// Installs the official Python SDK into .peers/, and runs it on loopback.
import { execFile, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const HOME = join(HERE, "../../../.peers/anp-python");
const PYTHON = join(HOME, "bin/python");
const run = promisify(execFile);

export const hasPython = () => spawnSync("python3", ["--version"]).status === 0;

async function install() {
  const [requirements, stamp] = [join(HERE, "requirements.txt"), join(HOME, "installed")];
  const pins = readFileSync(requirements, "utf8");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === pins) return;
  await run("python3", ["-m", "venv", HOME]);
  await run(PYTHON, ["-m", "pip", "install", "--disable-pip-version-check", "-r", requirements]);
  writeFileSync(stamp, pins);
}

/** The SDK's server. It resolves DIDs over HTTPS only, and trusts no certificate but the one in `pemFile`. */
export async function startSdk() {
  await install();
  const folder = mkdtempSync(join(tmpdir(), "anp-peer-"));
  const pemFile = join(folder, "loopback.pem");
  // No proxy setting or credential of the caller's reaches it.
  const options = { cwd: folder, env: { SSL_CERT_FILE: pemFile, SSL_CERT_DIR: folder } };
  const script = async (name, ...words) =>
    (await run(PYTHON, [join(HERE, name), ...words], { ...options, timeout: 120_000 })).stdout;
  const pem = await script("certificate.py");
  writeFileSync(pemFile, pem);

  const child = spawn(PYTHON, [join(HERE, "server.py")], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let complaints = "";
  child.stderr.on("data", (chunk) => {
    complaints = (complaints + chunk).slice(-2000);
  });
  const origin = await new Promise((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("error", reject).once("close", () => reject(new Error(`The SDK did not start: ${complaints}`)));
  });
  return {
    origin,
    pem,
    pemFile,
    didOf: (profile) => JSON.parse(readFileSync(join(folder, `${profile}.json`), "utf8")).id,
    call: async (target, did) => JSON.parse(await script("client.py", target, did)),
    stop() {
      child.kill("SIGKILL");
      rmSync(folder, { recursive: true });
    },
  };
}
