import { chromium } from "playwright-core";
import { onPath } from "./prerequisites.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
// Without these, Chromium calls its maker at every start.
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export const findChromium = () => process.env.CHROMIUM || onPath(NAMES);

/** A browser that can look up no host. */
export const launchChromium = (executablePath) =>
  chromium.launch({ executablePath, args: [...QUIET, "--host-resolver-rules=MAP * ~NOTFOUND"] });
