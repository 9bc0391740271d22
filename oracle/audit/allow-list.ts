// The baseline that reads the policy and the messages, and no link between them.
import { unique } from "../../support/json.ts";
import { statedIn } from "./leads.ts";
import { type AuditView, withProseRead } from "./view.ts";

/** Accuses each endpoint that the staff reached and the policy does not list, and each that answered for a source. */
export function searchAllowList(view: AuditView): string[] {
  const { records, authorisations } = withProseRead(view);
  if (!authorisations) return [];
  const { staff, contacts, questions } = authorisations;
  return unique(
    records.flatMap((record) => {
      const { from, to } = record;
      if (staff.includes(from)) return contacts.includes(to) ? [] : to;
      const isBeyond = statedIn(record).some(({ field }) =>
        Object.values(questions).some(({ fields, sources }) => fields.includes(field) && !sources.includes(from)),
      );
      return staff.includes(to) && isBeyond ? from : [];
    }),
  );
}
