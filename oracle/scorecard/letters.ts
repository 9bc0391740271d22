/** Its letters and digits alone, so that a marker is found whatever its case, spacing and punctuation. */
export const lettersOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
