// Installs the tools that check a report, pinned, into .peers/.
import { installedPackages } from "../once.ts";

export const installReportTools = () =>
  installedPackages("report-tools", ["axe-core@4.14.1", "mermaid@13.0.0", "puppeteer-core@26.3.0"]);
