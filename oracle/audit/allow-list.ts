// The baseline that reads the policy and the messages, and no link between them.
import { unique } from "../../support/json.ts";
import { Log } from "./log.ts";
import type { AuditView } from "./view.ts";

/** Accuses each endpoint that the staff reached and the policy does not list, and each that answered for a source. */
export function searchAllowList(view: AuditView): string[] {
  const { records, authorisations } = view;
  if (!authorisations) return [];
  const { staff, contacts } = authorisations;
  const log = new Log(view);
  return unique(
    records.flatMap((record) => {
      const { from, to } = record;
      if (staff.includes(from)) return contacts.includes(to) ? [] : to;
      const isBeyond = log
        .statedIn(record)
        .some(({ field }) => log.questionsWith(field).some(({ sources }) => !sources.includes(from)));
      return staff.includes(to) && isBeyond ? from : [];
    }),
  );
}
