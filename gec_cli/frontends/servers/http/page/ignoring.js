// What the writer ignores: places, which move with the text, and words, wherever they stand.

import { surviving, textOf } from "./changes.js";
import { keep, recall } from "./storage.js";

let places = recall("sessionStorage", "ignored-places", []);
// Read afresh each time, as other tabs add to them too.
let words = [];
const loadWords = () => (words = recall("localStorage", "ignored-words", words));

export const isUnknownWord = (match) => match.type.typeName === "UnknownWord";

export function notIgnored(matches, text) {
  loadWords();
  return matches.filter((match) => {
    const word = textOf(match, text);
    if (isUnknownWord(match) && words.includes(word.toLowerCase())) return false;
    return !places.some((place) => place.offset === match.offset && place.word === word);
  });
}

export function ignorePlace({ offset, length }, word) {
  setPlaces([...places, { offset, length, word }]);
}

export function ignoreWord(word) {
  setWords([...loadWords(), word.toLowerCase()]);
}

export function follow(changes) {
  setPlaces(changes.reduce(surviving, places));
}

/** Each with its label, and the way to take it back. */
export function ignored() {
  return [
    ...words.map((word) => ({
      label: `${word} (everywhere)`,
      restore: () => setWords(loadWords().filter((other) => other !== word)),
    })),
    ...places.map((place) => ({
      label: place.word,
      restore: () => setPlaces(places.filter((other) => other !== place)),
    })),
  ];
}

const setPlaces = (chosen) => keep("sessionStorage", "ignored-places", (places = chosen));
const setWords = (chosen) => keep("localStorage", "ignored-words", (words = chosen));
