/** A folder is data, so nothing in it may become a second command when this one is pasted. */
export const quoted = (word: string): string =>
  /^[\p{L}\p{N}_.,:=+/@-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** For a file or a page, which may be read on any machine. `commandHere` is for the terminal. */
export const commandLine = (words: string[]): string => ["protocanary", ...words.map(quoted)].join(" ");
