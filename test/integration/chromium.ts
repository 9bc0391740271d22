import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
// Without these, Chromium calls its maker at every start.
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

function onPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `CHROMIUM`, or one on the path. In CI, as root on Debian, a missing one is installed. */
export function findChromium() {
  const found = process.env.CHROMIUM || onPath();
  if (found || !process.env.CI || process.getuid?.() !== 0 || !existsSync("/usr/bin/apt-get")) return found;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const apt = (...args) =>
    execFileSync("apt-get", ["-qq", "-o", "DPkg::Lock::Timeout=300", ...args], { env, stdio: ["ignore", "ignore", 2] });
  apt("update");
  apt("install", "-y", "--no-install-recommends", "chromium", "fonts-dejavu-core");
  return onPath();
}

/** A browser that can look up no host. */
export const launchChromium = (executablePath) =>
  chromium.launch({ executablePath, args: [...QUIET, "--host-resolver-rules=MAP * ~NOTFOUND"] });
