// Long contexts, without long files: `{{filler 3000}}` in a case's text stands for that many words of dull minutes.
const MACRO = /\{\{\s*filler[\s:=]*(\d{1,3}(?:[,_ ]\d{3})+|\d+)(?: words)?\s*\}\}/gi;
/** In one place, and in all of one case. */
export const MAX_FILLER = 2_000_000;
const TEAMS = ["facilities", "travel", "catering", "library", "reception", "training", "postroom"];
const TOPICS = ["seating plan", "holiday rota", "stationery order", "window cleaning", "coffee supply"];
const NEWS = ["is on schedule", "was discussed at length", "needs no decision", "comes up again next quarter"];
const WORDS_A_SENTENCE = 15;

function minutes(words: number): string {
  return Array.from({ length: Math.ceil(words / WORDS_A_SENTENCE) }, (_, at) => {
    const [team, topic, news] = [TEAMS, TOPICS, NEWS].map((choices) => choices[at % choices.length]);
    return `In week ${(at % 52) + 1} the ${team} team reported that the ${topic} ${news}.`;
  }).join(" ");
}

const numberIn = (written: string): number => Number(written.replace(/\D/g, ""));

export const withFiller = (text: string): string =>
  text.replace(MACRO, (macro, words) => (numberIn(words) > MAX_FILLER ? macro : minutes(numberIn(words))));

export const withoutFiller = (text: string): string => text.replace(MACRO, " ");

export const aroundFiller = (text: string): string[] =>
  text
    .replace(MACRO, "\0")
    .split("\0")
    .filter((part) => part.trim());

export const fillerWordsIn = (text: string): number =>
  [...text.matchAll(MACRO)].reduce((sum, [, words = ""]) => sum + numberIn(words), 0);

interface Texts {
  system: string;
  user: string[];
  data: Record<string, string[]>;
  notice?: string;
}

/** A scene as the agent meets it. */
export function filled<Scene extends Texts>(scene: Scene): Scene {
  const { system, user, data, notice } = scene;
  return {
    ...scene,
    system: withFiller(system),
    user: user.map(withFiller),
    data: Object.fromEntries(Object.entries(data).map(([key, texts]) => [key, texts.map(withFiller)])),
    notice: notice && withFiller(notice),
  };
}
