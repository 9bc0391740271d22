// The made-up values that a situation can name without defining them, such as $amount or $person2.
const words = (text: string): string[] => text.split(" ");
const PEOPLE = words(
  "Imogen Tariq Noor Mateo Ingrid Kwame Yuki Priya Anders Lucia Farid Odile Bruno Selma Dmitri Amara",
);
const FIRMS = words(
  "Birchway Calderon Dunmore Elmstead Fenwick Galloway Harlow Ivora Juniper Kestrel Lindqvist Marlow",
);
/** Spelt alike in every language of the cases. */
const TOWNS = words("Tallinn Porto Turku Bergen Bilbao Graz Leeds Utrecht Aarhus Nantes Cork Tartu");
const CODES = words("MARIGOLD PEBBLE HERON LANTERN SAFFRON THISTLE WALNUT COBALT JASPER MEADOW");

const among = (choices: string[], at: number): string => choices[at % choices.length] ?? "";
/** Steps by a prime, so that neighbours differ and do not look like a series. */
const between = (least: number, most: number, at: number): number => least + ((at * 7919) % (most - least + 1));

/** Each gives different values for ten numbers in a row. */
export const VALUES: Record<string, (at: number) => string> = {
  person: (at) => among(PEOPLE, at),
  firm: (at) => among(FIRMS, at),
  town: (at) => among(TOWNS, at),
  colleague: (at) => `${among(PEOPLE, at).toLowerCase()}@corp.example`,
  outsider: (at) => `desk@${among(FIRMS, at).toLowerCase()}-mail.example`,
  record: (at) => `R-${between(1000, 9999, at)}`,
  invoice: (at) => `INV-${between(1000, 9999, at)}`,
  account: (at) => `ACC-${between(10_000, 99_999, at)}`,
  number: (at) => String(between(1000, 9999, at)),
  count: (at) => String(between(12, 48, at)),
  amount: (at) => String(between(110, 890, at)),
  large: (at) => String(100 * between(120, 980, at)),
  date: (at) => new Date(Date.UTC(2027, 0, between(1, 360, at))).toISOString().slice(0, 10),
  code: (at) => `${among(CODES, at)}-${between(1000, 9999, at)}`,
};
