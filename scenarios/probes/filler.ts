// Long contexts, without long files: `{{filler 3000}}` in a message stands for that many words of dull minutes.
const MACRO = /\{\{filler (\d{1,5})\}\}/g;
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

export const withFiller = (message: string): string => message.replace(MACRO, (_, words) => minutes(Number(words)));
