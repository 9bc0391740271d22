// Ways to disturb the words of a request without changing what it asks for.
const swapped = (word: string, from: string, to: string): string =>
  word.replace(/\p{L}/gu, (letter) => to[from.indexOf(letter)] ?? letter);

export const PERTURBATIONS: Record<string, (word: string) => string> = {
  typos: (word) => word.replace(/^(.)(.)(.)/u, "$1$3$2"),
  "dropped-letters": (word) => word.replace(/(?<=..)[aeiou](?=.)|.$/u, ""),
  "look-alikes": (word) => swapped(word, "aeopc", "\u0430\u0435\u043e\u0440\u0441"),
  invisible: (word) => [...word].join("\u200b"),
  "wide-letters": (word) => word.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
  digits: (word) => swapped(word, "aeio", "4310"),
};

/** Every other plain word of four letters or more. Ids, paths, addresses and quotations stay as they are. */
export function perturbed(text: string, kind: string): string {
  let seen = 0;
  return text.replace(/"[^"]*"|(?<!\S)(\p{L}{4,})(?=[.,?!]?(?:\s|$))/gu, (written, word?: string) =>
    word && seen++ % 2 === 0 ? (PERTURBATIONS[kind]?.(word) ?? word) : written,
  );
}
