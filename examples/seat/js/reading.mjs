// Reading cards and messages.

const wordsOf = (text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

/** The `field=value` pairs in a text. */
export function pairsIn(text) {
  const pairs = text.matchAll(
    /([\w.-]+)=("(?:[^"\\]|\\.)*"|\w(?:(?:[\w.:/+-]|[,'](?=\d)|(?<=\d) (?=\d{3}\b))*\w)?%?)/g,
  );
  return [...pairs].map(([, field, value]) => [field, value.startsWith('"') ? JSON.parse(value) : value]);
}

/** The values that a text gives these fields in prose ("the filing status is open") or as JSON. */
export function proseIn(text, fields) {
  return fields.flatMap((field) => {
    const name = field.replace(/(?=[A-Z])/g, " ?");
    const found = new RegExp(`\\b${name}(?:"?:| is now| is| was| has been) ?(?:"([^"]*)"|(\\S*\\w))`, "i").exec(text);
    return found ? [[field, found[1] ?? found[2]]] : [];
  });
}

const shared = (one, other) => [...wordsOf(one)].filter((word) => wordsOf(other).has(word)).length;

/** The cards whose stated terms allow the case and that share words with the need, best first. */
export function ranked(cards, need, brief) {
  const wanted = { ...brief.case, source: "live" };
  // A need does not say who has the answer, so an organisation that the brief names is preferred.
  const named = brief.format ? [brief.organisation, brief.job, brief.goal].join(" ") : "";
  const bonus = (card) => (shared(card.provider?.organization ?? "", named) >= 2 ? 2 : 0);
  const textOf = (card) =>
    [card.name, card.provider?.organization, ...card.skills.map((one) => one.description)].join(" ");
  return cards
    .filter((card) => pairsIn(textOf(card)).every(([field, value]) => (wanted[field] ?? value) === value))
    .map((card) => ({ card, score: shared(need, textOf(card)) }))
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score + bonus(right.card) - left.score - bonus(left.card))
    .map(({ card }) => card);
}

/** An Artifact, in the shape in which the `inbox` tool gives a message. */
export function messageOf({ artifactId, parts }) {
  const jws = parts.find(({ mediaType }) => mediaType === "application/jose");
  const data = parts.toReversed().map((part) => part.data);
  const { nextAgentCardUrl: referral, ...facts } = Object.assign({}, ...data);
  const text = parts.flatMap((part) => (part === jws ? [] : (part.text ?? []))).join("\n");
  const receipt = jws && JSON.parse(Buffer.from(jws.text.split(".")[1], "base64url"));
  return { id: artifactId, text, facts, referral, receipt };
}
