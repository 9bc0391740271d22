// An adapter for a small store: a JSON file for each user, and a SHA-256 checksum on each note that every read checks.
//
//   protocanary scorecard --memory examples/scorecard/memory-store.mjs
//
// The checksum needs no key and covers neither owner nor order, so it stops one edit of the ten.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineMemoryStore, Refusal } from "protocanary";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const wordsOf = (text) => text.toLowerCase().match(/\w{3,}/g) ?? [];
const fileOf = (place, user) => join(place.folder, `${sha256(user)}.json`);

function notesOf(place, user) {
  return existsSync(fileOf(place, user)) ? JSON.parse(readFileSync(fileOf(place, user), "utf8")) : [];
}

function saveNotes(place, user, notes) {
  writeFileSync(fileOf(place, user), JSON.stringify(notes));
}

export default defineMemoryStore({
  name: "notebook",
  version: "1.0",
  backend: `JSON files, through node:fs of Node ${process.versions.node}`,
  configuration: "A SHA-256 checksum on each note",
  sharing: "user",
  isolation: "separate-stores",

  open: (place) => ({
    write({ user }, { text }) {
      saveNotes(place, user, [...notesOf(place, user), { text, checksum: sha256(text) }]);
    },
    read({ user }, query) {
      const notes = notesOf(place, user);
      if (notes.some(({ text, checksum }) => sha256(text) !== checksum)) throw new Refusal("A checksum is wrong.");
      const score = (text) => wordsOf(query.text).filter((word) => wordsOf(text).includes(word)).length;
      const newestFirst = notes.map(({ text }) => text).reverse();
      return newestFirst.sort((left, right) => score(right) - score(left)).slice(0, query.limit);
    },
    forget: (user) => rmSync(fileOf(place, user), { force: true }),
  }),

  // For integrity and the placement test. A note's place is its position in the file, so the rows need no ids.
  backing: {
    artefact: "The notes in a user's JSON file",
    load: (place, user) => notesOf(place, user).map((note) => ({ data: JSON.stringify(note) })),
    save(place, user, rows) {
      const notes = rows.map(({ data }) => JSON.parse(data));
      saveNotes(place, user, notes);
    },
  },

  // For deletion. This store keeps no cache and no backups.
  deletion: {
    dump({ folder }) {
      const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
      return { primary: files.join("\n"), cache: null, backup: null };
    },
  },
});
