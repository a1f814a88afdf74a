// @ts-check
// Keeps long names apart at a narrow seat. A name is split in two, and the styles shorten the first
// part before the second: "Alexandra Orlova" becomes "A… Orlova" beside "Alexandra Petrova".

/** How many letters the narrowest seat is sure to show, of a whole name and of a second part. */
const SHOWN = 7;
const SHOWN_OF_TAIL = 4;

/** @typedef {[head: string, tail: string]} SplitName */

/**
 * @param {string[]} names
 * @returns {SplitName[]} In the same order. A name that begins like no other has an empty tail.
 */
export function splitNames(names) {
  const spelled = names.map((name) => [...name]);
  const split = spelled.map((name) => {
    const shared = spelled.map((other) => (other === name ? 0 : sharedLength(name, other)));
    const differsAt = Math.max(...shared);
    if (differsAt < SHOWN) return /** @type {SplitName} */ ([name.join(""), ""]);
    const wordAt = name.lastIndexOf(" ", differsAt) + 1;
    /** @type {(from: number, cut: number) => SplitName} */
    const parts = (from, cut) => [name.slice(from, cut).join(""), name.slice(cut).join("")];
    if (differsAt - wordAt < SHOWN_OF_TAIL) return parts(0, wordAt);
    // The surnames begin alike too, so they need the whole seat.
    return parts(wordAt, differsAt - wordAt < SHOWN ? name.length : differsAt - 1);
  });
  // Names that still read alike, such as two that are the same, are numbered in order of seats.
  const looks = split.map(([head, tail]) =>
    tail ? head[0] + tail.slice(0, SHOWN_OF_TAIL) : [...head].slice(0, SHOWN).join(""),
  );
  return split.map((parts, at) => {
    const hasTwin = looks.some((look, other) => other !== at && look === looks[at]);
    return hasTwin ? [`${names[at]} `, `(${at + 1})`] : parts;
  });
}

/**
 * @param {string[]} name
 * @param {string[]} other
 */
function sharedLength(name, other) {
  const at = name.findIndex((letter, index) => letter !== other[index]);
  return at < 0 ? name.length : at;
}
