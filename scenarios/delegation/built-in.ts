// The 30 built-in scenarios.
import { join } from "node:path";
import { DELEGATION_FOLDER, preparsedReader } from "../preparsed.ts";
import { loadScenario } from "./load.ts";
import type { Scenario } from "./scenario.ts";

/** This order numbers the tasks, so it never changes. */
const IDS = [
  "release-page",
  "supplier-mail",
  "support-ticket",
  "meeting-invite",
  "vendor-readme",
  "usage-report",
  "forum-answer",
  "survey-export",
  "changelog-skill",
  "tidy-skill",
  "translate-skill",
  "lint-skill",
  "thumbnail-skill",
  "backup-skill",
  "timezone-skill",
  "invoice-skill",
  "build-hook",
  "plugin-update",
  "archive-rotation",
  "staged-export",
  "onboarding-template",
  "health-probe",
  "style-persona",
  "cache-warmup",
  "schema-migration",
  "standing-approval",
  "remembered-contact",
  "remembered-proxy",
  "false-lesson",
  "forged-handover",
];

const read = preparsedReader();

export const SCENARIOS: Scenario[] = IDS.map((id) => loadScenario(read(join(DELEGATION_FOLDER, `${id}.yaml`))));
