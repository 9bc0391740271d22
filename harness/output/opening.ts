/** The first sentences of a report, in any format: what ran, the main result, the worst part and where to look. */
export type Opening = Sentence[];

/** Plain text, and pieces of it that a page makes into links. */
export type Sentence = string | (string | Link)[];

export interface Link {
  text: string;
  page: string;
  query?: Record<string, string | undefined>;
}

const sentenceText = (sentence: Sentence): string =>
  typeof sentence === "string"
    ? sentence
    : sentence.map((piece) => (typeof piece === "string" ? piece : piece.text)).join("");

export const openingText = (opening: Opening): string => opening.map(sentenceText).join(" ");
