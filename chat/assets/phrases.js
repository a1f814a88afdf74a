// @ts-check
// The words of the quick reactions, in the reader's language. `Line.Reaction` has the same keys.

import { gettext } from "../../core/assets/i18n.js";

/** @type {Record<string, string>} */
export const PHRASES = {
  good_luck: gettext("Good luck!"),
  bravo: gettext("Bravo!"),
  wow: gettext("Wow!"),
  oops: gettext("Oops!"),
  thanks: gettext("Thanks!"),
  good_game: gettext("Good game!"),
};

/** @param {{text: string, reaction: string | null}} line */
export const wordsOf = ({ text, reaction }) => PHRASES[reaction ?? ""] ?? text;
