// The dates, numbers and ids in a text, in English, German, Spanish and French.
import { folded } from "./match.ts";

const LANGUAGES = ["en", "de", "es", "fr"];

function namesOf(
  count: number,
  options: Intl.DateTimeFormatOptions,
  dateAt: (at: number) => number,
): [string, number][] {
  return LANGUAGES.flatMap((language) => {
    const format = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
    return Array.from({ length: count }, (_, at): [string, number] => [folded(format.format(dateAt(at))), at]);
  });
}

let calendar: { months: Map<string, number>; weekdays: Map<string, number>; month: string; whole: string } | undefined;

function calendarOf(): NonNullable<typeof calendar> {
  if (calendar) return calendar;
  const long = namesOf(12, { month: "long" }, (at) => Date.UTC(2023, at, 1));
  const short = long.flatMap(([name, at]): [string, number][] => [3, 4].map((letters) => [name.slice(0, letters), at]));
  const months = new Map([...short, ...long]);
  const either = (names: Iterable<string>): string => [...names].sort((a, b) => b.length - a.length).join("|");
  // The first of January 2023 was a Sunday.
  const weekdays = new Map(namesOf(7, { weekday: "long" }, (at) => Date.UTC(2023, 0, 1 + at)));
  calendar = { months, weekdays, month: either(months.keys()), whole: either(long.map(([name]) => name)) };
  return calendar;
}

/** The parts that a date states. A month counts from 1, and a weekday from 0 for Sunday. */
export type DateParts = Partial<Record<"year" | "month" | "day" | "weekday", number>>;

export type Figure = { written: string } & (
  | { kind: "date"; readings: DateParts[] }
  | { kind: "number"; readings: number[] }
  /** An id, or a word such as "tomorrow", which only the same word can vouch for. */
  | { kind: "word" }
);

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES: Record<string, number> = {
  hundred: 100,
  thousand: 1e3,
  k: 1e3,
  million: 1e6,
  billion: 1e9,
  grand: 1e3,
  dozen: 12,
};
const GLUED = new Map(Object.entries({ m: "million", mn: "million", mio: "million", bn: "billion" }));
const NUMERAL = `(?:${[...SMALL, ...TENS, "hundred", "thousand", "million", "billion", "dozen", `(?<=(?:${[...SMALL, ...TENS].join("|")}) )grand(?! total)`].join("|")})`;
const ORDINALS =
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  );
const DAY = String.raw`(\d{1,2}(?:st|nd|rd|th|er|\.)?|(?:twenty[ -]|thirty[ -])?(?:${ORDINALS.join("|")})|thirtieth)`;
const RELATIVE = [
  "tomorrow|yesterday|tonight|(?:next|last|this|end of the) (?:week|month|quarter|year)|(?:in|within) an? (?:week|fortnight|month)",
  "q[1-4]|christmas|easter|(?<!guten )(?:über)?morgen|(?:vor)?gestern|nächste[nrs]? (?:woche|monat|jahr)|weihnachten|ostern",
  "mañana|ayer|próxim[oa] (?:semana|mes|año)|(?:semana|mes|año) que viene|navidad|demain|(?:semaine|mois|année) prochaine?|noël",
].join("|");
/** Numbers above ten in German, Spanish and French words. They are not worked out, so only the same word vouches for one. */
const FOREIGN_NUMBER = [
  String.raw`\p{L}*(?:hundert|tausend|zwanzig|dreißig|dreissig|(?:vier|fünf|sech|sieb|acht|neun)zig)\p{L}*|\p{L}{3,4}zehn|elf|zwölf`,
  String.raw`\p{L}*ient[oa]s(?<=(?:c|quin)ient[oa]s)|cien|doce|trece|catorce|quince|dieci\p{L}+|veint\p{L}+|treinta|(?:cuar|cincu|ses|set|och|nov)enta`,
  String.raw`onze|douze|treize|quatorze|quinze|dix-\p{L}+|vingts?|trente|(?:quar|cinqu|soix)ante|cents?(?= euros)`,
  String.raw`(?<!\d ?)(?:mil|mille|millionen|millón|millones|millions)(?! (?:gracias|mercis|disculpas|excuses))`,
].join("|");
const UNIT =
  /^ ?(?:[€$£%]|eur|usd|dollar|pound|(?:business |working )?days?\b|(?:week|month)s?\b|(?:werk)?tage|woche|monat|días|semanas|meses|jours|semaines|mois)/;
/** Up to ten, they are figures only before a unit. */
const FOREIGN_SMALL =
  "zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|deux|trois|quatre|cinq|sept|huit|neuf|dix";
/** Up to this, a number with no unit is taken to count or to list something. */
const MOST_COUNTED = 10;

function spelt(words: string): number {
  let [total, part] = [0, 0];
  for (const word of words.split(/[ -]/)) {
    const scale = SCALES[word];
    if (scale && scale <= 100) part = (part || 1) * scale;
    else if (scale) [total, part] = [total + (part || 1) * scale, 0];
    else if (TENS.includes(word)) part += 10 * (TENS.indexOf(word) + 2);
    else part += Math.max(0, SMALL.indexOf(word), ORDINALS.indexOf(word) + 1, word === "thirtieth" ? 30 : 0);
  }
  return total + part;
}

/** 1,250 and 1.250 may each be either of two numbers. */
const readingsOf = (digits: string): number[] =>
  [digits.replace(/[, ']/g, ""), digits.replace(/[. ']/g, "").replace(",", ".")].map(Number).filter(Number.isFinite);

/** Every script's digits stand in runs of ten that start with zero. */
const inAsciiDigits = (text: string): string =>
  text.replace(/[^\P{Nd}\d]/gu, (digit) => {
    let below = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below += 1;
    return String(below % 10);
  });

export function figuresIn(text: string): Figure[] {
  const { months, weekdays, month, whole } = calendarOf();
  const figures: Figure[] = [];
  let rest = inAsciiDigits(folded(text)).replace(/[*_`]/g, "");
  /** What one pattern has read is hidden from the next. */
  function take(pattern: string, read: (parts: string[], after: string, before: string) => object | undefined): void {
    const all = rest;
    rest = all.replace(new RegExp(String.raw`(?<![\p{L}\d])(?:${pattern})(?![\p{L}\d])`, "gu"), (written, ...more) => {
      const at: number = more.at(-2);
      const figure = read(
        more.slice(0, -2),
        all.slice(at + written.length, at + written.length + 20),
        all.slice(Math.max(0, at - 4), at),
      );
      if (figure) figures.push({ written, ...figure } as Figure);
      return "¤";
    });
  }
  const date = (...readings: DateParts[]) => ({ kind: "date", readings });
  const named = (day = "", name = "", year?: string) =>
    date({
      month: (months.get(name) ?? 0) + 1,
      ...(day && { day: Number.parseInt(day, 10) || spelt(day) }),
      ...(year && { year: Number(year) }),
    });
  const number = (readings: number[], after: string, before: string) =>
    readings.some((one) => one > MOST_COUNTED) || UNIT.test(after) || /(?:[€$£]|eur) ?$/.test(before)
      ? { kind: "number", readings }
      : undefined;
  const year = String.raw`(?:\.?,? (?:de )?(20\d\d))?`;
  take(String.raw`(\d{4})[-/](\d\d?)[-/](\d\d?)`, ([y, m, d]) =>
    date({ year: Number(y), month: Number(m), day: Number(d) }),
  );
  take(String.raw`(\d\d?)[./-](\d\d?)[./-](?:20)?(\d\d)|(\d\d?)/(\d\d?)`, ([a, b, y, c, d]) => {
    const [first, second, stated] = [Number(a ?? c), Number(b ?? d), y && { year: 2000 + Number(y) }];
    return date({ day: first, month: second, ...stated }, { day: second, month: first, ...stated });
  });
  take(`${DAY}[ -](?:of |de )?(${month})${year}`, ([day, name, y]) => named(day, name, y));
  take(String.raw`(${month})\.? (?:the )?${DAY}${year}`, ([name, day, y]) => named(day, name, y));
  take(`(?:in|by|of|until|early|mid|late|im|en|ende|fin)[ -](${whole})${year}`, ([name, y]) => named("", name, y));
  take(String.raw`the (\d\d?)(?:st|nd|rd|th)`, ([day]) => date({ day: Number(day) }));
  take(`(${[...weekdays.keys()].join("|")})`, ([name = ""]) => date({ weekday: weekdays.get(name) }));
  take(String.raw`\p{L}+-?\d{2,}[\p{L}\d]*(?:-\d+)*|${RELATIVE}|${FOREIGN_NUMBER}`, () => ({ kind: "word" }));
  take(FOREIGN_SMALL, (_, after) => (UNIT.test(after) ? { kind: "word" } : undefined));
  take(
    String.raw`(\d{1,3}(?:[ ']\d{3})+(?:[.,]\d\d?)?|\d+(?:[.,]\d+)*)(?: ?(k|thousand|million|billion|grand(?! total)))?(\p{L}*)`,
    ([digits = "", scale = "", unit = ""], after, before) =>
      number(
        readingsOf(digits).map((one) => one * (SCALES[scale || (GLUED.get(unit) ?? "")] ?? 1)),
        unit + after,
        before,
      ),
  );
  take(`(${NUMERAL}(?:(?:[ -]|(?<=hundred|thousand) and )${NUMERAL})*)`, ([words = ""], ...round) =>
    number([spelt(words)], ...round),
  );
  return figures;
}
